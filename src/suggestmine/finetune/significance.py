"""Intervals, and tests of whether two systems differ."""

import numpy as np
from scipy import stats

from suggestmine.runtime.model import Array

_RESAMPLES = 10_000


def seed_interval(values: list[float]) -> float:
    """Half the width of the 95% interval of a mean over seeds (Student's t)."""
    return float(stats.t.ppf(0.975, len(values) - 1) * stats.sem(values))


def sampling_intervals(predicted: Array, true: Array) -> dict[str, list[float]]:
    """95% bootstrap intervals over the test rows, for yes-or-no predictions."""
    cells = np.bincount(2 * true.astype(int) + predicted, minlength=4)
    draws = np.random.default_rng(0).multinomial(len(true), cells / len(true), _RESAMPLES)
    right_no, false_alarm, missed, hit = draws.T
    samples = {
        "accuracy": (right_no + hit) / len(true),
        "precision": hit / np.maximum(1, hit + false_alarm),
        "recall": hit / np.maximum(1, hit + missed),
        "f1": 2 * hit / np.maximum(1, 2 * hit + false_alarm + missed),
    }
    return {name: _middle_95(values) for name, values in samples.items()}


def pooled_f1(counts: Array) -> Array:
    """F1 from the right, found and true counts in the last axis."""
    return 2 * counts[..., 0] / np.maximum(1, counts[..., 1] + counts[..., 2])


def f1_interval(counts: Array) -> list[float]:
    """A 95% bootstrap interval over the rows of ``counts``. Rows that are alike are drawn together."""
    distinct, repeats = np.unique(counts, axis=0, return_counts=True)
    draws = np.random.default_rng(0).multinomial(len(counts), repeats / len(counts), _RESAMPLES)
    return _middle_95(pooled_f1(draws @ distinct))


def mcnemar(first: Array, second: Array, true: Array) -> tuple[int, int, float]:
    """The rows that only the first gets right, those that only the second does, and the exact p."""
    only_first = int(((first == true) & (second != true)).sum())
    only_second = int(((first != true) & (second == true)).sum())
    differing = only_first + only_second
    p_value = stats.binomtest(only_first, differing).pvalue if differing else 1.0
    return only_first, only_second, float(p_value)


def paired_bootstrap(first: Array, second: Array, true: Array) -> tuple[float, list[float], float]:
    """First minus second in mean F1, its 95% interval and a two-sided p.

    Each system is ``[runs, rows]`` of yes-or-no predictions. Both get the same resampled rows.
    """
    rows = len(true)
    drawn = np.random.default_rng(0).multinomial(rows, np.full(rows, 1 / rows), _RESAMPLES)
    weights = np.vstack([np.ones(rows), drawn])

    def mean_f1(runs: Array) -> Array:
        return (2 * (weights @ (runs * true).T) / np.maximum(1, weights @ (runs + true).T)).mean(1)

    differences = mean_f1(first) - mean_f1(second)
    observed, resampled = differences[0], differences[1:]
    beyond = min((resampled <= 0).sum(), (resampled >= 0).sum())
    return float(observed), _middle_95(resampled), min(1.0, 2 * (beyond + 1) / (_RESAMPLES + 1))


def _middle_95(values: Array) -> list[float]:
    return [round(float(bound), 4) for bound in np.percentile(values, [2.5, 97.5])]
