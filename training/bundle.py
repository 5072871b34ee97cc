"""Put an exported run into the package, under the name of its recipe.

python -m training.bundle build/runs/default/seed-1
"""

import argparse
import shutil
from pathlib import Path

from suggestmine.finetune.export import RUNTIME_FILES
from suggestmine.runtime.loading import BUNDLED, BUNDLED_NAMES

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("run", type=Path)
    run = parser.parse_args().run
    if missing := [name for name in RUNTIME_FILES if not (run / name).is_file()]:
        raise SystemExit(f"{run} has no {missing[0]}. Train a recipe that sets int8: true.")
    folder = BUNDLED.with_name(run.resolve().parent.name)
    if folder.name not in BUNDLED_NAMES:
        raise SystemExit(f"Only these recipes are bundled: {', '.join(BUNDLED_NAMES)}.")
    folder.mkdir(parents=True, exist_ok=True)
    for name in RUNTIME_FILES:
        shutil.copyfile(run / name, folder / name)
