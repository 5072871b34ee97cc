"""Scores of aspects, opinions, triplets and scenarios. A span has to match exactly."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from suggestmine.finetune.targets import Examples
from suggestmine.finetune.term_targets import Marks, marks_of, opinions_of
from suggestmine.labels import SENTIMENTS
from suggestmine.runtime.model import Array
from suggestmine.runtime.terms import Terms


def _place(term: dict[str, Any]) -> tuple[int, int]:
    return int(term["start"]), int(term["end"])


_ITEMS: dict[str, Callable[[Marks], set[Any]]] = {
    "aspect": lambda marks: set(map(_place, marks["aspects"])),
    "opinion": lambda marks: set(map(_place, opinions_of(marks))),
    "triplet": lambda marks: {
        (*_place(aspect), *_place(opinion), aspect["sentiment"])
        for aspect in marks["aspects"]
        for opinion in aspect["opinions"]
    },
    "scenario": lambda marks: set(map(_place, marks["scenarios"])),
}


def span_counts(table: pd.DataFrame, terms: list[Terms]) -> dict[str, Array]:
    """For each score that the table has labels for, each row's right, found and true items."""
    true, found = Examples.from_table(table).marks, list(map(marks_of, terms))
    names = ["scenario"] if "scenarios" in table else []
    if "aspects" in table:
        names += ["aspect", "opinion"] if "opinions" in table else ["aspect", "opinion", "triplet"]
    counts = {}
    for name in names:
        pairs = zip(map(_ITEMS[name], found), map(_ITEMS[name], true), strict=True)
        counts[f"{name}_f1"] = np.array([(len(f & t), len(f), len(t)) for f, t in pairs])
    return {name: rows for name, rows in counts.items() if rows[:, 2].any()}


def polarity_accuracy(table: pd.DataFrame, terms: list[Terms]) -> dict[str, float]:
    """Over the aspects that were found with their exact span."""
    agreed = [
        aspect.sentiment == true["sentiment"]
        for aspects, found in zip(table.get("aspects", []), terms, strict=False)
        for true in aspects
        for aspect in found.aspects
        if (aspect.start, aspect.end) == _place(true)
        and aspect.sentiment
        and true["sentiment"] in SENTIMENTS
    ]
    return {"polarity_accuracy": float(np.mean(agreed))} if agreed else {}


def span_predictions(terms: Terms) -> dict[str, Any]:
    marks = marks_of(terms)
    spans = {
        "aspects": [
            [*_place(aspect), aspect["sentiment"], list(map(_place, aspect["opinions"]))]
            for aspect in marks["aspects"]
        ],
        "opinions": list(map(_place, opinions_of(marks))),
        "scenarios": list(map(_place, marks["scenarios"])),
    }
    return {name: found for name, found in spans.items() if found}
