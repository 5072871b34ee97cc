import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import CASES

from suggestmine.reading.sentences import sentence_spans, split_sentences

MARKED = [
    json.loads(line)["text"] for line in (CASES / "sentences.jsonl").read_text("utf-8").splitlines()
]
PIECES = [
    "a",
    "Word",
    " ",
    ".",
    "!",
    "\n",
    "\r\n",
    "<br />",
    "😍",
    "•",
    "1",
    '"',
    "。",
    "好",
    "e.g",
    "…",
    ":)",
]


@pytest.mark.parametrize("marked", MARKED)
def test_splits_at_every_required_boundary_and_no_other(marked):
    text, required, optional = "", set(), set()
    for character in marked:
        if character in "¦‖":
            (required if character == "¦" else optional).add(len(text))
        else:
            text += character
    assert required <= {start for start, _ in sentence_spans(text)[1:]} <= required | optional


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.text())
def test_sentences_are_trimmed_and_cover_every_other_character(text):
    sentences = split_sentences(text)
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)
    assert "".join("".join(sentences).split()) == "".join(text.split())


def test_a_line_without_a_full_stop_still_ends():
    assert split_sentences("great app\nplease add tabs") == ["great app", "please add tabs"]
