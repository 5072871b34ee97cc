"""Train a recipe's runs, one a seed, into run folders."""

import hashlib
import json
import shutil
import time
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from accelerate import PartialState
from transformers import set_seed

from suggestmine.errors import SuggestmineError
from suggestmine.finetune import distillation, hardware
from suggestmine.finetune.architectures import build
from suggestmine.finetune.data import Datasets
from suggestmine.finetune.recipe import Recipe
from suggestmine.finetune.targets import Examples
from suggestmine.finetune.trainer import fit

RUN_FILE = "run.json"


@dataclass(frozen=True)
class Workshop:
    datasets: Datasets
    runs: Path

    def train(self, name: str, recipe: Recipe, seed: int) -> Path:
        """Return the run's folder. A finished run of the same recipe and data is kept."""
        folder = self.runs / name / f"seed-{seed}"
        fingerprint = self._fingerprint(recipe)
        if (folder / RUN_FILE).exists() and read_run(folder)["fingerprint"] == fingerprint:
            return folder
        state = PartialState(cpu=hardware.device() == "cpu")
        started = time.monotonic()
        with state.main_process_first():
            examples = self._examples(recipe)
        set_seed(seed)
        embeddings = examples.targets.get("embedding")
        network, tokenizer = build(recipe, 0 if embeddings is None else embeddings.shape[1])
        checkpoints = self.runs / name / f"checkpoints-{seed}-{fingerprint[:12]}"
        fit(network, tokenizer, examples, recipe, seed, checkpoints)
        if state.is_main_process:
            shutil.rmtree(folder, ignore_errors=True)
            save(network, tokenizer, recipe.max_length, folder)
            run = {
                "fingerprint": fingerprint,
                "examples": len(examples),
                "seconds": round(time.monotonic() - started),
                "processes": state.num_processes,
            }
            (folder / RUN_FILE).write_text(json.dumps(run), encoding="utf-8")
        state.wait_for_everyone()
        return folder

    def _examples(self, recipe: Recipe) -> Examples:
        examples = Examples.from_table(self.datasets.pooled(recipe.train, recipe))
        cache = self.runs / "cache"
        if recipe.teachers:
            examples += Examples.from_table(self.datasets.pooled(recipe.unlabelled, recipe))
            examples = distillation.taught(examples, self._teachers(recipe), cache)
        if recipe.sentence_encoder:
            examples += distillation.invented(examples.texts, recipe.base, recipe.invented_sentences)
            examples = distillation.embedded(examples, recipe.sentence_encoder, cache)
        return examples

    def _teachers(self, recipe: Recipe) -> list[Path]:
        folders = [self.runs / teacher for teacher in recipe.teachers]
        for folder in folders:
            if not (folder / RUN_FILE).exists():
                raise SuggestmineError(
                    f"The teacher {folder} is missing. Train the recipe {folder.parent.name} first."
                )
        return folders

    def _fingerprint(self, recipe: Recipe) -> str:
        learned = replace(recipe, description="", seeds=(), threshold=0.5, int8=False)
        # Keys left at their defaults are omitted, so that a new option keeps old runs valid.
        defaults = asdict(Recipe())
        settings = {key: value for key, value in asdict(learned).items() if value != defaults[key]}
        teachers = [read_run(folder)["fingerprint"] for folder in self._teachers(recipe)]
        content = json.dumps([settings, self.datasets.hashes(recipe), teachers], sort_keys=True)
        return hashlib.sha256(content.encode()).hexdigest()


def save(network: Any, tokenizer: Any, window_length: int, folder: Path) -> None:
    network.config.window_length = tokenizer.model_max_length = window_length
    network.save_pretrained(folder)
    tokenizer.save_pretrained(folder)


def read_run(folder: Path) -> dict[str, Any]:
    return dict(json.loads((folder / RUN_FILE).read_text(encoding="utf-8")))
