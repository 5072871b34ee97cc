"""A model's card, written from its results file and its datasets' cards."""

from pathlib import Path
from typing import Any

from huggingface_hub import DatasetCard, EvalResult, ModelCardData

from hub.usage import WIDGET, task_of, usage
from suggestmine.errors import SuggestmineError
from suggestmine.runtime.loading import REPOSITORY_PREFIX

NAMESPACE = "your-namespace"
"""Stands in the staged cards for the namespace that publishing fills in."""


def repository(name: str) -> str:
    return f"{NAMESPACE}/{REPOSITORY_PREFIX}{name}"


def model_card(name: str, results: dict[str, Any], datasets: Path, config: dict[str, Any]) -> str:
    """The figures are those of the first run, which is the one that is published."""
    recipe, run = results["recipe"], results["runs"][0]
    splits = recipe["train"] + recipe["unlabelled"] + recipe.get("masked_text", [])
    sources = {
        each: _dataset_facts(datasets, each) for each in dict.fromkeys(map(_dataset, splits))
    }
    # A teacher may pass on the labels of any set.
    labelled = set(map(_dataset, splits if recipe["teachers"] else recipe["train"]))
    licences = {facts["license"] for facts in sources.values()}
    chinese, task = recipe.get("labels") == "scenario", task_of(recipe)
    header = ModelCardData(
        model_name=REPOSITORY_PREFIX + name,
        language=["zh" if chinese else "en"],
        license=_licence(licences),
        library_name="transformers",
        pipeline_tag=task,
        base_model=recipe["base"] or None,
        datasets=list(map(repository, sources)),
        tags=["suggestmine", "suggestion-mining"],
        widget=[{"text": text} for text in WIDGET[chinese]],
        eval_results=[
            EvalResult(
                task_type=task,
                dataset_type=repository(_dataset(test)),
                dataset_name=test,
                dataset_config=test.partition("/")[0].partition("_")[2] or "default",
                dataset_split=test.partition("/")[2],
                metric_type=metric,
                metric_value=float(value),
            )
            for test, scores in run["scores"].items()
            for metric, value in scores.items()
        ],
    )
    unlicensed = (
        " Some of the training text comes from sources that state no licence."
        if "unknown" in licences
        else ""
    )
    credits = "\n".join(
        f"- {facts['pretty_name']} (licence: {facts['license']}), "
        + (
            f"labelled by {facts['labelled_by']}."
            if dataset in labelled
            else "used without labels."
        )
        for dataset, facts in sources.items()
    )
    return f"""---
{header.to_yaml()}
---

# {REPOSITORY_PREFIX}{name}

{recipe["description"]}

Labels: {", ".join(f"`{label}`" for label in config["id2label"].values())}.

## Use

{usage(repository(name), recipe, run, config)}

## Results

Seed {run["seed"]} of the recipe `{name}`, track `{recipe["track"]}`{", scored as int8" if recipe["int8"] else ""}.
Intervals are 95% bootstrap intervals over the test rows. `unseen` leaves out rows that also occur in
the training split.{_prior_notice(recipe, run)}

| Test set | Labelled by | Measure | Score | Interval |
|---|---|---|---|---|
{_result_rows(run, datasets)}

## Data and licence

{credits}

The weights take their licence from this data: `{_licence(licences)}`.{unlicensed}

## Limits

- It reads {"Chinese" if chinese else "English"}, one sentence at a time. It misses what only other sentences show.
- Scores hold for text like the test sets. {_domain_limit(labelled, recipe["validation"])}
- A small test set moves by points on a few errors: compare intervals, not single figures.
{_known_errors(name)}"""


def _prior_notice(recipe: dict[str, Any], run: dict[str, Any]) -> str:
    if "prior" not in run:
        return ""
    return (
        f" The threshold suits {run['prior']:.0%} suggestions, a share that was estimated from the "
        f"unlabelled text of `{recipe['prior_from']}`."
    )


def _known_errors(name: str) -> str:
    """The default model's card repeats the errors that its page lists."""
    if name != "default":
        return ""
    page = Path(__file__).parent.parent / "docs" / "model.md"
    return "\n" + "".join(page.read_text(encoding="utf-8").partition("## Known errors")[1:])


def _dataset(split_name: str) -> str:
    return split_name.partition("/")[0].partition("_")[0]


def _dataset_facts(datasets: Path, name: str) -> dict[str, Any]:
    path = datasets / name / "README.md"
    if not path.is_file():
        raise SuggestmineError(f"{path} is missing. Build it: python -m datasets_scripts.{name}")
    return dict(DatasetCard.load(path).data.to_dict())


def _licence(licences: set[str]) -> str:
    """The strictest of the data's licences."""
    for marker in ("-nc", "unknown", "-sa", "cc-by"):
        for licence in sorted(licences):
            if marker in licence:
                return licence
    return "apache-2.0"


def _domain_limit(labelled: set[str], validation: list[str]) -> str:
    if labelled == {"task9"} and validation == ["task9_b/validation"]:
        return "It was tuned on hotel sentences of which half are suggestions, so it flags too many in real reviews."
    if labelled == {"task9"}:
        return "It learned from a software forum, and finds far fewer suggestions in reviews."
    if "task9" not in labelled:
        return "It has seen only the data above, and does worse on other products."
    return "Sarcasm, implied requests and advice that could be meant for either side cause errors."


def _result_rows(run: dict[str, Any], datasets: Path) -> str:
    rows = []
    for test, scores in run["scores"].items():
        labelled_by = _dataset_facts(datasets, _dataset(test))["labelled_by"]
        for metric, value in scores.items():
            bounds = run["intervals"][test].get(metric, [])
            interval = " to ".join(f"{bound:.3f}" for bound in bounds)
            rows.append(f"| {test} | {labelled_by} | {metric} | {value:.3f} | {interval} |")
            labelled_by = ""
    return "\n".join(rows)
