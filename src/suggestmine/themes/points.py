"""The vectors that themes are found in: a text's embedding beside its rarer words."""

import re
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import log

import numpy as np

from suggestmine.runtime.model import Array

# The embedding blurs a product's own terms, such as "gems" and "tickets". Words keep them apart.
_WORD_WEIGHT = 0.45
_WORD_COLUMNS = 256
_BLOCK = 2048
_INT8 = 127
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
    counts: Array
    word_counts: Counter[str]
    shift: Array
    packed: Array
    """The unit vectors as int8, so that those of a million sentences fit in memory."""

    def vectors(self, rows: Array) -> Array:
        return np.multiply(self.packed[rows], 1 / _INT8, dtype=np.float32)

    def place(self, texts: list[str], embeddings: Array) -> Array:
        """Vectors for other texts, with their words weighed as in these."""
        return unit(_vectors(texts, embeddings, self.word_counts, len(self.texts)) - self.shift)

    def nearest(self, rows: Array, centres: Array) -> tuple[Array, Array]:
        """Each row's closest centre and its cosine."""
        best, cosines = np.zeros(len(rows), np.intp), np.zeros(len(rows), np.float32)
        for part in blocks(len(rows)):
            products = self.vectors(rows[part]) @ centres.T
            best[part], cosines[part] = products.argmax(axis=1), products.max(axis=1)
        return best, cosines


def distinct_points(
    texts: list[str], embeddings: Array, rows: Sequence[int]
) -> tuple[Points, Array]:
    """The points of the given rows, and each row's place among them."""
    row_of = {texts[row]: row for row in rows}
    ordered = sorted(row_of, key=lambda text: (_hash(text), text))
    sources = [row_of[text] for text in ordered]
    place_of = {text: place for place, text in enumerate(ordered)}
    places = np.array([place_of[texts[row]] for row in rows], dtype=np.intp)
    word_counts = Counter(stem for text in ordered for stem in _stems(text))
    sample = _vectors(ordered[:_BLOCK], embeddings[sources[:_BLOCK]], word_counts, len(ordered))
    shift = _CENTRING * sample.sum(axis=0) / (len(sample) + _FEW)
    shift *= _LONGEST_SHIFT / max(_LONGEST_SHIFT, float(np.linalg.norm(shift)))
    packed = np.empty((len(ordered), len(shift)), np.int8)
    points = Points(ordered, np.bincount(places), word_counts, shift, packed)
    for part in blocks(len(ordered)):
        packed[part] = np.rint(_INT8 * points.place(ordered[part], embeddings[sources[part]]))
    return points, places


def blocks(count: int) -> list[slice]:
    """Slices that bound the memory of a step."""
    return [slice(at, at + _BLOCK) for at in range(0, count, _BLOCK)]


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))


def _stems(text: str) -> list[str]:
    words = _WORD.findall(text.lower())
    return sorted({word.removesuffix("s")[:5] for word in words if word not in _PHRASING})


def _vectors(texts: list[str], embeddings: Array, counts: Counter[str], total: int) -> Array:
    """Words are weighed by TF-IDF, and hashed with a sign into a fixed number of columns."""
    stems = list(map(_stems, texts))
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
