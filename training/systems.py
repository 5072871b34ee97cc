"""Train what a recipe names, whether it is a network or a baseline, and get it ready to score."""

import itertools
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

from accelerate import PartialState

from suggestmine.errors import SuggestmineError
from suggestmine.finetune import hardware
from suggestmine.finetune.cache import digest
from suggestmine.finetune.export import export
from suggestmine.finetune.metrics import headline
from suggestmine.finetune.recipe import BASELINES, Recipe
from suggestmine.finetune.results import choose_threshold, score_sets, store_settings
from suggestmine.finetune.runs import Workshop, load_run, read_run
from suggestmine.finetune.topics import Abae
from suggestmine.reading.content import file_hash
from suggestmine.runtime.loading import INT8_FILE
from suggestmine.runtime.torch_backend import load_network
from training.baselines import fit_baseline
from training.topic_models import fit_topic_baseline, score_topics


@dataclass(frozen=True)
class Trained:
    facts: dict[str, Any]
    score: Callable[[tuple[str, ...]], dict[str, Any]]
    folder: Path | None = None
    """A baseline is quick to fit again, and is not saved. Nor is an ensemble of saved runs."""


def best_of_grid(workshop: Workshop, name: str, recipe: Recipe, seed: int) -> Recipe:
    """The recipe with the combination of its ``grid`` that validates best."""
    attempts: list[tuple[float, Recipe]] = []
    for values in itertools.product(*recipe.grid.values()):
        chosen = dict(zip(recipe.grid, values, strict=True))
        own = {key: chosen.pop(key) for key in list(chosen) if hasattr(recipe, key)}
        attempt = replace(recipe, grid={}, config=recipe.config | chosen, **own)
        if not (trained := train(workshop, f"{name}-grid-{len(attempts)}", attempt, seed)):
            raise SuggestmineError("A grid search runs in one process.")
        scores = trained.score(recipe.validation)["scores"].values()
        attempts.append((fmean(map(headline, scores)), attempt))
        print(f"{own | chosen}: {attempts[-1][0]:.4f}", flush=True)
    return max(attempts, key=lambda attempt: attempt[0])[1]


def train(workshop: Workshop, name: str, recipe: Recipe, seed: int) -> Trained | None:
    """Of several processes, only the main one gets an answer."""
    datasets, started = workshop.datasets, time.monotonic()
    topics = partial(score_topics, recipe=recipe, datasets=datasets)
    if recipe.architecture in BASELINES:
        if recipe.architecture == "tfidf":
            score = partial(score_sets, fit_baseline(recipe, datasets, seed), datasets=datasets)
        else:
            score = partial(
                topics, fit_topic_baseline(recipe, datasets, seed, workshop.runs / "cache")
            )
        return Trained({"seconds": round(time.monotonic() - started)}, score)
    if recipe.members:
        return _ensemble(workshop, recipe)
    folder = workshop.train(name, recipe, seed)
    if not PartialState(cpu=hardware.device() == "cpu").is_main_process:
        return None
    facts = read_run(folder)
    if recipe.architecture == "abae":
        return Trained(facts, partial(topics, Abae(*load_network(folder))), folder)
    store_settings(folder, exit_below=recipe.exit_below)
    if recipe.int8:
        if not (folder / INT8_FILE).exists():
            export(folder, datasets.pooled(recipe.train, recipe)["text"].tolist())
        facts["int8_sha256"] = file_hash(folder / INT8_FILE)
    model = load_run(folder, int8=recipe.int8)
    facts |= choose_threshold(model, recipe, datasets)
    model = replace(model, threshold=facts["threshold"])
    store_settings(folder, suggestion_threshold=model.threshold)
    return Trained(facts, partial(score_sets, model, datasets=datasets), folder)


def _ensemble(workshop: Workshop, recipe: Recipe) -> Trained | None:
    if not PartialState(cpu=hardware.device() == "cpu").is_main_process:
        return None
    runs = [read_run(workshop.folder(name)) for name in recipe.members]
    facts: dict[str, Any] = {
        "fingerprint": digest([run["fingerprint"] for run in runs]),
        "seconds": sum(run["seconds"] for run in runs),
    }
    ensemble = workshop.ensemble(recipe.members)
    facts |= choose_threshold(ensemble, recipe, workshop.datasets)
    ensemble = replace(ensemble, threshold=facts["threshold"])
    return Trained(facts, partial(score_sets, ensemble, datasets=workshop.datasets))
