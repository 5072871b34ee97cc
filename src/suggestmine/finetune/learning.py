"""Train one model from labelled examples, alone or by tri-training."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from transformers import set_seed

from suggestmine.finetune import hardware
from suggestmine.finetune.metrics import headline, score
from suggestmine.finetune.recipe import Recipe
from suggestmine.finetune.targets import Examples
from suggestmine.finetune.trainer import Checkpoints, fit
from suggestmine.finetune.tritraining import tri_train
from suggestmine.runtime import Outputs
from suggestmine.runtime.model import Array
from suggestmine.runtime.torch_backend import wrap

Pair = tuple[Any, Any]
"""A ``PreTrainedModel`` and its tokenizer."""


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
) -> tuple[Pair, list[float]]:
    by_kind = "kind" in validation[0]

    def predict(pair: Pair, texts: list[str]) -> Array:
        outputs = _run(pair, texts)
        return outputs.kind_ids(0.5) if by_kind else (outputs.scores >= 0.5).astype(int)

    def validate(pair: Pair) -> float:
        scores = [score(table, _run(pair, table["text"].tolist()), 0.5)[0] for table in validation]
        return float(np.mean(list(map(headline, scores))))

    return tri_train(
        examples,
        unlabelled,
        train=train,
        predict=predict,
        validate=validate,
        rounds=rounds,
        seed=seed,
        column="kind" if by_kind else "label",
    )


def _run(pair: Pair, texts: list[str]) -> Outputs:
    return wrap(*pair, bf16=hardware.precision() == "bf16").run(texts)
