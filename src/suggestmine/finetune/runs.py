"""Train a recipe's runs, one a seed, into run folders."""

import hashlib
import json
import shutil
import time
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from accelerate import PartialState

from suggestmine.errors import SuggestmineError
from suggestmine.finetune import distillation, hardware
from suggestmine.finetune.architectures import build
from suggestmine.finetune.data import Datasets
from suggestmine.finetune.frozen import remember_features
from suggestmine.finetune.learning import Pair, learn, learn_by_tri_training
from suggestmine.finetune.recipe import Recipe
from suggestmine.finetune.targets import Examples
from suggestmine.finetune.trainer import Checkpoints
from suggestmine.runtime import Model, load_model
from suggestmine.runtime.torch_backend import load_network, wrap

RUN_FILE = "run.json"


@dataclass(frozen=True)
class Workshop:
    datasets: Datasets
    runs: Path
    checkpoint_seconds: float = Checkpoints.seconds

    def train(self, name: str, recipe: Recipe, seed: int) -> Path:
        """Return the run's folder. A finished run of the same recipe and data is kept."""
        folder = self.runs / name / f"seed-{seed}"
        fingerprint = self._fingerprint(recipe)
        if (folder / RUN_FILE).exists() and read_run(folder)["fingerprint"] == fingerprint:
            return folder
        state = PartialState(cpu=hardware.device() == "cpu")
        started = time.monotonic()
        checkpoints = Checkpoints(
            folder.with_name(f"checkpoints-{fingerprint[:12]}"), self.checkpoint_seconds
        )
        with state.main_process_first():
            examples = self._examples(recipe)
        unlabelled = self.datasets.pooled(recipe.unlabelled, recipe)["text"].tolist()
        size = examples.targets["embedding"].shape[1] if recipe.sentence_encoder else 0

        def start() -> Pair:
            if recipe.start_from:
                return load_network(self._run(recipe.start_from))
            with state.main_process_first():
                return build(recipe, examples.texts + unlabelled, size, self.runs / "cache")

        def train(examples: Examples, seed: int) -> Pair:
            return learn(start, examples, recipe, seed, checkpoints)

        run: dict[str, Any] = {"fingerprint": fingerprint, "examples": len(examples)}
        if rounds := recipe.tri_training_rounds:
            validation = list(map(self.datasets.read, recipe.validation))
            pair, run["rounds"] = learn_by_tri_training(
                train, examples, unlabelled, validation, rounds, seed
            )
        else:
            pair = train(examples, seed)
        if state.is_main_process:
            shutil.rmtree(folder, ignore_errors=True)
            for part in pair:
                part.save_pretrained(folder)
            run |= {"seconds": round(time.monotonic() - started), "processes": state.num_processes}
            (folder / RUN_FILE).write_text(json.dumps(run), encoding="utf-8")
        state.wait_for_everyone()
        return folder

    def _examples(self, recipe: Recipe) -> Examples:
        labelled = self.datasets.pooled(recipe.train, recipe)
        examples, splits = Examples.from_table(labelled), list(labelled["split"])
        cache = self.runs / "cache"
        if count := recipe.invented_sentences:
            examples += distillation.invented(examples.texts, recipe.base, count)
            splits += [""] * count
        if recipe.teachers:
            unlabelled = self.datasets.pooled(recipe.unlabelled, recipe)
            examples += Examples.from_table(unlabelled)
            splits += list(unlabelled["split"])
            examples = distillation.taught(examples, list(map(self._run, recipe.teachers)), cache)
        if recipe.sentence_encoder:
            examples = distillation.embedded(examples, recipe.sentence_encoder, cache)
        weights = [recipe.suggestion_weights.get(split.partition("/")[0], 1) for split in splits]
        # Sampling comes last, so that recipes which differ only in it share the cached answers.
        kept = np.random.default_rng(0).random(len(examples)) < recipe.unlabelled_share
        kept[: len(labelled)] = True
        return examples.weighted(np.array(weights)).take(np.flatnonzero(kept))

    def _run(self, name: str) -> Path:
        folder = self.runs / name
        if not (folder / RUN_FILE).exists():
            raise SuggestmineError(
                f"The run {folder} is missing. Train the recipe {folder.parent.name} first."
            )
        return folder

    def _fingerprint(self, recipe: Recipe) -> str:
        learned = replace(
            recipe, description="", track="open", seeds=(), test=(), threshold=0.5, int8=False
        )
        # Keys left at their defaults are omitted, so that a new option keeps old runs valid.
        defaults = asdict(Recipe())
        settings = {key: value for key, value in asdict(learned).items() if value != defaults[key]}
        teachers = [
            read_run(self._run(name))["fingerprint"]
            for name in (*recipe.teachers, recipe.start_from)
            if name
        ]
        # Test sets matter only through the sentences that they remove from training.
        texts = [
            self.datasets.pooled(names, recipe)["text"].tolist()
            for names in (recipe.train, recipe.unlabelled)
        ]
        content = json.dumps(
            [settings, self.datasets.hashes(learned), texts, teachers], sort_keys=True
        )
        return hashlib.sha256(content.encode()).hexdigest()


def load_run(folder: Path, recipe: Recipe) -> Model:
    """The run as it is scored: its int8 file if it has one, and a frozen encoder's stored features."""
    if recipe.architecture == "pooling" and recipe.base:
        network, tokenizer = load_network(folder)
        remember_features(network.to(hardware.device()), recipe.base)
        return wrap(network, tokenizer)
    return load_model(folder, "cpu" if recipe.int8 else hardware.device())


def read_run(folder: Path) -> dict[str, Any]:
    return dict(json.loads((folder / RUN_FILE).read_text(encoding="utf-8")))
