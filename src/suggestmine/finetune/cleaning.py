"""Soften noisy and conflicting yes-or-no labels by cross-validation."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd

from suggestmine.finetune.targets import Examples
from suggestmine.labels import text_key
from suggestmine.runtime.model import Array


def cleaned(
    examples: Examples, judge: Callable[[Examples, list[str]], Array], folds: int
) -> Examples:
    """Average each text's labels over its copies, and then with a score from the other folds.

    ``judge`` trains on the examples that it gets, and scores the texts.
    """
    # Copies share a fold, or a wrong label would vouch for itself.
    copies, _ = pd.factorize(pd.Series(examples.texts).map(text_key))
    scores = np.zeros(len(examples))
    for fold in range(folds):
        inside, outside = (
            np.flatnonzero((copies % folds == fold) == side) for side in (True, False)
        )
        scores[inside] = judge(examples.take(outside), examples.take(inside).texts)
    labels = pd.DataFrame(examples.targets["label"]).groupby(copies).transform("mean").to_numpy()
    soft = (labels + np.stack([1 - scores, scores], axis=1)) / 2
    return replace(examples, targets=examples.targets | {"label": soft.astype(np.float32)})
