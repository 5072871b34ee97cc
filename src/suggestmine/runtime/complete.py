"""Give any suggestion model every head, by borrowing what it lacks from the bundled one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from suggestmine.labels import SUGGESTION_KINDS
from suggestmine.runtime.loading import load_model
from suggestmine.runtime.model import Array, Model, Outputs, Progress


@dataclass(frozen=True)
class CompleteModel:
    own: Model

    @property
    def threshold(self) -> float:
        return self.own.threshold

    @cached_property
    def _bundled(self) -> Model:
        return load_model()

    def run(
        self, texts: Sequence[str], *, embed: bool = False, progress: Progress | None = None
    ) -> Outputs:
        own = self.own.run(texts, embed=embed, progress=progress)
        if own.sentiments is not None and (own.embeddings is not None or not embed):
            return own
        borrowed = self._bundled.run(texts, embed=embed)
        assert borrowed.kinds is not None
        return Outputs(
            scores=own.scores,
            kinds=rescaled(borrowed.kinds, own.scores) if own.kinds is None else own.kinds,
            sentiments=borrowed.sentiments if own.sentiments is None else own.sentiments,
            embeddings=borrowed.embeddings,
        )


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
