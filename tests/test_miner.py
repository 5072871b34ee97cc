import csv
import json
import random
import re
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import CASES, PROJECT, mentions

from suggestmine import SuggestmineError

EXPECTED = json.loads((CASES / "exports" / "expected.json").read_text(encoding="utf-8"))
with (PROJECT / "examples" / "reviews.csv").open(encoding="utf-8") as file:
    ROWS = list(csv.DictReader(file))


def test_nine_in_ten_of_the_kind_cases_are_right(miner):
    with (CASES / "kinds.csv").open(encoding="utf-8") as file:
        cases = list(csv.DictReader(file))
    predictions = miner.predict(case["text"] for case in cases)
    assert (
        np.mean([p.kind == case["kind"] for p, case in zip(predictions, cases, strict=True)]) >= 0.9
    )


def test_predictions_are_in_order_and_agree_with_the_scores(miner):
    texts = [
        "Please add tabs.",
        "",
        "It crashes daily.",
        "Please add tabs.",
        "I typed half an emoji \ud83d",
    ]
    predictions = miner.predict(texts)
    assert [p.text for p in predictions] == texts
    assert [p.is_suggestion for p in predictions] == [True, False, False, True, False]
    assert predictions[2].sentiment == "negative"
    assert miner.suggestion_scores(texts).tolist() == [p.score for p in predictions]
    assert miner.predict([]) == []


@pytest.mark.parametrize(
    ("sentences", "cause"), [("one text", "not one str"), (["a", None], "Sentence 1 is None")]
)
def test_the_wrong_type_of_input_is_named(miner, sentences, cause):
    with pytest.raises(SuggestmineError, match=cause):
        miner.predict(sentences)


def test_a_list_of_file_names_is_not_mined_as_text(miner):
    with pytest.raises(SuggestmineError, match="For files, pass"):
        miner.mine(["week-1.csv", "exports/week-2.xlsx"])


@pytest.mark.parametrize("name", EXPECTED)
def test_each_kind_of_export_works_with_no_option(miner, name):
    report = miner.mine(CASES / "exports" / name).to_dict()
    found = [m["text"] for m in mentions(report) if m["kind"] in ("request", "problem")]
    assert report["rows"]["read"] == EXPECTED[name]["rows"]
    assert [text for text in EXPECTED[name]["texts"] if not any(text in f for f in found)] == []
    assert not any("support team" in m["text"] for m in mentions(report))


def test_a_fragment_is_a_request_only_under_a_question_that_asks_for_changes(miner):
    answers = [
        "Parking",
        "Better food",
        "Nothing, all good",
        "Did not answer",
        "Lovely nurses",
        "I was seen on Monday",
    ]

    def requests(question):
        return {
            s.text for s in miner.mine(answers, question=question).sentences if s.kind == "request"
        }

    assert requests("What could we do better?") == {"Parking", "Better food"}
    assert "Parking" not in requests("What was good?")


def test_quotes_are_slices_and_counts_are_distinct_reviews(example_report):
    report = example_report.to_dict()
    for mention in mentions(report):
        assert (
            ROWS[mention["row"] - 1][mention["column"]][mention["start"] : mention["end"]]
            == mention["text"]
        )
    for theme in report["themes"]:
        assert (
            theme["reviews"]
            == len({m["row"] for m in theme["mentions"]})
            == sum(theme["by"].values())
        )
    assert set(report["by"]["reviews"]) == {"3.8", "3.9", "3.10"}


def test_one_review_that_repeats_itself_is_not_a_theme(miner):
    report = miner.mine(["Please add tags. Please add tags. Please add tags."])
    assert (report.themes, len(report.one_offs)) == ([], 3)


def test_shuffled_rows_give_the_same_report(miner):
    def without_rows(rows):
        return re.sub(r'"row": \d+', "", json.dumps(miner.mine(rows).to_dict()))

    assert without_rows(ROWS) == without_rows(random.Random(0).sample(ROWS, len(ROWS)))


def test_lists_frames_and_datasets_give_the_same_themes(miner, example_report):
    import datasets
    import pandas as pd

    frame = pd.read_csv(PROJECT / "examples" / "reviews.csv", parse_dates=["date"])
    for source in (
        [row["review"] for row in ROWS],
        frame,
        frame["review"],
        datasets.Dataset.from_list(ROWS),
    ):
        themes = miner.mine(source).themes
        assert [(t.id, t.reviews) for t in themes] == [
            (t.id, t.reviews) for t in example_report.themes
        ]


@settings(max_examples=40)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["", "1", "2"]),
            st.sampled_from(["Add tabs.", "", "n/a", "好"]) | st.text(),
        )
    )
)
def test_rows_always_add_up(miner, rows):
    counts = miner.mine(
        [{"id": key, "text": text} for key, text in rows], text_columns="text" if rows else ()
    ).to_dict()["rows"]
    assert counts["read"] == len(rows) == counts["analysed"] + sum(counts["skipped"].values())


def test_mining_imports_no_torch_and_opens_no_socket():
    program = (
        "import sys; sys.addaudithook(lambda event, _: event == 'socket.connect' and sys.exit(event));"
        "from suggestmine import Miner; Miner.from_pretrained().mine(['Please add tabs.']);"
        "assert not {'torch', 'transformers', 'huggingface_hub'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_a_complaint_counts_however_long_its_sentence(miner):
    story = " and then we walked along the river to the old town with our friends" * 8
    text = "the shower was broken and the room was filthy" + story
    (found,) = miner.predict([text])
    assert (found.kind, found.sentiment) == ("problem", "negative")
    assert miner.suggestion_scores([text]).tolist() == [found.score]
