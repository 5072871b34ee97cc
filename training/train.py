"""Train a recipe, score it, and write its results file.

accelerate launch training/train.py training/recipes/default.yaml
"""

import argparse
import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

# `accelerate launch` runs this as a script, which cannot import its siblings without this.
sys.path.insert(0, str(Path(__file__).parent.parent))

from suggestmine.errors import SuggestmineError
from suggestmine.finetune import hardware
from suggestmine.finetune.data import Datasets
from suggestmine.finetune.own_files import needed_by
from suggestmine.finetune.recipe import Recipe, load_recipe
from suggestmine.finetune.results import write_results
from suggestmine.finetune.runs import Workshop
from suggestmine.folders import runs_folder
from suggestmine.runtime.loading import SCORES_FILE
from training.systems import best_of_grid, train


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("recipe", type=Path)
    parser.add_argument("--datasets", type=Path, default=Path("build/datasets"))
    parser.add_argument("--runs", type=Path, default=runs_folder())
    parser.add_argument("--results", type=Path, help="default: training/results")
    parser.add_argument("--file", type=Path, help="your own data, in place of the recipe's")
    parser.add_argument(
        "--validate-only", action="store_true", help="score no test set and write no results file"
    )
    parser.add_argument("--seeds", type=int, nargs="+", help="only these of the recipe's seeds")
    parser.add_argument("--checkpoint-seconds", type=float, default=Workshop.checkpoint_seconds)
    options = parser.parse_args(arguments)

    hardware.tune_process()
    recipe = load_recipe(options.recipe)
    name, results = options.recipe.stem, options.results or Path(__file__).with_name("results")
    if options.file:
        recipe = replace(recipe, seeds=tuple(options.seeds or recipe.seeds[:1]))
        recipe, name = _on_file(recipe, options.file), f"{name}-{options.file.stem}"
        results = options.results or options.runs / name
    if unknown := set(options.seeds or ()) - set(recipe.seeds):
        raise SuggestmineError(
            f"--seeds: add {min(unknown)} to the seeds of {options.recipe} first."
        )
    datasets = Datasets(options.datasets, needed_by(recipe))
    workshop = Workshop(datasets, options.runs, options.checkpoint_seconds)
    chosen = best_of_grid(workshop, name, recipe, recipe.seeds[0]) if recipe.grid else recipe
    settings = {key: getattr(chosen, key, chosen.config.get(key)) for key in recipe.grid}
    seeds = options.seeds or recipe.seeds
    for seed in seeds:
        if not (trained := train(workshop, name, chosen, seed)):
            continue
        run = {"seed": seed, **trained.facts, **({"chosen": settings} if settings else {})}
        run["validation"] = trained.score(recipe.validation)["scores"]
        if not options.validate_only:
            scored = trained.score(recipe.test)
            write_results(results / f"{name}.json", recipe, datasets, run | scored, seeds)
            run["scores"] = scored["scores"]
            if trained.folder:
                scores = json.dumps(run["scores"], indent=1) + "\n"
                (trained.folder / SCORES_FILE).write_text(scores, encoding="utf-8")
        print(f"{trained.folder or name}: {json.dumps(run)}", flush=True)


def _on_file(recipe: Recipe, path: Path) -> Recipe:
    """The recipe's architecture and settings, with none of its data and none of our runs."""
    if not path.is_file():
        raise SuggestmineError(f"There is no file {path}.")
    if recipe.members:
        raise SuggestmineError("An ensemble trains nothing. Use --file with a member's recipe.")
    parts = {"train": ":80%", "validation": "80%:90%", "test": "90%:"}
    splits: dict[str, Any] = {key: (f"{path}[{part}]",) for key, part in parts.items()}
    unused = (
        *("unlabelled", "teachers", "specialists", "start_from", "invented_sentences", "contrasts"),
        *("tri_training_rounds", "self_training_rounds", "first_ranking"),
        *("masked_text", "prior_from"),
    )
    cleared = {key: getattr(Recipe(), key) for key in unused}
    return replace(recipe, **splits, **cleared)


if __name__ == "__main__":
    try:
        main()
    except SuggestmineError as error:
        raise SystemExit(str(error)) from error
