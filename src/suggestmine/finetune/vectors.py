"""Word vectors for a word-level tokenizer: trained, read from a file, or taken from an encoder."""

import zlib
from pathlib import Path
from typing import Any

import numpy as np
from transformers import AutoTokenizer, PreTrainedTokenizerFast

from suggestmine.errors import SuggestmineError
from suggestmine.finetune.distillation import embeddings_of, whole_words
from suggestmine.finetune.glove import train_glove
from suggestmine.runtime import load_model
from suggestmine.runtime.model import Array

METHODS = ("skip-gram", "cbow", "fasttext", "glove")
BUNDLED_VECTORS = "bundled"
_ENCODER = "encoder:"
_EPOCHS = 15


def known_words(source: str) -> list[str]:
    """The words that ``source`` has a good vector for, whether or not a corpus has them."""
    if not source.startswith(_ENCODER):
        return []
    return whole_words(AutoTokenizer.from_pretrained(source.removeprefix(_ENCODER)))


def word_vectors(
    source: str, tokenizer: PreTrainedTokenizerFast, texts: list[str], size: int
) -> Array:
    """A row for each token id. docs/training.md lists what ``source`` can be."""
    words = list(tokenizer.convert_ids_to_tokens(list(range(len(tokenizer)))))
    if source == BUNDLED_VECTORS or source.startswith(_ENCODER):
        if source == BUNDLED_VECTORS:
            vectors = np.asarray(load_model().run(words, embed=True).embeddings)
        else:
            vectors = embeddings_of(words, source.removeprefix(_ENCODER))
        _check_size(source, vectors.shape[1], size)
        return _scaled(vectors.astype(np.float32))
    ids = tokenizer(texts, add_special_tokens=False)["input_ids"]
    if source == "glove":
        return _scaled(train_glove(ids, len(tokenizer), size))
    from gensim.models import FastText, Word2Vec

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
        raise SuggestmineError(
            f"vectors must be {', '.join(METHODS)}, {_ENCODER}NAME or a file, not {path}."
        )
    with path.open(encoding="utf-8") as file:
        has_header = len(file.readline().split()) == 2
    vectors = KeyedVectors.load_word2vec_format(str(path), no_header=not has_header)
    _check_size(path, vectors.vector_size, size)
    return vectors


def _check_size(source: object, found: int, size: int) -> None:
    if found != size:
        raise SuggestmineError(
            f"{source} has {found} dimensions. Set config.embedding_size to that."
        )


def _scaled(vectors: Array) -> Array:
    """Give every method's vectors one spread, so that one learning rate suits them all."""
    centred = vectors - vectors.mean(axis=0)
    return np.asarray(0.4 * centred / centred.std(), np.float32)
