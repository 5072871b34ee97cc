"""Score runs and write the results file that docs and cards are generated from."""

import json
import subprocess
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, Protocol

from sklearn.metrics import confusion_matrix

from suggestmine.finetune import hardware
from suggestmine.finetune.data import Datasets
from suggestmine.finetune.metrics import best_threshold, score, score_intervals, suggestion_labels
from suggestmine.finetune.recipe import Recipe
from suggestmine.runtime import Model, Outputs


class System(Protocol):
    """A model or a baseline, as far as scoring needs it."""

    @property
    def threshold(self) -> float: ...

    def run(self, texts: Sequence[str], *, tag: bool = False) -> Outputs: ...


def choose_threshold(model: Model, recipe: Recipe, datasets: Datasets) -> float:
    if recipe.threshold != "validation":
        return recipe.threshold
    tables = map(datasets.read, recipe.validation)
    return best_threshold(
        [(model.run(table["text"].tolist()).scores, suggestion_labels(table)) for table in tables]
    )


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
    path: Path, recipe: Recipe, datasets: Datasets, runs: list[dict[str, Any]]
) -> None:
    results = {
        "recipe": asdict(recipe),
        "commit": _commit(),
        "data": datasets.hashes(recipe),
        "hardware": hardware.describe(),
        "seconds": sum(run["seconds"] for run in runs),
        "runs": runs,
    }
    text = _readable(results)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text + "\n", encoding="utf-8")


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
