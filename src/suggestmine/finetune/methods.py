"""Follow a recipe's method, which may train many models to arrive at one."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from accelerate.utils import broadcast_object_list

from suggestmine.finetune.cleaning import cleaned
from suggestmine.finetune.learning import Pair, learn_by_tri_training, run
from suggestmine.finetune.recipe import Recipe
from suggestmine.finetune.selftraining import self_train
from suggestmine.finetune.targets import Examples
from suggestmine.runtime.model import Array


def follow_method(
    recipe: Recipe,
    train: Callable[[Examples, int], Pair],
    examples: Examples,
    seed: int,
    *,
    unlabelled: list[str],
    first_scores: Array | None,
    validation: list[pd.DataFrame],
) -> tuple[Pair, dict[str, Any]]:
    """Return the model, and what the method adds to the run's record."""
    chance = np.random.default_rng(seed)

    def another(examples: Examples) -> Pair:
        # A seed of its own gives each model its own checkpoints.
        return train(examples, int(chance.integers(2**31)))

    def score(pair: Pair, texts: list[str]) -> Array:
        # Rounding can differ between processes, and all have to pick the same sentences.
        (scores,) = broadcast_object_list([run(pair, texts).scores])
        return np.asarray(scores)

    if folds := recipe.cleaning_folds:
        examples = cleaned(examples, lambda rest, texts: score(another(rest), texts), folds)
    if rounds := recipe.tri_training_rounds:
        pair, history = learn_by_tri_training(
            train, examples, unlabelled, validation, rounds, seed, threshold=recipe.threshold
        )
        return pair, {"rounds": history}
    if rounds := recipe.self_training_rounds:
        shares = recipe.self_training_shares
        pair = self_train(
            examples,
            unlabelled,
            first_scores,
            train=another,
            score=score,
            shares=shares,
            rounds=rounds,
        )
        return pair, {}
    return train(examples, seed), {}
