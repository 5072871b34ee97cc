"""Train one model from labelled examples, alone or by tri-training."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal, NamedTuple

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
    threshold: float | Literal["validation"] = 0.5,
) -> tuple[Pair, list[float]]:
    """With ``threshold="validation"``, each member answers at the one that validates best for it."""
    by_kind = "kind" in validation[0]

    def member(examples: Examples, seed: int) -> _Member:
        pair = train(examples, seed)
        sets = [(table, run(pair, table["text"].tolist())) for table in validation]
        own = (
            best_threshold([(out.scores, suggestion_labels(table)) for table, out in sets])
            if threshold == "validation"
            else threshold
        )
        found = [headline(score(table, outputs, own)[0]) for table, outputs in sets]
        return _Member(pair, own, float(np.mean(found)))

    def predict(member: _Member, texts: list[str]) -> Array:
        outputs, own = run(member.pair, texts), member.threshold
        return outputs.kind_ids(own) if by_kind else (outputs.scores >= own).astype(int)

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
