"""What each head should say about each sentence, and the loss against that.

A target is a row of probabilities, and a row of zeros where the sentence has no such label.
Labels of different sets and a teacher's soft answers therefore train through one loss.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
import torch

from suggestmine.labels import KINDS, SENTIMENTS, SUGGESTION_KINDS, SUGGESTION_LABELS
from suggestmine.runtime.model import Array

LABEL_COLUMNS = {"label": SUGGESTION_LABELS, "kind": KINDS, "sentiment": SENTIMENTS}
_SENTIMENT_WEIGHT = 0.4


@dataclass(frozen=True)
class Examples:
    texts: list[str]
    targets: dict[str, Array]

    @classmethod
    def from_table(cls, table: pd.DataFrame) -> Self:
        labels = table.reindex(columns=list(LABEL_COLUMNS))
        targets = {
            column: (labels[[column]].to_numpy() == np.arange(len(names))).astype(np.float32)
            for column, names in LABEL_COLUMNS.items()
        }
        return cls(table["text"].tolist(), targets)

    def __len__(self) -> int:
        return len(self.texts)

    def __add__(self, other: "Examples") -> "Examples":
        joined = {
            name: np.concatenate([values, other.targets[name]])
            for name, values in self.targets.items()
        }
        return Examples(self.texts + other.texts, joined)

    def take(self, rows: Array) -> "Examples":
        targets = {name: values[rows] for name, values in self.targets.items()}
        return Examples([self.texts[row] for row in rows], targets)

    def weighted(self, weights: Array) -> "Examples":
        """Scale what each row's targets say for a suggestion, and with it the odds that are learned."""
        label, kind = self.targets["label"].copy(), self.targets["kind"].copy()
        label[:, 1] *= weights
        kind[:, : len(SUGGESTION_KINDS)] *= weights[:, None]
        return Examples(self.texts, self.targets | {"label": label, "kind": kind})

    def balanced(self, *, class_weights: bool, upsample: int) -> "Examples":
        """Repeat the suggestions ``upsample`` times, or weigh both classes equally in the loss."""
        repeats = np.where(self.targets["label"][:, 1] > 0.5, upsample, 1)
        examples = self.take(np.repeat(np.arange(len(self)), repeats))
        if class_weights:
            totals = examples.targets["label"].sum(axis=0)
            examples.targets["label"] *= totals.mean() / totals
        return examples


def loss(outputs: Any, targets: dict[str, torch.Tensor], embedding_weight: float) -> torch.Tensor:
    classes = outputs["logits"].float().log_softmax(-1)
    total = torch.zeros((), device=classes.device)
    if classes.shape[1] == len(KINDS):
        total = total - (targets["kind"] * classes).sum()
        # A yes-or-no label trains the sum of the request and tip probabilities.
        split = len(SUGGESTION_KINDS)
        classes = torch.stack([classes[:, split:].logsumexp(1), classes[:, :split].logsumexp(1)], 1)
    total = total - (targets["label"] * classes).sum()
    if "sentiment_logits" in outputs:
        sentiments = outputs["sentiment_logits"].float().log_softmax(-1)
        total = total - _SENTIMENT_WEIGHT * (targets["sentiment"] * sentiments).sum()
    if "embedding" in targets:
        cosines = torch.cosine_similarity(
            outputs["embeddings"].float(), targets["embedding"].float()
        )
        total = total + embedding_weight * (1 - cosines).sum()
    return total / len(classes)
