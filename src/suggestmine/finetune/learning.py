"""Train one model from labelled examples, alone or by tri-training."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from transformers import set_seed

from suggestmine.finetune import hardware
from suggestmine.finetune.metrics import headline, score, suggestion_labels
from suggestmine.finetune.recipe import Recipe
from suggestmine.finetune.targets import Examples
from suggestmine.finetune.thresholds import best_threshold
from suggestmine.finetune.trainer import Checkpoints, fit
from suggestmine.finetune.tritraining import tri_train
from suggestmine.runtime import Outputs
from suggestmine.runtime.model import Array
from suggestmine.runtime.torch_backend import wrap

Pair = tuple[Any, Any]
"""A ``PreTrainedModel`` and its tokenizer."""


class _Member(NamedTuple):
    pair: Pair
    threshold: float
    score: float


def learn(
    start: Callable[[], Pair],
    examples: Examples,
    recipe: Recipe,
    seed: int,
    checkpoints: Checkpoints,
) -> Pair:
    set_seed(seed)
    network, tokenizer = start()
    network.config.window_length = tokenizer.model_max_length = recipe.max_length
    folder = checkpoints.folder.with_name(f"{checkpoints.folder.name}-{seed}")
    fit(network, tokenizer, examples, recipe, seed, replace(checkpoints, folder=folder))
    return network, tokenizer


def learn_by_tri_training(
    train: Callable[[Examples, int], Pair],
    examples: Examples,
    unlabelled: list[str],
    validation: list[pd.DataFrame],
    rounds: int,
    seed: int,
    *,
    own_thresholds: bool = False,
) -> tuple[Pair, list[float]]:
    """With ``own_thresholds``, each member answers at the threshold that validates best for it."""
    by_kind = "kind" in validation[0]

    def member(examples: Examples, seed: int) -> _Member:
        pair = train(examples, seed)
        sets = [(table, run(pair, table["text"].tolist())) for table in validation]
        threshold = 0.5
        if own_thresholds:
            threshold = best_threshold([(out.scores, suggestion_labels(t)) for t, out in sets])
        found = [headline(score(table, outputs, threshold)[0]) for table, outputs in sets]
        return _Member(pair, threshold, float(np.mean(found)))

    def predict(member: _Member, texts: list[str]) -> Array:
        outputs, threshold = run(member.pair, texts), member.threshold
        return outputs.kind_ids(threshold) if by_kind else (outputs.scores >= threshold).astype(int)

    best, history = tri_train(
        examples,
        unlabelled,
        train=member,
        predict=predict,
        validate=lambda member: member.score,
        rounds=rounds,
        seed=seed,
        column="kind" if by_kind else "label",
    )
    return best.pair, history


def run(pair: Pair, texts: list[str]) -> Outputs:
    return wrap(*pair, bf16=hardware.precision() == "bf16").run(texts)
