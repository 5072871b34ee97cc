"""Test whether two results differ, on each test set that both have.

python -m training.compare training/results/gru-small.json training/results/lstm-small.json
"""

import argparse
import json
from pathlib import Path

import numpy as np

from suggestmine.errors import SuggestmineError
from suggestmine.finetune.data import Datasets
from suggestmine.finetune.metrics import suggestion_labels
from suggestmine.finetune.significance import mcnemar, paired_bootstrap
from suggestmine.labels import SUGGESTION_KINDS


def compare(first: Path, second: Path, datasets: Datasets) -> list[str]:
    results = [json.loads(path.read_text(encoding="utf-8"))["runs"] for path in (first, second)]
    shared = [name for name in results[0][0]["predictions"] if name in results[1][0]["predictions"]]
    shared = [name for name in shared if "f1" in results[0][0]["scores"][name]]
    if not shared:
        raise SuggestmineError(f"{first} and {second} have no yes-or-no test set in common.")
    lines = []
    for name in shared:
        true = suggestion_labels(datasets.read(name))
        systems = []
        for runs in results:
            predicted = np.array([run["predictions"][name] for run in runs])
            are_kinds = "kind_accuracy" in runs[0]["scores"][name]
            systems.append(
                (predicted < len(SUGGESTION_KINDS) if are_kinds else predicted).astype(int)
            )
        difference, (low, high), p_bootstrap = paired_bootstrap(systems[0], systems[1], true)
        votes = [(2 * runs.sum(axis=0) >= len(runs)).astype(int) for runs in systems]
        only_first, only_second, p_mcnemar = mcnemar(votes[0], votes[1], true)
        lines += [
            f"{name}: {first.stem} minus {second.stem}",
            f"  paired bootstrap, mean F1 of the runs: {100 * difference:+.1f} "
            f"(95% interval {100 * low:+.1f} to {100 * high:+.1f}), p = {p_bootstrap:.2g}",
            f"  McNemar, majority vote of the runs: {only_first} rows right only in the first, "
            f"{only_second} only in the second, p = {p_mcnemar:.2g}",
        ]
    return lines


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("first", type=Path)
    parser.add_argument("second", type=Path)
    parser.add_argument("--datasets", type=Path, default=Path("build/datasets"))
    options = parser.parse_args()
    try:
        print(*compare(options.first, options.second, Datasets(options.datasets)), sep="\n")
    except (SuggestmineError, OSError) as error:
        raise SystemExit(str(error)) from error
