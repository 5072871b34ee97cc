"""Self-training: a classifier learns from its own surest answers on another domain's text."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np
import pandas as pd

from suggestmine.finetune.targets import Examples
from suggestmine.runtime.model import Array

Classifier = TypeVar("Classifier")


def self_train(
    labelled: Examples,
    unlabelled: list[str],
    first_scores: Array | None,
    *,
    train: Callable[[Examples], Classifier],
    score: Callable[[Classifier, list[str]], Array],
    shares: tuple[float, float],
    rounds: int,
) -> Classifier:
    """Each round trains a new classifier, which ranks ``unlabelled`` for the next.

    Without ``first_scores``, a classifier trained on ``labelled`` alone gives the first ranking.
    """
    scores = score(train(labelled), unlabelled) if first_scores is None else first_scores
    classifier = train(labelled + _surest(unlabelled, scores, *shares))
    for _ in range(rounds - 1):
        classifier = train(labelled + _surest(unlabelled, score(classifier, unlabelled), *shares))
    return classifier


def _surest(texts: list[str], scores: Array, suggestions: float, others: float) -> Examples:
    """Ranks decide, because outside its domain a classifier scores even suggestions near zero."""
    order = np.argsort(scores, kind="stable")
    low, high = order[: round(others * len(texts))], order[::-1][: round(suggestions * len(texts))]
    rows = [(texts[row], label) for label, part in enumerate((low, high)) for row in part]
    return Examples.from_table(pd.DataFrame(rows, columns=["text", "label"]))
