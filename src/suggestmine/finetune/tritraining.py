"""Tri-training (Zhou and Li, 2005): three classifiers teach each other on unlabelled text."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np
import pandas as pd

from suggestmine.finetune.targets import Examples
from suggestmine.runtime.model import Array

Classifier = TypeVar("Classifier")


def tri_train(
    labelled: Examples,
    unlabelled: list[str],
    *,
    train: Callable[[Examples, int], Classifier],
    predict: Callable[[Classifier, list[str]], Array],
    validate: Callable[[Classifier], float],
    rounds: int,
    seed: int,
    column: str = "label",
) -> tuple[Classifier, list[float]]:
    """Return the classifier that validated best, and the three's mean score in each round.

    ``train`` gets examples and a seed. ``predict`` gives class numbers for the target ``column``.
    """
    chance = np.random.default_rng(seed)
    sets = [labelled.take(chance.integers(len(labelled), size=len(labelled))) for _ in range(3)]
    history: list[float] = []
    best: tuple[float, Classifier] | None = None
    while True:
        trio = [train(examples, int(chance.integers(2**31))) for examples in sets]
        scores = list(map(validate, trio))
        if best is None or max(scores) > best[0]:
            best = max(scores), trio[int(np.argmax(scores))]
        history.append(round(float(np.mean(scores)), 4))
        if len(history) > rounds or history[-1] <= max(history[:-1], default=-1):
            return best[1], history
        answers = [predict(classifier, unlabelled) for classifier in trio]
        sets = [
            labelled + _agreed(unlabelled, answers[member - 1], answers[member - 2], column)
            for member in range(3)
        ]


def _agreed(texts: list[str], first: Array, second: Array, column: str) -> Examples:
    table = pd.DataFrame({"text": texts, column: first})
    return Examples.from_table(table[first == second])
