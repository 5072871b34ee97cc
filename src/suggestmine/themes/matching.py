"""Give each text of one kind a theme: a saved one where it fits, and otherwise a new one."""

from collections.abc import Callable, Container

import numpy as np

from suggestmine.runtime.model import Array
from suggestmine.themes.grouping import group, members
from suggestmine.themes.naming import EXAMPLES, name_and_examples
from suggestmine.themes.opposites import consensus, opposes, stances
from suggestmine.themes.points import Points, blocks
from suggestmine.themes.saved import Definition, new_id

Embed = Callable[[list[str]], Array]
# The fit at which a group is a saved theme, and the one at which a single sentence joins a theme.
_SAME_THEME = 0.8
_JOINS = 0.6


def match(
    points: Points,
    kind: str,
    saved: list[Definition],
    embed: Embed,
    detail: int,
    ids: Container[str],
) -> list[Definition | None]:
    """``ids`` are those already in use."""
    definitions = list(saved)
    centres = _centres(saved, points, embed)
    chosen = np.full(len(points.texts), -1)
    for rows in members(group(points, detail)):
        texts, embeddings = [points.texts[at] for at in rows], points.vectors(rows)
        known = _saved_theme(texts, embeddings, saved, centres)
        chosen[rows] = len(definitions) if known is None else known
        if known is None:
            name, examples = name_and_examples(texts, embeddings, points.counts[rows], kind)
            key = new_id(kind, examples[0])
            while key in ids:
                key = new_id(kind, key)
            definitions.append(Definition(key, name, kind, tuple(examples)))
    if definitions:
        _adopt(points, chosen, definitions, _centres(definitions, points, embed))
    return [definitions[at] if at >= 0 else None for at in chosen]


def _centres(definitions: list[Definition], points: Points, embed: Embed) -> Array:
    examples = [example for each in definitions for example in each.examples]
    embeddings = points.place(examples, embed(examples))
    ends = np.cumsum([len(each.examples) for each in definitions], dtype=int)
    centres = [_centre(part) for part in np.split(embeddings, ends)[:-1]]
    return np.array(centres).reshape(len(definitions), embeddings.shape[1])


def _centre(vectors: Array) -> Array:
    """The mean, scaled so that two samples of one subject have a product near 1, however small.

    The plain cosine of two means falls with the samples' size, and would lose small themes.
    """
    total, count = vectors.sum(axis=0), len(vectors)
    # The mean cosine between members, drawn towards a typical value when there are few.
    cohesion = (total @ total - count + 1) / (count * (count - 1) + 2)
    return np.asarray(total / count / np.sqrt(max(cohesion, 0.35)))


def _saved_theme(
    texts: list[str], embeddings: Array, saved: list[Definition], centres: Array
) -> int | None:
    fits = centres @ _centre(embeddings)
    present = set(texts)

    def fit(at: int) -> float:
        # A theme's own examples count for it, as far as they make up the theme and the group.
        shared = sum(example in present for example in saved[at].examples)
        return float(fits[at]) + shared / max(len(saved[at].examples), min(len(texts), EXAMPLES))

    for at in sorted(np.argsort(-fits, kind="stable")[:10].tolist(), key=fit, reverse=True):
        if fit(at) >= _SAME_THEME and not opposes(consensus(texts), consensus(saved[at].examples)):
            return int(at)
    return None


def _adopt(points: Points, chosen: Array, definitions: list[Definition], centres: Array) -> None:
    """Let a saved theme that no group matched claim its sentences, and any theme the strays."""
    own, placed = np.zeros(len(chosen)), np.flatnonzero(chosen >= 0)
    for rows in (placed[part] for part in blocks(len(placed))):
        own[rows] = np.einsum("ij,ij->i", points.vectors(rows), centres[chosen[rows]])
    everyone = np.arange(len(definitions))
    for rows, candidates in (
        (placed, np.setdiff1d(everyone, chosen)),
        (np.flatnonzero(chosen < 0), everyone),
    ):
        if not len(candidates):
            continue
        best, cosines = points.nearest(rows, centres[candidates])
        better = cosines >= np.maximum(_JOINS, own[rows])
        for row, at in zip(rows[better], candidates[best[better]], strict=True):
            if not opposes(stances(points.texts[row]), consensus(definitions[at].examples)):
                chosen[row] = at
