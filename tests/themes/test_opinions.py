import pytest
from playwright.sync_api import expect

from suggestmine.themes.opinions import term_key

REVIEWS = [
    "The rooms were lovely. The room was spotless. The breakfast was awful.",
    "Lovely room, terrible breakfast.",
    "The room was dirty. The speaker is great in the kitchen.",
    "I use it in my kitchen.",
]


def test_the_summary_counts_distinct_reviews_on_each_side(miner):
    report = miner.mine(REVIEWS).to_dict()
    assert [
        (a["name"], a["reviews"], a["positive"]["reviews"], a["negative"]["reviews"])
        for a in report["aspects"]
    ] == [("room", 3, 2, 1), ("breakfast", 2, 0, 2)]
    assert report["aspects"][0]["positive"]["opinions"] == ["lovely", "spotless"]
    assert [(s["name"], s["reviews"]) for s in report["scenarios"]] == [("in my kitchen", 2)]


def test_the_page_opens_an_aspect_to_its_quotes(miner, browser, tmp_path):
    page = browser.new_page()
    page.goto(miner.mine(REVIEWS).save(tmp_path).as_uri())
    page.locator("#aspects summary").first.click()
    expect(page.locator("#aspects .columns .problem mark")).to_have_text(["The room was dirty."])


@pytest.mark.parametrize(
    "spellings", ["Rooms room", "batteries battery", "glasses glass", "ads ad", "boxes box"]
)
def test_a_plural_has_the_key_of_its_singular(spellings):
    assert len(set(map(term_key, spellings.split()))) == 1


@pytest.mark.parametrize("word", ["menu", "movie", "emoji", "cache", "key", "day"])
def test_a_plural_is_its_singular(word):
    assert term_key(word) == term_key(word + "s")
