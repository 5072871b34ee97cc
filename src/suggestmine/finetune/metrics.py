"""Scores, as local ``evaluate`` metrics: ``evaluate.load`` would need the Hub."""

from typing import Any

import datasets
import evaluate
import numpy as np
import pandas as pd
from sklearn.metrics import accuracy_score, precision_recall_fscore_support

from suggestmine.errors import SuggestmineError
from suggestmine.finetune.significance import f1_interval, pooled_f1, sampling_intervals
from suggestmine.finetune.span_scores import polarity_accuracy, span_counts, span_predictions
from suggestmine.labels import SENTIMENTS, SUGGESTION_KINDS, THEME_KINDS
from suggestmine.runtime import Outputs
from suggestmine.runtime.model import Array

Scores = dict[str, float]


class Classification(evaluate.Metric):
    """Accuracy, and precision, recall and F1 for the classes named in ``prefixes``."""

    def _info(self) -> evaluate.MetricInfo:
        label = datasets.Value("int32")
        features = datasets.Features({"predictions": label, "references": label})
        return evaluate.MetricInfo(description=self.__doc__, citation="", features=features)

    def _compute(self, predictions: Any, references: Any, prefixes: dict[int, str]) -> Scores:
        by_class = precision_recall_fscore_support(
            references, predictions, labels=list(prefixes), zero_division=0
        )
        scores = {"accuracy": float(accuracy_score(references, predictions))}
        for name, values in zip(("precision", "recall", "f1"), by_class, strict=False):
            scores |= {p + name: float(v) for p, v in zip(prefixes.values(), values, strict=True)}
        return scores


def compute(predicted: Array, true: Any, prefixes: dict[int, str]) -> Scores:
    metric = Classification(keep_in_memory=True)
    return dict(metric.compute(predictions=predicted, references=list(true), prefixes=prefixes))


def score(table: pd.DataFrame, outputs: Outputs, threshold: float) -> tuple[Scores, list[Any]]:
    """Score ``outputs`` against whichever labels ``table`` has. Also return the predictions."""
    scores: Scores = {}
    predictions: list[Any] = []
    if outputs.terms is not None:
        counts = span_counts(table, outputs.terms)
        scores |= {name: float(pooled_f1(rows.sum(axis=0))) for name, rows in counts.items()}
        scores |= polarity_accuracy(table, outputs.terms)
        predictions = list(map(span_predictions, outputs.terms))
    if _has_suggestions(table):
        found, predictions = _suggestion_scores(table, outputs, threshold)
        scores = found | scores
    elif "sentiment" in table and outputs.sentiments is not None:
        predictions = outputs.sentiments.argmax(axis=1).tolist()
        found = compute(np.array(predictions), table["sentiment"], dict(enumerate(SENTIMENTS)))
        macro = float(np.mean([found[f"{name}f1"] for name in SENTIMENTS]))
        scores |= {"accuracy": found["accuracy"], "macro_f1": macro}
    if not scores:
        raise SuggestmineError(
            f"This recipe's model gives nothing that the labels can score ({', '.join(table.columns)})."
        )
    return {name: round(value, 4) for name, value in scores.items()}, predictions


def headline(scores: Scores) -> float:
    """The one figure by which attempts on a validation set are compared."""
    names = ("kind_accuracy", "f1", "accuracy", "aspect_f1", "weighted_f1")
    return next(scores[name] for name in names if name in scores)


def _has_suggestions(table: pd.DataFrame) -> bool:
    return "label" in table or "kind" in table


def _suggestion_scores(
    table: pd.DataFrame, outputs: Outputs, threshold: float
) -> tuple[Scores, list[int]]:
    predictions = (outputs.scores >= threshold).astype(int)
    true = suggestion_labels(table)
    scores = compute(predictions, true, {1: ""})
    scores["calibration_error"] = calibration_error(outputs.scores, true)
    if "in_train" in table and table["in_train"].any() and not table["in_train"].all():
        unseen = ~table["in_train"].to_numpy()
        without_copies = compute(predictions[unseen], true[unseen], {1: ""})
        scores |= {f"{name}_unseen": without_copies[name] for name in ("accuracy", "f1")}
    if "kind" in table and outputs.kinds is not None:
        predictions = outputs.kind_ids(threshold)
        kinds = compute(predictions, table["kind"], {i: f"{k}_" for i, k in enumerate(THEME_KINDS)})
        scores |= {"kind_accuracy": kinds.pop("accuracy"), **kinds}
    if "sentiment" in table and outputs.sentiments is not None:
        agreed = outputs.sentiments.argmax(axis=1) == table["sentiment"]
        scores["sentiment_accuracy"] = float(agreed.mean())
    return scores, predictions.tolist()


def score_intervals(table: pd.DataFrame, outputs: Outputs, threshold: float) -> dict[str, Any]:
    counts = {} if outputs.terms is None else span_counts(table, outputs.terms)
    intervals = {name: f1_interval(rows) for name, rows in counts.items()}
    if _has_suggestions(table):
        intervals |= sampling_intervals(outputs.scores >= threshold, suggestion_labels(table))
    elif "sentiment" in table and outputs.sentiments is not None:
        agreed = outputs.sentiments.argmax(axis=1) == table["sentiment"].to_numpy()
        intervals["accuracy"] = sampling_intervals(agreed, np.ones(len(table)))["accuracy"]
    if "kind" in table and outputs.kinds is not None:
        for index, kind in enumerate(THEME_KINDS):
            found = sampling_intervals(
                outputs.kind_ids(threshold) == index, table["kind"].to_numpy() == index
            )
            intervals |= {f"{kind}_{name}": found[name] for name in ("precision", "recall", "f1")}
    return intervals


def suggestion_labels(table: pd.DataFrame) -> Array:
    labels = table["label"] if "label" in table else table["kind"] < len(SUGGESTION_KINDS)
    return labels.to_numpy(int)


def calibration_error(scores: Array, labels: Array, bins: int = 10) -> float:
    """Expected calibration error, over bins of equal width."""
    bin_of = np.minimum((scores * bins).astype(int), bins - 1)
    return float(np.abs(np.bincount(bin_of, scores - labels)).sum() / len(scores))
