"""Train a recipe's runs, one a seed, into run folders."""

import hashlib
import json
import shutil
import time
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from accelerate import PartialState

from suggestmine.errors import SuggestmineError
from suggestmine.finetune import distillation, hardware
from suggestmine.finetune.architectures import build
from suggestmine.finetune.cache import cached
from suggestmine.finetune.contrasts import contrasts
from suggestmine.finetune.data import Datasets
from suggestmine.finetune.ensemble import Ensemble
from suggestmine.finetune.frozen import remember_features
from suggestmine.finetune.learning import Pair, learn
from suggestmine.finetune.masking import masked_base
from suggestmine.finetune.methods import follow_method
from suggestmine.finetune.recipe import Recipe
from suggestmine.finetune.targets import Examples
from suggestmine.finetune.trainer import Checkpoints
from suggestmine.labels import SENTIMENTS, TAGS
from suggestmine.models import PoolingModel
from suggestmine.reading.content import file_hash
from suggestmine.runtime import Model, load_model
from suggestmine.runtime.model import Array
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
            first_scores = self._scores(recipe.first_ranking, unlabelled)
        size = examples.targets["embedding"].shape[1] if recipe.sentence_encoder else 0
        if recipe.masked_text:
            texts = self.datasets.unscored(recipe.masked_text, recipe)["text"].tolist()
            base = masked_base(recipe, texts, self.runs / "cache", self.checkpoint_seconds)
            recipe = replace(recipe, base=base)

        def start() -> Pair:
            if recipe.start_from:
                heads = {"heads": list(recipe.heads)} if recipe.architecture == "multihead" else {}
                return load_network(self.folder(recipe.start_from), **heads)
            with state.main_process_first():
                return build(recipe, examples.texts + unlabelled, size, self.runs / "cache")

        def train(examples: Examples, seed: int) -> Pair:
            return learn(start, examples, recipe, seed, checkpoints)

        pair, facts = follow_method(
            recipe,
            train,
            examples,
            seed,
            unlabelled=unlabelled,
            first_scores=first_scores,
            validation=list(map(self.datasets.read, recipe.validation)),
        )
        run = {"fingerprint": fingerprint, "examples": len(examples), **facts}
        if state.is_main_process:
            shutil.rmtree(folder, ignore_errors=True)
            for part in pair:
                part.save_pretrained(folder)
            run |= {"seconds": round(time.monotonic() - started), "processes": state.num_processes}
            (folder / RUN_FILE).write_text(json.dumps(run), encoding="utf-8")
        state.wait_for_everyone()
        return folder

    def ensemble(self, names: tuple[str, ...]) -> Ensemble:
        members = [load_run(self.folder(name)) for name in names]
        for name, member in zip(names, members, strict=True):
            if member.labels in (SENTIMENTS, TAGS):
                raise SuggestmineError(f"The run {name} gives no yes-or-no score to average.")
        return Ensemble(members)

    def _scores(self, names: tuple[str, ...], texts: list[str]) -> Array | None:
        if not names:
            return None
        key = [[file_hash(self.folder(name) / "model.safetensors") for name in names], texts]
        return cached(
            self.runs / "cache", key, lambda: {"scores": self.ensemble(names).run(texts).scores}
        )["scores"]

    def _examples(self, recipe: Recipe) -> Examples:
        labelled = self.datasets.pooled(recipe.train, recipe)
        if recipe.contrasts:
            labelled = pd.concat([labelled, contrasts(labelled, recipe.contrasts)])
        tables = [labelled]
        for split in (recipe.invented_from or [""]) if recipe.invented_sentences else []:
            source = self.datasets.unscored((split,), recipe) if split else labelled
            count = recipe.invented_sentences // max(1, len(recipe.invented_from))
            invented = distillation.invented(source["text"].tolist(), recipe.base, count)
            tables.append(pd.DataFrame({"text": invented, "split": split}))
        if recipe.teachers:
            tables.append(self.datasets.unscored(recipe.unlabelled, recipe))
        table = pd.concat(tables, ignore_index=True)
        table["labelled"] = table.index < len(labelled)
        # One split at a time, so that recipes which share a split share the cached answers.
        parts = [
            self._split_examples(recipe, split, rows, is_labelled)
            for (split, is_labelled), rows in table.groupby(["split", "labelled"], sort=False)
        ]
        return sum(parts[1:], parts[0])

    def _split_examples(
        self, recipe: Recipe, split: str, table: pd.DataFrame, labelled: bool
    ) -> Examples:
        examples, cache, dataset = (
            Examples.from_table(table),
            self.runs / "cache",
            split.partition("/")[0],
        )
        specialist = recipe.specialists.get(dataset)
        if not specialist and not labelled:
            specialist = None
        if teachers := recipe.teachers if specialist is None else specialist.split():
            examples = distillation.taught(examples, list(map(self.folder, teachers)), cache)
        if recipe.sentence_encoder:
            tickets = table["ticket"].fillna("").tolist() if "ticket" in table else []
            examples = distillation.embedded(examples, tickets, recipe.sentence_encoder, cache)
        examples = examples.weighted(
            np.full(len(examples), recipe.suggestion_weights.get(dataset, 1))
        )
        share = 1 if labelled else recipe.unlabelled_share
        return examples.take(np.flatnonzero(np.random.default_rng(0).random(len(examples)) < share))

    def folder(self, name: str) -> Path:
        folder = self.runs / name
        if not (folder / RUN_FILE).exists():
            raise SuggestmineError(
                f"The run {folder} is missing. Train the recipe {folder.parent.name} first."
            )
        return folder

    def _fingerprint(self, recipe: Recipe) -> str:
        learned = replace(
            recipe,
            description="",
            track="open",
            seeds=(),
            test=(),
            # Only the members of tri-training use a threshold while they learn.
            threshold=recipe.threshold if recipe.tri_training_rounds else 0.5,
            prior_from="",
            exit_below=0,
            int8=False,
        )
        # Keys left at their defaults are omitted, so that a new option keeps old runs valid.
        defaults = asdict(Recipe())
        settings = {key: value for key, value in asdict(learned).items() if value != defaults[key]}
        runs = (*recipe.teachers, *recipe.specialists.values(), *recipe.first_ranking)
        teachers = [
            read_run(self.folder(name))["fingerprint"]
            for name in (*runs, recipe.start_from)
            if name
        ]
        # Test sets matter only through the sentences that they remove from training.
        texts = [
            self.datasets.pooled(names, recipe)["text"].tolist()
            for names in (recipe.train, recipe.unlabelled + recipe.masked_text)
        ]
        content = json.dumps(
            [settings, self.datasets.hashes(learned), texts, teachers], sort_keys=True
        )
        return hashlib.sha256(content.encode()).hexdigest()


def load_run(folder: Path, *, int8: bool = False) -> Model:
    """The run as it is scored: its int8 file, or its weights at the precision of training."""
    if int8:
        return load_model(folder)
    network, tokenizer = load_network(folder)
    network.to(hardware.device())
    on_words = hasattr(network, "embed_tokens")
    if isinstance(network, PoolingModel) and not on_words:
        remember_features(network)
    return wrap(network, tokenizer, bf16=not on_words and hardware.precision() == "bf16")


def read_run(folder: Path) -> dict[str, Any]:
    return dict(json.loads((folder / RUN_FILE).read_text(encoding="utf-8")))
