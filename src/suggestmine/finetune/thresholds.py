"""Choose the score from which a sentence counts as a suggestion."""

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

from suggestmine.runtime.model import Array

# Even steps in log-odds, since a model outside its domain may put its scores near zero.
_CANDIDATES = expit(np.arange(-7, 7.01, 0.1))


def best_threshold(sets: list[tuple[Array, Array]]) -> float:
    """The threshold with the best mean F1 over ``(scores, labels)`` pairs.

    A label may be the chance of a suggestion.
    """
    f1 = np.zeros(len(_CANDIDATES))
    for scores, labels in sets:
        flagged = scores >= _CANDIDATES[:, None]
        f1 += 2 * (flagged @ labels) / np.maximum(1, flagged.sum(axis=1) + labels.sum())
    # Smoothing prefers a plateau to a lucky spike.
    return round(float(_CANDIDATES[np.convolve(f1, np.ones(5), "same").argmax()]), 4)


def chances_in_target(scores: Array, labels: Array, target_scores: Array) -> Array:
    """The chance that each unlabelled target sentence is a suggestion. Their mean is the prior.

    Scores are calibrated on ``labels``, then moved to the prior that makes the target likeliest
    (Saerens, Latinne and Decaestecker, 2002).
    """
    calibration = LogisticRegression().fit(log_odds(scores)[:, None], labels)
    evidence = calibration.decision_function(log_odds(target_scores)[:, None]) - logit(
        labels.mean()
    )
    prior = minimize_scalar(
        lambda share: -np.logaddexp(np.log(share) + evidence, np.log(1 - share)).sum(),
        bounds=(0, 1),
    ).x
    return np.asarray(expit(evidence + logit(prior)))


def log_odds(scores: Array) -> Array:
    return np.asarray(logit(np.clip(scores.astype(np.float64), 1e-7, 1 - 1e-7)))
