"""Score runs and write the results file that docs and cards are generated from."""

import json
import subprocess
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from sklearn.metrics import confusion_matrix

from suggestmine.errors import SuggestmineError
from suggestmine.finetune import hardware
from suggestmine.finetune.data import Datasets
from suggestmine.finetune.metrics import score, score_intervals, suggestion_labels
from suggestmine.finetune.recipe import Recipe
from suggestmine.finetune.thresholds import best_threshold, chances_in_target
from suggestmine.runtime import Outputs


class System(Protocol):
    """A model or a baseline, as far as scoring needs it."""

    @property
    def threshold(self) -> float: ...

    def run(self, texts: Sequence[str], *, tag: bool = False) -> Outputs: ...


def choose_threshold(system: System, recipe: Recipe, datasets: Datasets) -> dict[str, float]:
    """The ``threshold``, and the ``prior`` if one was estimated for it."""
    if recipe.threshold != "validation":
        return {"threshold": recipe.threshold}
    sets = [
        (system.run(table["text"].tolist()).scores, suggestion_labels(table))
        for table in map(datasets.read, recipe.validation)
    ]
    if not recipe.prior_from:
        return {"threshold": best_threshold(sets)}
    target = system.run(datasets.read(recipe.prior_from)["text"].tolist()).scores
    scores, labels = map(np.concatenate, zip(*sets, strict=True))
    chances = chances_in_target(scores, labels, target)
    return {"threshold": best_threshold([(target, chances)]), "prior": round(chances.mean(), 4)}


def store_settings(folder: Path, **settings: float) -> None:
    path = folder / "config.json"
    config = json.loads(path.read_text(encoding="utf-8")) | settings
    path.write_text(json.dumps(config, indent=2) + "\n", encoding="utf-8")


def score_sets(system: System, names: tuple[str, ...], datasets: Datasets) -> dict[str, Any]:
    scores, intervals, predictions, confusion = {}, {}, {}, {}
    for name in names:
        table = datasets.read(name)
        outputs = system.run(table["text"].tolist(), tag="aspects" in table or "scenarios" in table)
        scores[name], predictions[name] = score(table, outputs, system.threshold)
        intervals[name] = score_intervals(table, outputs, system.threshold)
        if "macro_f1" in scores[name]:
            matrix = confusion_matrix(table["sentiment"], predictions[name], labels=[0, 1, 2])
            confusion[name] = matrix.tolist()
    found = {"scores": scores, "intervals": intervals, "predictions": predictions}
    return found | ({"confusion": confusion} if confusion else {})


def write_results(
    path: Path, recipe: Recipe, datasets: Datasets, run: dict[str, Any], due: Sequence[int]
) -> None:
    """Add ``run`` to the file. Other seeds stay if they were trained and scored in the same way.

    An outdated seed is dropped only if it is ``due`` to run again.
    """
    data, by_seed = datasets.hashes(recipe), {}
    if path.exists():
        before = json.loads(path.read_text(encoding="utf-8"))
        if before["data"] == data and not changed_keys(before["recipe"], recipe):
            by_seed = {
                old["seed"]: old
                for old in before["runs"]
                if old.get("fingerprint") == run.get("fingerprint")
            }
        scored = {old["seed"] for old in before["runs"]} & set(recipe.seeds)
        if lost := scored - {*by_seed, *due}:
            raise SuggestmineError(
                f"Seed {min(lost)} in {path} is from another recipe or other data. Run every seed."
            )
    by_seed[run["seed"]] = run
    runs = [by_seed[seed] for seed in recipe.seeds if seed in by_seed]
    results = {
        "recipe": asdict(recipe),
        "commit": _commit(),
        "data": data,
        "hardware": hardware.describe(),
        "seconds": sum(each["seconds"] for each in runs),
        "runs": runs,
    }
    text = _readable(results)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text + "\n", encoding="utf-8")


def changed_keys(scored: dict[str, Any], recipe: Recipe) -> set[str]:
    """The keys that bear on a score and differ from the ``scored`` recipe of a results file."""
    now, defaults = json.loads(json.dumps([asdict(recipe), asdict(Recipe())]))
    changed = {key for key, value in (defaults | scored).items() if now.get(key) != value}
    return changed - {"description", "seeds"}


def _readable(value: Any, indent: str = "") -> str:
    """JSON with each list but the runs on one line, which keeps the file short enough to review."""
    inner = indent + " "
    if isinstance(value, dict) and value:
        lines = [f"{inner}{json.dumps(key)}: {_readable(v, inner)}" for key, v in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and len(indent) == 1:
        return "[" + ", ".join(_readable(run, inner) for run in value) + "]"
    return json.dumps(value, separators=(",", ":"))


def _commit() -> str | None:
    try:
        command = ["git", "rev-parse", "HEAD"]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
    except (OSError, subprocess.CalledProcessError):
        return None
