import json
import random

from playwright.sync_api import expect

from suggestmine.cli import main

SUBJECTS = [
    "pizza pasta salad soup burger steak".split(),
    "waiter waitress manager host bartender staff".split(),
    "parking car garage street traffic road".split(),
]


def test_topics_recovers_the_subjects_of_a_file(tmp_path, browser):
    chance = random.Random(0)
    lines = ["The {} and the {}.".format(*chance.sample(words, 2)) for words in SUBJECTS * 60]
    (tmp_path / "reviews.txt").write_text("\n".join([*lines, "It is what it is."]))
    assert main(["topics", str(tmp_path / "reviews.txt"), "-o", str(tmp_path)]) == 0
    topics = json.loads((tmp_path / "topics.json").read_text())["topics"]
    assert {frozenset(topic["words"][:6]) for topic in topics} == set(map(frozenset, SUBJECTS))
    assert [topic["sentences"] for topic in topics] == [60] * 3
    page = browser.new_page()
    page.goto((tmp_path / "report.html").as_uri())
    page.locator("summary").first.click()
    expect(page.locator("mark").first).to_have_text(topics[0]["typical"][0]["text"])


def test_too_little_text_is_refused(tmp_path, capsys):
    (tmp_path / "reviews.txt").write_text("The soup was cold.\nThe soup was nice.")
    assert main(["topics", str(tmp_path / "reviews.txt"), "-o", str(tmp_path / "out")]) == 1
    assert "too little English text" in capsys.readouterr().err
