import csv
import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import PROJECT

from suggestmine import SuggestmineError
from suggestmine.runtime import BUNDLED, load_model
from suggestmine.runtime import model as running

with (PROJECT / "examples" / "reviews.csv").open(encoding="utf-8") as file:
    TEXTS = [row["review"] for row in csv.DictReader(file)]
MODEL = load_model()


def test_an_answer_does_not_depend_on_its_batch(monkeypatch):
    monkeypatch.setattr(running, "_CHUNK", 100)
    together = MODEL.run(TEXTS, embed=True, tag=True)
    alone = [MODEL.run([text], embed=True, tag=True) for text in TEXTS]
    assert together.terms == [each.terms[0] for each in alone]
    np.testing.assert_array_equal(together.scores, [each.scores[0] for each in alone])
    np.testing.assert_array_equal(together.embeddings, [each.embeddings[0] for each in alone])


def test_stopping_early_gives_the_scores_of_the_full_pass():
    scores = MODEL.scores(TEXTS)
    np.testing.assert_array_equal(scores, MODEL.run(TEXTS).scores)
    np.testing.assert_array_equal(scores, [MODEL.scores([text])[0] for text in TEXTS])
    batch = np.array(
        MODEL.windower.split(["the bed was soft", "we came by taxi", "please add a map"]).ids
    )
    assert len(MODEL.backend(batch, MODEL.cut)["logits"]) == 1


@pytest.mark.parametrize("repeats", [14, 15, 17, 30, 400])
def test_a_request_at_the_end_of_long_text_is_found(repeats):
    story = "we walked to the old town and " * repeats
    scores = MODEL.run([story + "went home", story + "please add a luggage rack"]).scores
    assert scores[0] < MODEL.threshold < scores[1]


@given(st.integers(0, 700))
def test_windows_hold_every_token(length):
    words = [
        word for word in MODEL.windower._tokenizer.get_vocab() if word.isascii() and word.isalpha()
    ]
    text = " ".join(sorted(words)[:length])
    split = MODEL.windower.split([text])
    windows, owners = split.ids, split.owners
    assert {token for window in windows for token in window} == set(
        MODEL.windower._tokenizer.encode(text).ids
    )
    assert max(map(len, windows)) <= 128
    assert set(owners) == {0}


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("config.json", None, "no config.json"),
        ("config.json", b"{", "Cannot load the model"),
        ("config.json", b'{"id2label": {"0": "a", "1": "b", "2": "c"}}', "not a suggestion model"),
        ("model.int8.onnx", None, "has no weights"),
        ("model.int8.onnx", b"\x08\x09cut", "Cannot load the model"),
        ("tokenizer.json", None, "Cannot load the model"),
    ],
)
def test_a_bad_model_folder_is_named_in_one_line(tmp_path, name, damage, cause):
    folder = shutil.copytree(BUNDLED, tmp_path / "model")
    (folder / name).write_bytes(damage) if damage else (folder / name).unlink()
    with pytest.raises(SuggestmineError, match=cause) as raised:
        load_model(folder)
    assert "\n" not in str(raised.value)
