"""The vectors that themes are found in: a text's embedding beside its rarer words."""

import re
import zlib
from collections import Counter
from dataclasses import dataclass
from math import log

import numpy as np

from suggestmine.runtime.model import Array

# The embedding blurs a product's own terms, such as "gems" and "tickets". Words keep them apart.
_WORD_WEIGHT = 0.45
_WORD_COLUMNS = 256
# Every text of one product is somewhat alike. Part of their mean is taken away, but little from a
# few texts, and never so much that a file about one thing falls apart.
_CENTRING, _FEW, _LONGEST_SHIFT = 0.6, 30, 0.35
_WORD = re.compile(r"[^\W\d_]+")
_PHRASING = frozenset(
    "a add an be could i if is it like need nice option please pls should the there to was were wish "
    "would you".split()
)


@dataclass(frozen=True)
class Points:
    """Distinct texts in an order that does not depend on the input's, and looks random."""

    texts: list[str]
    vectors: Array
    counts: Array
    word_counts: Counter[str]
    shift: Array

    def place(self, texts: list[str], embeddings: Array) -> Array:
        """Vectors for other texts, with their words weighed as in these."""
        stems = list(map(_stems, texts))
        return unit(_vectors(stems, embeddings, self.word_counts, len(self.texts)) - self.shift)


def distinct_points(texts: list[str], embeddings: Array) -> tuple[Points, Array]:
    """Also return each text's place among the points."""
    row_of = {text: row for row, text in enumerate(texts)}
    ordered = sorted(row_of, key=lambda text: (_hash(text), text))
    place_of = {text: place for place, text in enumerate(ordered)}
    places = np.array([place_of[text] for text in texts], dtype=np.intp)
    stems = list(map(_stems, ordered))
    word_counts = Counter(stem for each in stems for stem in each)
    vectors = _vectors(
        stems, embeddings[[row_of[text] for text in ordered]], word_counts, len(stems)
    )
    shift = _CENTRING * vectors.sum(axis=0) / (len(vectors) + _FEW)
    shift *= _LONGEST_SHIFT / max(_LONGEST_SHIFT, float(np.linalg.norm(shift)))
    counts = np.bincount(places, minlength=len(ordered))
    return Points(ordered, unit(vectors - shift), counts, word_counts, shift), places


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))


def nearest(vectors: Array, centres: Array) -> tuple[Array, Array]:
    """Each vector's closest centre and its cosine, in blocks that bound the memory."""
    best, cosines = np.zeros(len(vectors), np.intp), np.zeros(len(vectors), np.float32)
    step = max(1, 4_000_000 // len(centres))
    for at in range(0, len(vectors), step):
        block = vectors[at : at + step] @ centres.T
        best[at : at + step], cosines[at : at + step] = block.argmax(axis=1), block.max(axis=1)
    return best, cosines


def _stems(text: str) -> list[str]:
    words = _WORD.findall(text.lower())
    return sorted({word.removesuffix("s")[:5] for word in words if word not in _PHRASING})


def _vectors(stems: list[list[str]], embeddings: Array, counts: Counter[str], total: int) -> Array:
    """Words are weighed by TF-IDF, and hashed with a sign into a fixed number of columns."""
    flat = [stem for each in stems for stem in each]
    hashes = {stem: _hash(stem) for stem in set(flat)}
    weights = {
        stem: (1 + log((1 + total) / (1 + counts[stem]))) * (1 if code >> 31 else -1)
        for stem, code in hashes.items()
    }
    words = np.zeros((len(stems), _WORD_COLUMNS), np.float32)
    rows = np.repeat(np.arange(len(stems)), list(map(len, stems)))
    columns = np.array([hashes[stem] % _WORD_COLUMNS for stem in flat], dtype=np.intp)
    np.add.at(words, (rows, columns), np.array([weights[stem] for stem in flat], np.float32))
    return unit(np.hstack([embeddings, _WORD_WEIGHT**0.5 * unit(words)], dtype=np.float32))


def _hash(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))
