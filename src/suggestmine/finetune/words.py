"""The word-level tokenizer, which carries the paper's cleaning, and word vectors for it."""

import zlib
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, processors
from transformers import PreTrainedTokenizerFast

from suggestmine.errors import SuggestmineError
from suggestmine.finetune.glove import train_glove
from suggestmine.runtime.model import Array

METHODS = ("skip-gram", "cbow", "fasttext", "glove")
_SPECIAL = {"pad_token": "<pad>", "unk_token": "<unk>", "bos_token": "<s>", "eos_token": "</s>"}
_CLEANING = {
    "[’`]": "'",
    r"\bwon't": "will not",
    r"\bcan(?:'t|not)\b": "can not",
    r"\bshan't": "shall not",
    r"\blet's": "let us",
    r"n't\b": " not",
    r"'re\b": " are",
    r"'ve\b": " have",
    r"'ll\b": " will",
    r"'d\b": " would",
    r"'m\b": " am",
    r"(?<=\bit|\bthat|\bthere|\bwhat|\bhe|\bshe|\bhere|\bwho)'s\b": " is",
    r"'s\b": "",
    r"[^\p{L}]+": " ",
}
_MIN_COUNT = 2
_EPOCHS = 15


def word_tokenizer(texts: list[str]) -> PreTrainedTokenizerFast:
    steps = [normalizers.Replace(Regex(pattern), text) for pattern, text in _CLEANING.items()]
    cleaner = normalizers.Sequence([normalizers.NFKC(), normalizers.Lowercase(), *steps])
    counts = Counter(word for text in texts for word in cleaner.normalize_str(text).split())
    words = [*_SPECIAL.values(), *sorted(word for word, n in counts.items() if n >= _MIN_COUNT)]
    tokenizer = Tokenizer(models.WordLevel({word: i for i, word in enumerate(words)}, "<unk>"))
    tokenizer.normalizer = cleaner
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    # With these markers no input is empty, even when cleaning leaves nothing of it.
    tokenizer.post_processor = processors.TemplateProcessing(
        single="<s> $A </s>", special_tokens=[(name, words.index(name)) for name in ("<s>", "</s>")]
    )
    return PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, model_input_names=["input_ids", "attention_mask"], **_SPECIAL
    )


def word_vectors(
    source: str, tokenizer: PreTrainedTokenizerFast, texts: list[str], size: int
) -> Array:
    """A row for each token id. ``source`` is one of ``METHODS``, or a GloVe or word2vec text file."""
    ids = tokenizer(texts, add_special_tokens=False)["input_ids"]
    if source == "glove":
        return _scaled(train_glove(ids, len(tokenizer), size))
    from gensim.models import FastText, Word2Vec

    words = tokenizer.convert_ids_to_tokens(list(range(len(tokenizer))))
    if source in METHODS:
        options = {"bucket": 200_000} if source == "fasttext" else {}
        known = (FastText if source == "fasttext" else Word2Vec)(
            [[words[token] for token in row] for row in ids],
            vector_size=size,
            sg=source != "cbow",
            min_count=1,
            epochs=_EPOCHS,
            # One worker and a fixed hash make the vectors repeatable.
            workers=1,
            hashfxn=lambda word: zlib.crc32(word.encode()),
            **options,
        ).wv
    else:
        known = _read_vectors(Path(source), size)
    missing = np.random.default_rng(0).normal(0, known.vectors.std(), (len(words), size))
    return _scaled(np.array([known[w] if w in known else missing[i] for i, w in enumerate(words)]))


def _read_vectors(path: Path, size: int) -> Any:
    from gensim.models import KeyedVectors

    if not path.is_file():
        raise SuggestmineError(f"vectors must be {', '.join(METHODS)} or a file, not {path}.")
    with path.open(encoding="utf-8") as file:
        has_header = len(file.readline().split()) == 2
    vectors = KeyedVectors.load_word2vec_format(str(path), no_header=not has_header)
    if vectors.vector_size != size:
        raise SuggestmineError(
            f"{path} has {vectors.vector_size} dimensions. Set config.embedding_size to that."
        )
    return vectors


def _scaled(vectors: Array) -> Array:
    """Give every method's vectors one spread, so that one learning rate suits them all."""
    centred = vectors - vectors.mean(axis=0)
    return np.asarray(0.4 * centred / centred.std(), np.float32)
