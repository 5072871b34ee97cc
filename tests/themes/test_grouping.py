import random

import numpy as np
import pytest

from suggestmine.themes import grouping
from suggestmine.themes.opposites import stances
from suggestmine.themes.points import distinct_points, unit
from suggestmine.themes.wording import title


def parts(labels):
    return {frozenset(np.flatnonzero(np.array(labels) == label)) for label in set(labels) - {-1}}


def test_groups_follow_the_subject_and_not_the_phrasing(miner):
    labels = miner.group(
        [
            "Please add PDF export.",
            "I wish I could export to PDF",
            "Please add fingerprint login.",
            "I wish I could log in with my fingerprint",
            "Please add a dark mode.",
            "Dark mode would be nice",
            "Please add a Spanish translation.",
        ]
    )
    assert parts(labels) == {frozenset({0, 1}), frozenset({2, 3}), frozenset({4, 5})}
    assert labels[6] == -1


@pytest.mark.parametrize(
    ("up", "down"),
    [
        (
            ["Please add more reminders", "I want more reminders"],
            ["Please send fewer reminders", "Fewer reminders please"],
        ),
        (
            ["Make the font bigger", "Please use a larger font"],
            ["Make the font smaller", "Please use a smaller font"],
        ),
    ],
)
def test_opposite_requests_are_apart(miner, up, down):
    assert parts(miner.group(up + down)) == {frozenset({0, 1}), frozenset({2, 3})}


def test_the_smallest_inputs_work(miner):
    assert miner.group([]) == []
    assert miner.group(["Add tabs"]) == [-1]
    assert miner.group(["Add tabs", "Add tabs"]) == [0, 0]


def test_more_detail_gives_smaller_groups(miner, example_report):
    texts = [sentence.text for sentence in example_report.sentences if sentence.kind != "other"]
    broad, narrow = (miner.group(texts, detail=detail) for detail in (1, 5))
    assert broad.count(0) > narrow.count(0)
    assert broad.count(-1) < narrow.count(-1)


def test_a_file_about_one_thing_stays_one_group():
    noise = 0.5 * np.random.default_rng(0).normal(size=(500, 64))
    points, _ = distinct_points(list(map(str, range(500))), unit(1 + noise), range(500))
    assert set(grouping.group(points)) == {0}


def test_an_input_larger_than_one_sample_keeps_its_groups_in_any_order(monkeypatch):
    monkeypatch.setattr(grouping, "_SAMPLE", 100)
    chance = np.random.default_rng(0)
    true = chance.integers(0, 20, 1000)
    vectors = unit(chance.normal(size=(20, 128))[true] + 0.3 * chance.normal(size=(1000, 128)))
    results = []
    for seed in (1, 2):
        order = random.Random(seed).sample(range(1000), 1000)
        points, places = distinct_points(list(map(str, order)), vectors[order], range(len(order)))
        results.append(grouping.group(points)[places][np.argsort(order)].tolist())
    assert results[0] == results[1]
    assert parts(results[0]) == parts(true)


@pytest.mark.parametrize(
    ("text", "kind", "expected"),
    [
        ("I really wish there was a map view!", "request", "Add a map view"),
        ("Could do with more plugs.", "request", "Add more plugs"),
        ("A PDF option would be useful for my aunt", "request", "Add a PDF option"),
        ("So many ads", "problem", "So many ads"),
        ("Also, could you please bring back the old icons?", "request", "Bring back the old icons"),
        (
            "i wish the tickets weren't so expensive 😭",
            "request",
            "The tickets should not be so expensive",
        ),
        ("It would be great if we could pin notes, thanks", "request", "Let us pin notes"),
        ("You should not charge for backups.", "request", "You should not charge for backups"),
        ("Why would you remove the map view?", "request", "Why would you remove the map view"),
        ("There should be fewer ads", "request", "Fewer ads"),
        ("1.25x playback speed please", "request", "1.25x playback speed"),
        ("My only complaint is that SYNC is slow.", "problem", "SYNC is slow"),
    ],
)
def test_a_clause_becomes_a_ticket_title(text, kind, expected):
    assert title(text, kind) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Please don't add more ads", {("ad", -1)}),
        ("Do not remove the widgets", {("widget", 1)}),
        ("Remove the ads and add more levels", {("ad", -1), ("level", 1)}),
    ],
)
def test_the_side_that_a_sentence_takes(text, expected):
    assert stances(text) == expected
