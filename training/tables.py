"""Write docs/results.md from the results files.

python -m training.tables
"""

import json
from pathlib import Path
from statistics import fmean
from typing import Any

import yaml

from suggestmine.finetune.significance import seed_interval
from suggestmine.labels import SENTIMENTS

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
        "F1 on suggestions. The task's winners scored 78.1 on A and 85.8 on B, on `task-rules`. "
        "A dagger marks a threshold that suits the share of suggestions in A test, as estimated from "
        "its unlabelled text; B is scored at the same one. [Task 9](task9.md) has the methods.",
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
    (
        "Terms in real reviews",
        "F1 on exact spans, for the same held-out products and also against model-made labels.",
        {
            "Aspects": ("reviews_tagged/test", "aspect_f1"),
            "Opinions": ("reviews_tagged/test", "opinion_f1"),
            "Triplets": ("reviews_tagged/test", "triplet_f1"),
            "Scenarios": ("reviews_tagged/test", "scenario_f1"),
            "Polarity accuracy": ("reviews_tagged/test", "polarity_accuracy"),
        },
    ),
    (
        "Airline sentiment",
        "The best credible published accuracy is 86.9.",
        {"Accuracy": ("airline/test", "accuracy"), "Macro-F1": ("airline/test", "macro_f1")},
    ),
    (
        "SemEval aspects and opinions",
        "F1 on exact spans. Published RNCRF and CMLA use vectors from far larger corpora. Beside "
        "`aspects-best` are the best published figures that we found.",
        {
            f"{name}, {term}s": (f"{dataset}/test", f"{term}_f1")
            for name, dataset in (("Rest14", "rest14"), ("Lap14", "lap14"), ("Rest15", "rest15"))
            for term in ("aspect", "opinion")
        }
        | {"14res, triplets": ("triplets_14res/test", "triplet_f1")},
    ),
    (
        "Unsupervised aspects",
        "F1 on Citysearch. Coherence is the mean normalised PMI of a topic's ten top words, times 100.",
        {
            heading: ("citysearch/test", heading.lower().replace(" ", "_"))
            for heading in ("Weighted F1", "Food F1", "Staff F1", "Ambience F1", "Coherence")
        },
    ),
    (
        "Chinese usage scenarios",
        "Against model-made labels. The paper's F1 of 87.04 is on other data, so it cannot be compared.",
        {
            "F1": ("cars/test", "f1"),
            "Precision": ("cars/test", "precision"),
            "Recall": ("cars/test", "recall"),
            "Scenario spans, F1": ("cars/test", "scenario_f1"),
            "Feature spans, F1": ("cars/test", "aspect_f1"),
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
    sections.append(_confusion(results))
    recipes = sorted(path.stem for path in (HERE / "recipes").glob("*.yaml"))
    if waiting := ", ".join(f"`{name}`" for name in recipes if name not in results):
        sections.append(f"## Not scored\n\nThese recipes have no results file: {waiting}.\n")
    return "\n".join([_INTRODUCTION, *sections])


def _table(results: Results, columns: dict[str, tuple[str, str]], published: Results) -> str:
    rows = [["Recipe", "Track", "Runs", *columns], ["---"] * (3 + len(columns))]
    for name, result in results.items():
        cells = []
        for test, score in columns.values():
            cell, theirs = _cell(result["runs"], test, score), published.get(name, {}).get(test, {})
            cells.append(f"{cell}; published {theirs[score]}" if score in theirs else cell)
        if any(cells):
            label = f"`{name}`" + " †" * bool(result["recipe"].get("prior_from"))
            rows.append([label, result["recipe"]["track"], str(len(result["runs"])), *cells])
    # Tracks are Task 9's.
    tracks = any(test.startswith("task9") for test, _ in columns.values())
    return _markdown(rows if tracks else [[row[0], *row[2:]] for row in rows])


def _confusion(results: Results) -> str:
    rows = [["Recipe", "True", *(f"Said {name}" for name in SENTIMENTS)], ["---"] * 5]
    for name, result in results.items():
        matrix = result["runs"][0].get("confusion", {}).get("airline/test", [])
        for at, counts in enumerate(matrix):
            rows.append(["" if at else f"`{name}`", SENTIMENTS[at], *map(str, counts)])
    return f"## Airline confusion matrices\n\nTest tweets, in each recipe's first run.\n\n{_markdown(rows)}\n"


def _markdown(rows: list[list[str]]) -> str:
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
