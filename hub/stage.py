"""Stage every built dataset, every trained model and the Space as complete repositories, offline.

python -m hub.stage
"""

import argparse
import json
import shutil
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import suggestmine
from hub.cards import model_card
from suggestmine.errors import SuggestmineError
from suggestmine.finetune.export import restore
from suggestmine.finetune.recipe import BASELINES
from suggestmine.finetune.runs import RUN_FILE, read_run
from suggestmine.folders import runs_folder
from suggestmine.reading.content import file_hash
from suggestmine.runtime import BUNDLED
from suggestmine.runtime.loading import BUNDLED_NAMES, INT8_FILE, REPOSITORY_PREFIX

PROJECT = Path(__file__).parent.parent
_MARKER = ".staged"
_CACHES = shutil.ignore_patterns("__pycache__")


def stage(datasets: Path, runs: Path, results: Path, out: Path) -> Iterator[str]:
    """Yield a line for each repository. ``out`` is replaced only once all are staged."""
    if out.exists() and any(out.iterdir()) and not (out / _MARKER).exists():
        raise SuggestmineError(f"{out} holds other files, and staging would replace them.")
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out.parent) as scratch:
        root = Path(scratch) / "hub"
        for card in sorted(datasets.glob("*/README.md")):
            shutil.copytree(card.parent, root / "datasets" / (REPOSITORY_PREFIX + card.parent.name))
            yield f"dataset {card.parent.name}"
        for path in sorted(results.glob("*.json")):
            folder = root / "models" / (REPOSITORY_PREFIX + path.stem)
            scored = json.loads(path.read_text(encoding="utf-8"))
            yield f"model {path.stem}{_stage_model(path.stem, scored, datasets, runs, folder)}"
        _stage_space(root / "spaces" / "suggestmine")
        yield "space suggestmine"
        (root / _MARKER).touch()
        shutil.rmtree(out, ignore_errors=True)
        root.rename(out)


def _stage_model(
    name: str, results: dict[str, Any], datasets: Path, runs: Path, folder: Path
) -> str:
    first = results["runs"][0]
    run = runs / name / f"seed-{first['seed']}"
    if results["recipe"]["architecture"] in BASELINES:
        return ": left out, because a baseline has no saved model."
    if results["recipe"].get("members"):
        return ": left out, because an ensemble has no saved model."
    if name in BUNDLED_NAMES:
        bundled = BUNDLED.with_name(name)
        if first["int8_sha256"] != file_hash(bundled / INT8_FILE):
            return ": left out, because the bundled file is not the one that its results describe."
        # The bundled file is what was scored, so both published forms come from it.
        shutil.copytree(bundled, folder)
        restore(bundled)[0].save_pretrained(folder)
    elif not (run / RUN_FILE).exists():
        return f": left out, because {run} is not there. Train the recipe to publish it."
    elif read_run(run)["fingerprint"] != first["fingerprint"]:
        return f": left out, because {run} is not the run that its results file describes."
    else:
        shutil.copytree(run, folder, ignore=shutil.ignore_patterns(RUN_FILE, "__pycache__"))
    config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
    (folder / "README.md").write_text(model_card(name, results, datasets, config), encoding="utf-8")
    return ""


def _stage_space(folder: Path) -> None:
    shutil.copytree(PROJECT / "space", folder, ignore=_CACHES)
    shutil.copy(PROJECT / "LICENSE", folder)
    # The Hub installs requirements before it copies a Space's files, so a wheel would not be found.
    shutil.copytree(Path(suggestmine.__file__).parent, folder / "suggestmine", ignore=_CACHES)
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    requirements = [
        *project["dependencies"],
        *(line for line in extras["space"] if not line.startswith("suggestmine")),
        *extras["scenarios"],
        *(line for line in extras["train"] if line.startswith("transformers")),
        *(PROJECT / "constraints.txt").read_text(encoding="utf-8").split(),
    ]
    (folder / "requirements.txt").write_text("\n".join(requirements) + "\n", encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--datasets", type=Path, default=Path("build/datasets"))
    parser.add_argument("--runs", type=Path, default=runs_folder())
    parser.add_argument("--results", type=Path, default=PROJECT / "training" / "results")
    parser.add_argument("--out", type=Path, default=Path("build/hub"))
    options = parser.parse_args()
    try:
        for line in stage(options.datasets, options.runs, options.results, options.out):
            print(line)
    except SuggestmineError as error:
        raise SystemExit(str(error)) from error
