"""Write docs/results.md from the results files.

python -m training.tables
"""

import json
from pathlib import Path
from statistics import fmean
from typing import Any

import yaml

from suggestmine.finetune.significance import seed_interval

HERE = Path(__file__).parent
PAGE = HERE.parent / "docs" / "results.md"
Results = dict[str, dict[str, Any]]

_INTRODUCTION = """# Results

`python -m training.tables` writes this page from `training/results/`. Figures are percentages.
"a ± b" is a mean over seeds with its 95% interval. "a (b to c)" is one run, with a 95% bootstrap
interval over the test rows. *Unseen* leaves out test rows whose text is also in the training split.
[Training](training.md) explains the tracks and the commands.
"""
# Each table: its title, a remark, and its columns as heading -> (test set, score).
_TABLES = [
    (
        "SemEval-2019 Task 9",
        "F1 on suggestions. The task's winners scored 78.1 on A and 85.8 on B, on `task-rules`.",
        {
            "A": ("task9_a/test", "f1"),
            "A, unseen": ("task9_a/test", "f1_unseen"),
            "B": ("task9_b/test", "f1"),
        },
    ),
    (
        "The 70/30 split",
        "Task 9 train and A trial, merged and split at random.",
        {
            "Accuracy": ("task9_paper/test", "accuracy"),
            "Accuracy, unseen": ("task9_paper/test", "accuracy_unseen"),
            "F1": ("task9_paper/test", "f1"),
        },
    ),
    (
        "Real reviews at their natural rates",
        "Products that training never saw. The labels are model-made, so these measure agreement "
        "with the labelling model.",
        {
            "Request precision": ("reviews/test", "request_precision"),
            "Request recall": ("reviews/test", "request_recall"),
            "Problem F1": ("reviews/test", "problem_f1"),
            "Tip F1": ("reviews/test", "tip_f1"),
            "Sentiment accuracy": ("reviews/test", "sentiment_accuracy"),
            "Calibration error": ("reviews/test", "calibration_error"),
        },
    ),
]


def page() -> str:
    results = {
        path.stem: json.loads(path.read_text(encoding="utf-8"))
        for path in sorted((HERE / "results").glob("*.json"), key=lambda path: path.stem)
    }
    published = yaml.safe_load((HERE / "published.yaml").read_text(encoding="utf-8"))
    sections = [
        f"## {title}\n\n{remark}\n\n{_table(results, columns, published)}\n"
        for title, remark, columns in _TABLES
    ]
    recipes = sorted(path.stem for path in (HERE / "recipes").glob("*.yaml"))
    if waiting := ", ".join(f"`{name}`" for name in recipes if name not in results):
        sections.append(f"## Not scored\n\nThese recipes have no results file: {waiting}.\n")
    return "\n".join([_INTRODUCTION, *sections])


def _table(results: Results, columns: dict[str, tuple[str, str]], published: Results) -> str:
    rows = [["Recipe", "Track", "Runs", *columns], ["---"] * (3 + len(columns))]
    for name, result in results.items():
        cells, theirs = [], dict(published.get(name, {}))
        for test, score in columns.values():
            cell = _cell(result["runs"], test, score)
            # A published figure belongs to its test set's first column.
            cells.append(f"{cell}; published {theirs.pop(test)}" if test in theirs else cell)
        if any(cells):
            rows.append([f"`{name}`", result["recipe"]["track"], str(len(result["runs"])), *cells])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _cell(runs: list[dict[str, Any]], test: str, score: str) -> str:
    if score not in runs[0]["scores"].get(test, {}):
        return ""
    values = [100 * run["scores"][test][score] for run in runs]
    if len(values) > 1:
        return f"{fmean(values):.1f} ± {seed_interval(values):.1f}"
    bounds = " to ".join(
        f"{100 * bound:.1f}" for bound in runs[0]["intervals"][test].get(score, [])
    )
    return f"{values[0]:.1f} ({bounds})" if bounds else f"{values[0]:.1f}"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
