"""A user's own file as a split to train and score any recipe on."""

import itertools
import json
from pathlib import Path
from typing import Any, Literal

import pandas as pd

from suggestmine.errors import SuggestmineError
from suggestmine.finetune.recipe import TOPIC_MODELS, Recipe
from suggestmine.labels import SENTIMENTS
from suggestmine.reading.columns import Choices
from suggestmine.reading.content import decode, read_bytes
from suggestmine.reading.labelled import read_labelled, some_of
from suggestmine.reading.quotes import sentences_of
from suggestmine.reading.reviews import read_reviews

Holds = Literal["suggestion", "sentiment", "terms", "text"]


def needed_by(recipe: Recipe) -> Holds:
    if recipe.architecture in TOPIC_MODELS:
        return "text"
    if recipe.architecture in ("rncrf", "cmla") or "terms" in recipe.heads:
        return "terms"
    return "sentiment" if recipe.labels == "sentiment" else "suggestion"


def read_own_file(path: Path, holds: Holds) -> pd.DataFrame:
    if holds == "text":
        reviews = read_reviews(path, Choices()).reviews
        return pd.DataFrame({"text": [quote.text for quote in sentences_of(reviews)]})
    if holds != "terms":
        return pd.DataFrame(read_labelled(path, sentiment=holds == "sentiment").rows)
    rows, faults = [], []
    for number, line in enumerate(decode(read_bytes(path), path.name).split("\n"), 1):
        try:
            rows += [_tagged(json.loads(line))] if line.strip() else []
        except json.JSONDecodeError:
            faults.append(f"row {number} is not JSON")
        except SuggestmineError as error:
            faults.append(f"row {number} has {error}")
    if faults or not rows:
        raise SuggestmineError(
            f"{path}: {some_of(faults) or 'no rows'}. Each line needs text and aspects, as "
            "`suggestmine classify` writes them."
        )
    linked = any(aspect["opinions"] for row in rows for aspect in row["aspects"])
    for row in rows:
        opinions = row.pop("opinions", []) + [
            o for each in row["aspects"] for o in each["opinions"]
        ]
        row["all_opinions" if linked else "opinions"] = opinions
    return pd.DataFrame(rows)


def _tagged(record: Any) -> dict[str, Any]:
    text = record.get("text") if isinstance(record, dict) else None
    if not isinstance(text, str) or not text.strip() or "aspects" not in record:
        raise SuggestmineError("no text, or no aspects")
    aspects = _spans(text, record["aspects"])
    for aspect in aspects:
        aspect["sentiment"] = str(aspect.get("sentiment") or "").strip().lower()
        if aspect["sentiment"] not in (*SENTIMENTS, "conflict", ""):
            raise SuggestmineError(f"the sentiment {aspect['sentiment'][:30]!r}")
        aspect["opinions"] = _spans(text, aspect.get("opinions", []))
    places = sorted({(aspect["start"], aspect["end"]) for aspect in aspects})
    if any(before[1] > after[0] for before, after in itertools.pairwise(places)):
        raise SuggestmineError("aspects that overlap")
    others = {key: _spans(text, record[key]) for key in ("opinions", "scenarios") if key in record}
    return {"text": text, "aspects": aspects, **others}


def _spans(text: str, spans: Any) -> list[dict[str, Any]]:
    if not isinstance(spans, list) or not all(isinstance(span, dict) for span in spans):
        raise SuggestmineError(f"{spans!r:.40} where a list of spans belongs")
    for span in spans:
        start, end = span.get("start"), span.get("end")
        if not (isinstance(start, int) and isinstance(end, int) and 0 <= start < end <= len(text)):
            raise SuggestmineError(
                f"the span {start!r} to {end!r} in a text of {len(text)} characters"
            )
        if span.setdefault("term", text[start:end]) != text[start:end]:
            raise SuggestmineError(
                f"{span['term']!r:.40} at a span that holds {text[start:end]!r:.40}"
            )
    return spans
