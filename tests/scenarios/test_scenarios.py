import json
import random
import re
from math import log2

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect
from support import car_reviews

from suggestmine import SuggestmineError
from suggestmine.cli import main
from suggestmine.reading.chinese import chinese_spans
from suggestmine.scenarios.lexicon import read_lexicon
from suggestmine.scenarios.proposal import Index
from suggestmine.scenarios.segmenting import Segmenter

CARS = {("超车", "动力"), ("高速", "风噪"), ("市区", "油耗")}
HEADPHONES = [
    f"{opening}{sentence}"
    for sentence in (
        "the noise cancelling is great on the train.",
        "the battery dies quickly at night.",
        "the fit is poor while running.",
    )
    for opening in ("", "Honestly ", "I think ", "For me ")
]


def names(report):
    return {(pair.scenario, pair.feature) for pair in report.pairs}


def test_each_scenario_is_paired_with_its_feature(miner):
    reviews = car_reviews()
    report = miner.scenarios(reviews)
    assert names(report) == CARS
    for pair in report.to_dict()["pairs"]:
        assert (pair["count"], pair["pmi"]) == (5, pytest.approx(log2(3), abs=1e-4))
        for quote in pair["quotes"]:
            assert reviews[quote["row"] - 1][quote["start"] : quote["end"]] == quote["text"]


def test_english_goes_through_the_same_steps(miner):
    assert names(miner.scenarios(HEADPHONES)) == {
        ("on the train", "noise cancelling"),
        ("at night", "battery"),
        ("while running", "fit"),
    }


def test_the_order_of_the_rows_changes_nothing(miner):
    reviews = car_reviews() + HEADPHONES
    first, second = (
        miner.scenarios(reviews),
        miner.scenarios(random.Random(0).sample(reviews, len(reviews))),
    )
    assert first.analysis.lexicon == second.analysis.lexicon
    assert [(p.scenario, p.pmi, [q.text for q in p.quotes]) for p in first.pairs] == [
        (p.scenario, p.pmi, [q.text for q in p.quotes]) for p in second.pairs
    ]


def test_rare_pairs_are_left_out_and_other_languages_are_counted(miner):
    report = miner.scenarios(
        [*car_reviews(), "过弯的时候悬挂偏软。", "高速道路では静かでとても快適です。"]
    )
    assert names(report) == CARS
    assert report.reading.skipped == {"not English or Chinese": 1}


def test_an_edited_lexicon_is_used_and_never_overwritten(tmp_path):
    (tmp_path / "cars.txt").write_bytes("\n".join(car_reviews()).encode("gbk"))
    command = ["scenarios", str(tmp_path / "cars.txt"), "-o", str(tmp_path)]
    lexicon, output = tmp_path / "lexicon.yaml", tmp_path / "scenarios.json"
    main(command)
    first = output.read_bytes()
    main([*command, "--lexicon", str(lexicon)])
    assert output.read_bytes() == first

    edited = "# mine\nscenarios:\n  超车:\n  公路: 高速，市区\nfeatures: [动力, 风噪]\n"
    lexicon.write_text(edited, encoding="utf-8")
    main(command)
    pairs = json.loads(output.read_text(encoding="utf-8"))["pairs"]
    assert {(p["scenario"], p["feature"]) for p in pairs} == {("超车", "动力"), ("公路", "风噪")}
    assert lexicon.read_text(encoding="utf-8") == edited


def test_a_scenario_that_the_detector_does_not_know_can_be_added(miner, tmp_path):
    (tmp_path / "words.yaml").write_text("scenarios: [Update, at night]\nfeatures: [battery, menu]")
    extra = [f"The update broke the menu {n} times." for n in range(3)]
    assert ("Update", "menu") in names(
        miner.scenarios(HEADPHONES + extra, lexicon=tmp_path / "words.yaml")
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("scenario: [a]", "the key scenario"),
        (
            "scenarios: [night]\nfeatures: {dark: [Night]}",
            "Night is under both scenarios: night and",
        ),
        ("features: {a: {b: c}}", "features: a must be a list of words"),
        ("format_version: 2", "reads version 1"),
        ("scenarios: [a", "not valid YAML"),
    ],
)
def test_a_mistake_in_a_lexicon_is_named(tmp_path, text, cause):
    (tmp_path / "words.yaml").write_text(text)
    with pytest.raises(SuggestmineError, match=cause):
        read_lexicon(tmp_path / "words.yaml")


def test_claims_show_the_gaps_on_both_sides(miner):
    claims = miner.scenarios(
        car_reviews(), claims=["超车时动力充沛。", "越野时底盘很扎实。"]
    ).analysis.claims
    assert claims["scenarios"] == {
        "customers_only": ["市区", "高速"],
        "both": ["超车"],
        "maker_only": ["越野"],
    }
    assert claims["features"]["maker_only"] == ["底盘"]
    assert (claims["pairs"]["both"], claims["pairs"]["maker_only"]) == (
        [("超车", "动力")],
        [("越野", "底盘")],
    )


def test_the_page_opens_each_pair_to_its_quotes(miner, browser, tmp_path):
    reviews = [text.replace("。", "<img src=x>。", 1) for text in car_reviews()]
    page = browser.new_page()
    page.goto(miner.scenarios(reviews, claims=["越野时底盘很扎实。"]).save(tmp_path).as_uri())
    page.locator("#heat button").first.click()
    page.locator("#pairs summary").first.click()
    expect(page.locator("#cell mark")).to_have_count(5)
    expect(page.locator("#pairs mark")).to_have_count(5)
    expect(page.locator("#claims")).to_contain_text("越野 + 底盘")
    assert page.locator("img").count() == 0

    page.goto(miner.scenarios(["内饰很好看。", "The staff were kind."]).save(tmp_path).as_uri())
    expect(page.locator("#nothing")).to_have_text("No usage scenarios were found in these reviews.")


@given(st.text("高速油耗，。！【】 \n；a1", max_size=120))
def test_chinese_spans_are_in_order_and_hold_every_word(text):
    spans = list(chinese_spans(text))
    assert [at for span in spans for at in span] == sorted(at for span in spans for at in span)
    assert re.findall(r"\w", "".join(text[a:b] for a, b in spans)) == re.findall(r"\w", text)


def test_claims_come_from_every_column_of_prose_less_the_stop_words(miner, tmp_path):
    claims = [
        {
            "description": "The battery lasts for a very long time indeed.",
            "bullets": "The noise cancelling is superb and the sound is rich.",
        }
    ]
    (tmp_path / "lexicon.yaml").write_text("stop_words: [sound]")
    report = miner.scenarios(HEADPHONES, claims=claims, lexicon=tmp_path / "lexicon.yaml")
    features = report.to_dict()["claims"]["features"]
    assert "noise cancelling" in json.dumps(features["both"])
    assert features["maker_only"] == []


def test_opposite_situations_are_separate_entries():
    index = Index()
    for word in ("at work", "启动"):
        index.add(word, word)
    found = [index.find(word, by_part=True) for word in ("after work", "冷车启动", "busy at work")]
    assert found == [None, None, "at work"]


def test_latin_words_stay_whole_in_chinese_text():
    english = "The noise cancelling is really excellent when I am on the train."
    text = "这个耳机真的非常好用，我很喜欢。" + english
    assert [text[start:end] for start, end in chinese_spans(text)][-1] == english
    words = Segmenter(["CarPlay功能"])("跑高速时CarPlay功能很好用", True)
    assert "carplay功能" in [word.text for word in words]
