"""Group embedded texts without being told how many groups there are."""

import zlib
from dataclasses import dataclass

import numpy as np

from suggestmine.errors import SuggestmineError
from suggestmine.runtime.model import Array
from suggestmine.themes.opposites import consensus, opposes, stances

DETAILS = range(1, 6)
DEFAULT_DETAIL = 3
_SAMPLE = 4000
_NEIGHBOURS = 10
_NEAR = 0.55
_CUT = 0.7


@dataclass(frozen=True)
class Points:
    """Distinct texts in an order that does not depend on the input's, and looks random."""

    texts: list[str]
    embeddings: Array
    counts: Array


def distinct_points(texts: list[str], embeddings: Array) -> tuple[Points, Array]:
    """Also return each text's place among the points."""
    row_of = {text: row for row, text in enumerate(texts)}
    ordered = sorted(row_of, key=lambda t: (zlib.crc32(t.encode(errors="replace")), t))
    place_of = {text: place for place, text in enumerate(ordered)}
    places = np.array([place_of[text] for text in texts], dtype=np.intp)
    vectors = embeddings[[row_of[text] for text in ordered]].astype(np.float32)
    return Points(ordered, vectors, np.bincount(places, minlength=len(ordered))), places


def check_detail(detail: int) -> None:
    if detail not in DETAILS:
        raise SuggestmineError(f"detail must be from 1 (broad) to 5 (narrow), not {detail}.")


def group(points: Points, detail: int = DEFAULT_DETAIL) -> Array:
    """A group number for each point, largest group first, and -1 for a one-off."""
    labels = np.full(len(points.texts), -1)
    cut = _CUT + 0.06 * (detail - DEFAULT_DETAIL)
    waiting = np.arange(len(labels))
    while len(waiting):
        sample, waiting = waiting[:_SAMPLE], waiting[_SAMPLE:]
        first = labels.max() + 1
        labels[sample] = first + _link(points.embeddings[sample], cut)
    return _ranked(_part_opposites(labels, points.texts), points.counts)


def _link(embeddings: Array, cut: float) -> Array:
    if len(embeddings) < 2:
        return np.zeros(len(embeddings), int)
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import squareform

    distances = squareform(np.maximum(0, 1 - embeddings @ embeddings.T), checks=False)
    return np.asarray(fcluster(linkage(distances, "average"), 1 - cut, "distance"))


def _part_opposites(labels: Array, texts: list[str]) -> Array:
    free = labels.max(initial=0) + 1
    for number, rows in enumerate(members(labels)):
        if len(rows) > 1:
            majority = consensus(texts[row] for row in rows)
            labels[[row for row in rows if opposes(stances(texts[row]), majority)]] = free + number
    return labels


def _ranked(labels: Array, counts: Array) -> Array:
    ranked = np.full(len(labels), -1)
    groups = [rows for rows in members(labels) if counts[rows].sum() > 1]
    for number, rows in enumerate(sorted(groups, key=lambda rows: (-counts[rows].sum(), rows[0]))):
        ranked[rows] = number
    return ranked


def members(labels: Array) -> list[Array]:
    """The rows of each group, in the order of the groups' numbers."""
    rows = np.argsort(labels, kind="stable")
    rows = rows[labels[rows] >= 0]
    return np.split(rows, np.flatnonzero(np.diff(labels[rows])) + 1) if len(rows) else []


def nearest(embeddings: Array, centres: Array) -> tuple[Array, Array]:
    """Each embedding's closest centre and its cosine, in blocks that bound the memory."""
    best, cosines = np.zeros(len(embeddings), np.intp), np.zeros(len(embeddings), np.float32)
    step = max(1, 4_000_000 // len(centres))
    for at in range(0, len(embeddings), step):
        block = embeddings[at : at + step] @ centres.T
        best[at : at + step], cosines[at : at + step] = block.argmax(axis=1), block.max(axis=1)
    return best, cosines


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))
