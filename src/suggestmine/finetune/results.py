"""Score runs and write the results file that docs and cards are generated from."""

import json
import re
import subprocess
from dataclasses import asdict
from pathlib import Path
from typing import Any

from suggestmine.finetune import hardware
from suggestmine.finetune.data import Datasets
from suggestmine.finetune.metrics import best_threshold, score, score_intervals, suggestion_labels
from suggestmine.finetune.recipe import Recipe
from suggestmine.runtime import Model


def choose_threshold(model: Model, recipe: Recipe, datasets: Datasets) -> float:
    if recipe.threshold != "validation":
        return recipe.threshold
    tables = map(datasets.read, recipe.validation)
    return best_threshold(
        [(model.run(table["text"].tolist()).scores, suggestion_labels(table)) for table in tables]
    )


def store_threshold(folder: Path, threshold: float) -> None:
    path = folder / "config.json"
    config = json.loads(path.read_text(encoding="utf-8")) | {"suggestion_threshold": threshold}
    path.write_text(json.dumps(config, indent=2) + "\n", encoding="utf-8")


def score_sets(model: Model, names: tuple[str, ...], datasets: Datasets) -> dict[str, Any]:
    scores, intervals, predictions = {}, {}, {}
    for name in names:
        table = datasets.read(name)
        outputs = model.run(table["text"].tolist())
        scores[name], predictions[name] = score(table, outputs, model.threshold)
        intervals[name] = score_intervals(table, outputs, model.threshold)
    return {"scores": scores, "intervals": intervals, "predictions": predictions}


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
    text = json.dumps(results, indent=1)
    # A list of numbers goes on one line, which keeps the file short enough to review.
    text = re.sub(r"\[[\d\s,.]+\]", lambda numbers: "".join(numbers[0].split()), text)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text + "\n", encoding="utf-8")


def _commit() -> str | None:
    try:
        command = ["git", "rev-parse", "HEAD"]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
    except (OSError, subprocess.CalledProcessError):
        return None
