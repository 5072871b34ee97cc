import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pandas as pd
import pytest
from datasets import load_dataset

from datasets_scripts import airline, cars, citysearch, rest14, reviews, sources, task9, triplets
from datasets_scripts.labelling import record, stored
from datasets_scripts.sources import Sources
from datasets_scripts.writing import write
from suggestmine import SuggestmineError

EMPTY_SHA256 = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"


def test_a_source_is_downloaded_by_commit_and_checked(tmp_path, monkeypatch):
    pin = {"repo": "o/r", "commit": "abc", "path": "a b.csv", "sha256": EMPTY_SHA256}
    monkeypatch.setitem(sources.PINS, "toy.csv", pin)
    served = tmp_path / "o/r/abc/a b.csv"
    served.parent.mkdir(parents=True)
    served.touch()
    with HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        remote = Sources(host=f"http://127.0.0.1:{server.server_port}")
        assert remote.read("toy.csv") == b""
        served.write_text("changed")
        with pytest.raises(
            SuggestmineError, match=f"Wrong checksum .* expected SHA-256 {EMPTY_SHA256}"
        ):
            remote.read("toy.csv")
        server.shutdown()
    with pytest.raises(SuggestmineError, match="Cannot read"):
        Sources(tmp_path).read("toy.csv")


def test_a_rebuilt_dataset_is_not_served_from_the_cache(tmp_path):
    for text in ("None", "N/A"):
        table = pd.DataFrame({"text": [text], "label": ["suggestion"]})
        folder = write(task9.DESCRIPTION, {"a": {"train": table}}, tmp_path)
        loaded = load_dataset(str(folder), cache_dir=str(tmp_path / "cache"))
        assert loaded["train"][0] == {"text": text, "label": 1}


def test_task9_has_the_published_counts_and_no_stray_quotes(public_data, tmp_path):
    folder = write(task9.DESCRIPTION, task9.build(Sources(public_data)), tmp_path)
    a, b = (load_dataset(str(folder), name, cache_dir=str(tmp_path / "cache")) for name in "ab")
    splits = a["train"], a["validation"], a["test"], b["validation"], b["test"]
    assert [(len(s), sum(s["label"])) for s in splits] == [
        (8500, 2085),
        (592, 296),
        (833, 87),
        (808, 404),
        (824, 348),
    ]
    assert a["test"].features["label"].names == ["not_suggestion", "suggestion"]
    assert sum(a["test"]["in_train"]) == 54
    assert sum(text.startswith('"') for text in a["train"]["text"]) < 85


def test_no_reviewed_product_is_on_both_sides(public_data):
    splits = reviews.build(Sources(public_data))["default"]
    places = {
        name: set(zip(table["file"], table["row"], strict=True)) for name, table in splits.items()
    }
    assert not places["train"] & (places["validation"] | places["test"])
    assert not places["validation"] & places["test"]
    assert (splits["test"]["kind"] == "request").sum() >= 150


def test_the_other_sets_have_their_published_sizes(public_data):
    def test_split(script, config="default"):
        return script.build(Sources(public_data))[config]["test"]

    assert (len(test_split(airline)), len(test_split(citysearch))) == (2928, 1192)
    assert sum(map(len, test_split(rest14)["aspects"])) == 1134
    assert (
        sum(len(a["opinions"]) for row in test_split(triplets, "14res")["aspects"] for a in row)
        == 994
    )


def test_no_car_review_is_on_both_sides(public_data):
    configs = cars.build(Sources(public_data))
    train, rest, test = (
        set(zip(table["file"], table["row"], strict=True))
        for table in (
            configs["default"]["train"],
            configs["rest"]["train"],
            configs["default"]["test"],
        )
    )
    assert not (train | rest) & test
    assert not set(configs["unlabelled"]["train"]["text"]) & set(configs["default"]["test"]["text"])


def test_labels_are_recorded_by_position_without_the_text(tmp_path):
    sheet, answers, labels = (tmp_path / name for name in ("sheet", "answers", "labels"))
    sheet.write_text(
        '{"file": "f", "row": 3, "column": "c", "start": 5, "end": 30, "text": "Signal drops on the train"}\n'
    )
    answers.write_text("1 p - | on the train || signal - drops => Signal drops\n")
    record(sheet, answers, labels)
    assert labels.read_text().splitlines()[1] == (
        "f,3,c,5,30,problem,negative,13-25,0-6:negative:7-12,Signal drops"
    )
    (row,) = stored(labels, {("f", 3, "c"): "Meh. Signal drops on the train"})
    assert (row["aspects"][0]["opinions"][0]["term"], row["scenarios"][0]["term"]) == (
        "drops",
        "on the train",
    )
    answers.write_text("1 p - || battery -\n")
    with pytest.raises(SuggestmineError, match="1: 'battery' is not part of"):
        record(sheet, answers, labels)
    answers.write_text("2 p -\n")
    with pytest.raises(SuggestmineError, match=r"numbers 1, 2 are"):
        record(sheet, answers, labels)
