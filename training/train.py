"""Train a recipe, score it, and write its results file.

accelerate launch training/train.py training/recipes/default.yaml
"""

import argparse
import json
from dataclasses import replace
from pathlib import Path

from accelerate import PartialState

from suggestmine.errors import SuggestmineError
from suggestmine.finetune import hardware
from suggestmine.finetune.data import Datasets
from suggestmine.finetune.export import export
from suggestmine.finetune.recipe import load_recipe
from suggestmine.finetune.results import (
    choose_threshold,
    score_sets,
    store_threshold,
    write_results,
)
from suggestmine.finetune.runs import Workshop, load_run, read_run
from suggestmine.folders import runs_folder
from suggestmine.reading.content import file_hash
from suggestmine.runtime.loading import INT8_FILE, SCORES_FILE


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("recipe", type=Path)
    parser.add_argument("--datasets", type=Path, default=Path("build/datasets"))
    parser.add_argument("--runs", type=Path, default=runs_folder())
    parser.add_argument("--results", type=Path, default=Path(__file__).with_name("results"))
    parser.add_argument(
        "--validate-only", action="store_true", help="score no test set and write no results file"
    )
    parser.add_argument("--checkpoint-seconds", type=float, default=Workshop.checkpoint_seconds)
    options = parser.parse_args(arguments)

    hardware.tune_process()
    recipe = load_recipe(options.recipe)
    name = options.recipe.stem
    datasets = Datasets(options.datasets)
    workshop = Workshop(datasets, options.runs, options.checkpoint_seconds)
    state = PartialState(cpu=hardware.device() == "cpu")
    runs = []
    for seed in recipe.seeds:
        folder = workshop.train(name, recipe, seed)
        if not state.is_main_process:
            continue
        if recipe.int8:
            export(folder, datasets.pooled(recipe.train, recipe)["text"].tolist())
        model = load_run(folder, recipe)
        model = replace(model, threshold=choose_threshold(model, recipe, datasets))
        store_threshold(folder, model.threshold)
        run = {"seed": seed, **read_run(folder), "threshold": model.threshold}
        if recipe.int8:
            run["int8_sha256"] = file_hash(folder / INT8_FILE)
        run["validation"] = score_sets(model, recipe.validation, datasets)["scores"]
        if not options.validate_only:
            runs.append(run | score_sets(model, recipe.test, datasets))
            write_results(options.results / f"{name}.json", recipe, datasets, runs)
            run["scores"] = runs[-1]["scores"]
            (folder / SCORES_FILE).write_text(
                json.dumps(run["scores"], indent=1) + "\n", encoding="utf-8"
            )
        print(f"{folder}: {json.dumps(run)}", flush=True)


if __name__ == "__main__":
    try:
        main()
    except SuggestmineError as error:
        raise SystemExit(str(error)) from error
