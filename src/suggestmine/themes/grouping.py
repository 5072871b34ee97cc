"""Group embedded texts without being told how many groups there are."""

from typing import Any, NamedTuple

import numpy as np

from suggestmine.errors import SuggestmineError
from suggestmine.runtime.model import Array
from suggestmine.themes.opposites import consensus, opposes, stances
from suggestmine.themes.points import Points, unit


class Level(NamedTuple):
    """The cosines and the cut that one level of detail stands for."""

    near: float
    """Between two points, to be neighbours."""
    cut: float
    """Between the points of one community."""
    same: float
    """Between two communities' centres, to be one group."""
    joins: float
    """Between a point and a centre, to be a member."""


LEVELS = {
    1: Level(0.26, 0.36, 0.62, 0.25),
    2: Level(0.32, 0.42, 0.72, 0.3),
    3: Level(0.38, 0.48, 0.8, 0.35),
    4: Level(0.45, 0.55, 0.9, 0.45),
    5: Level(0.52, 0.62, 0.94, 0.55),
}
DETAILS = range(1, 6)
DEFAULT_DETAIL = 3
_SAMPLE = 4000
_LOOK_AHEAD = 4 * _SAMPLE
_NEIGHBOURS = 15
_OUTER = 0.1
# A group of more than this in a sample tends to be a whole subject, so it takes only closer members.
_CROWD, _STRICTER = 25, 0.15


def check_detail(detail: int) -> None:
    if detail not in DETAILS:
        raise SuggestmineError(f"detail must be from 1 (broad) to 5 (narrow), not {detail}.")


def group(points: Points, detail: int = DEFAULT_DETAIL) -> Array:
    """A group number for each point, largest group first, and -1 for a one-off.

    Groups are found in a sample. Every point then joins the nearest one if it is close enough, and
    those left over give the next sample. Time and memory so grow about in line with the input.
    """
    level = LEVELS[detail]
    labels = np.full(len(points.texts), -1)
    untried = np.arange(len(labels))
    known, first = _Known(points.packed.shape[1], level), True
    while len(untried) > 1:
        sample, untried = untried[:_SAMPLE], untried[_SAMPLE:]
        vectors = points.vectors(sample)
        found = members(_communities(vectors, level))
        if found := _merged([rows for rows in found if len(rows) > 1], vectors, level):
            centres = unit(np.array([vectors[rows].sum(axis=0) for rows in found]))
            numbers = known.number(centres)
            crowding = np.log(np.array(list(map(len, found))) / _CROWD).clip(0, 2)
            floors = level.joins + _STRICTER * crowding
            for at, rows in enumerate(found):
                labels[sample[rows[vectors[rows] @ centres[at] >= floors[at]]]] = numbers[at]
            # After the first sample, the points that could join are next in line.
            free = np.concatenate([sample, untried if first else untried[:_LOOK_AHEAD]])
            free = free[labels[free] < 0]
            best, cosines = points.nearest(free, centres)
            # A point outside the sample may belong to a rare group that has yet to be found.
            unsampled = np.where(np.isin(free, sample), 0, level.joins + _STRICTER)
            close = cosines >= np.maximum(floors[best], unsampled)
            labels[free[close]] = numbers[best[close]]
            untried = untried[labels[untried] < 0]
        if first:
            untried, first = _near_together(np.flatnonzero(labels < 0), points), False
    alone = np.flatnonzero(labels < 0)
    labels[alone] = labels.max(initial=0) + 1 + np.arange(len(alone))
    return _ranked(_part_opposites(labels, points.texts), points.counts)


class _Known:
    """The centres of earlier samples. A later group may be only the outer members of one."""

    def __init__(self, width: int, level: Level) -> None:
        self._centres, self._same = np.zeros((1, width), np.float32), level.same - _OUTER

    def number(self, centres: Array) -> Array:
        cosines = centres @ self._centres.T
        numbers, new = cosines.argmax(axis=1), cosines.max(axis=1) < self._same
        numbers[new] = len(self._centres) + np.arange(new.sum())
        self._centres = np.vstack([self._centres, centres[new]])
        return np.asarray(numbers)


def _near_together(rows: Array, points: Points) -> Array:
    """Order rows so that the few mentions of a rare subject fall in one sample."""
    if len(rows) <= _SAMPLE:
        return rows
    pivots = points.vectors(rows[: 1 + 4 * len(rows) // _SAMPLE])
    return rows[np.argsort(points.nearest(rows, pivots)[0], kind="stable")]


def _communities(vectors: Array, level: Level) -> Array:
    """Link points whose two-step walks over near neighbours end in the same places.

    Unlike a fixed distance, this finds the gaps in a crowded subject and a sparse one alike.
    """
    steps = _steps(vectors, level)
    ends = (steps @ steps).sqrt()
    return _linked((ends @ ends.T).toarray(), level.cut)


def _steps(vectors: Array, level: Level) -> Any:
    """The chance of a step from each point to each of its neighbours."""
    from scipy.sparse import csr_array

    cosines = vectors @ vectors.T
    count = min(_NEIGHBOURS, len(vectors))
    floor = np.maximum(np.partition(cosines, -count, axis=1)[:, -count], level.near)
    edges = csr_array(cosines >= floor[:, None], dtype=np.float32)
    edges = edges + edges.T
    return edges / np.maximum(edges.sum(axis=1), 1)[:, None]


def _merged(groups: list[Array], vectors: Array, level: Level) -> list[Array]:
    """A subject with hundreds of mentions falls into several communities. Join those again."""
    if len(groups) < 2:
        return groups
    centres = unit(np.array([vectors[rows].sum(axis=0) for rows in groups]))
    alike = members(_linked(centres @ centres.T, level.same))
    return [np.concatenate([groups[at] for at in part]) for part in alike]


def _linked(similarity: Array, cut: float) -> Array:
    """Average-linkage clusters whose mean similarity is at least ``cut``."""
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import squareform

    distances = np.maximum(0, 1 - squareform(similarity, checks=False)).astype(float)
    del similarity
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
