"""Give any model every head, by borrowing what it lacks from the bundled one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from suggestmine.labels import SENTIMENTS, SUGGESTION_KINDS, TAGS
from suggestmine.runtime.loading import load_model
from suggestmine.runtime.model import Array, Model, Outputs, Progress
from suggestmine.runtime.terms import Terms


@dataclass(frozen=True)
class CompleteModel:
    own: Model

    @property
    def scorer(self) -> Model:
        """The model that decides what is a suggestion."""
        return self._bundled if self.own.labels in (SENTIMENTS, TAGS) else self.own

    @property
    def threshold(self) -> float:
        return self.scorer.threshold

    @cached_property
    def _bundled(self) -> Model:
        return load_model()

    def run(
        self,
        texts: Sequence[str],
        *,
        embed: bool = False,
        tag: bool = False,
        progress: Progress | None = None,
    ) -> Outputs:
        own = self.own.run(texts, embed=embed, tag=tag, progress=progress)
        needed = ["kinds", "sentiments", *["embeddings"] * embed, *["terms"] * tag]
        if not (missing := [name for name in needed if getattr(own, name) is None]):
            return own
        borrowed = self._bundled.run(texts, embed=embed, tag=tag)
        assert borrowed.kinds is not None
        assert borrowed.sentiments is not None
        heads = {name: getattr(borrowed, name) for name in missing}
        if self.scorer is not self.own:
            heads["scores"] = borrowed.scores
        elif "kinds" in missing:
            heads["kinds"] = rescaled(borrowed.kinds, own.scores)
        if own.terms and borrowed.terms and self.own.labels == TAGS:
            sentiments = borrowed.sentiments.argmax(axis=1)
            heads["terms"] = list(map(_filled, own.terms, borrowed.terms, sentiments))
        return replace(own, **heads)


def _filled(own: Terms, borrowed: Terms, sentiment: int) -> Terms:
    """A plain tagger finds no scenarios, and its aspects take the sentiment of their sentence."""
    aspects = tuple(replace(aspect, sentiment=SENTIMENTS[sentiment]) for aspect in own.aspects)
    return Terms(aspects, own.opinions, borrowed.scenarios)


def rescaled(kinds: Array, scores: Array) -> Array:
    """Keep the odds within the suggestion kinds and within the rest, and impose ``scores``."""
    sides = np.split(kinds + 1e-12, [len(SUGGESTION_KINDS)], axis=1)
    shares = scores[:, None], 1 - scores[:, None]
    return np.hstack(
        [
            side / side.sum(1, keepdims=True) * share
            for side, share in zip(sides, shares, strict=True)
        ]
    )
