import random

import numpy as np
import pytest
from transformers import AutoTokenizer

from suggestmine import SuggestmineError
from suggestmine.finetune.vectors import METHODS, word_vectors
from suggestmine.finetune.words import word_tokenizer


def test_the_cleaning_survives_saving(tmp_path):
    cleaned = "i can not log in it is the app fault and we will not pay"
    word_tokenizer([cleaned] * 2).save_pretrained(tmp_path)
    tokenizer = AutoTokenizer.from_pretrained(tmp_path)
    assert (
        tokenizer.tokenize("I CAN’T log-in!! It's the app's fault, and we won't pay $5.")
        == cleaned.split()
    )


@pytest.mark.parametrize("method", METHODS)
def test_words_used_together_get_close_vectors(method):
    topics = [[first + second for second in "abcdefghijklmnopqrst"] for first in "uvwxyz"]
    chance = random.Random(0)
    texts = [
        " ".join(chance.choices(chance.choice(topics), k=9) + chance.choice(topics)[n % 20 :][:1])
        for n in range(1500)
    ]
    tokenizer = word_tokenizer(texts)
    vectors = word_vectors(method, tokenizer, texts, 16)[
        tokenizer.convert_tokens_to_ids(["ua", "ub", "za"])
    ]
    first, same, other = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    assert first @ same > first @ other + 0.3


def test_vectors_load_from_a_glove_file(tmp_path):
    (tmp_path / "glove.txt").write_text("map 1 0 2\nlist 1 0 2\ntimer -1 3 0\n")
    tokenizer = word_tokenizer(["map list timer"] * 2)
    vectors = word_vectors(str(tmp_path / "glove.txt"), tokenizer, ["map"], 3)
    first, same, other = vectors[tokenizer.convert_tokens_to_ids(["map", "list", "timer"])].tolist()
    assert first == same != other
    with pytest.raises(SuggestmineError, match="has 3 dimensions"):
        word_vectors(str(tmp_path / "glove.txt"), tokenizer, ["map"], 300)


@pytest.mark.parametrize(
    ("style", "text", "words"),
    [
        ("whole", "Didn’t like it's UI!", "did n't like it 's ui !"),
        ("clean", "跑高速很稳，ok", "跑 高 速 很 稳 ok"),
        ("content", "The ads are too long", "<unk> ads <unk> <unk> long"),
    ],
)
def test_each_style_splits_as_its_models_need(style, text, words):
    assert word_tokenizer([text] * 2, style).tokenize(text) == words.split()
