"""What each head should say about each sentence, and the loss against that.

A target is a row of probabilities, and a row of zeros where the sentence has no such label.
Labels of different sets and a teacher's soft answers therefore train through one loss.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
import torch

from suggestmine.finetune.recipe import Recipe
from suggestmine.finetune.term_targets import MARK_COLUMNS, Marks, term_loss
from suggestmine.labels import KINDS, SENTIMENTS, SUGGESTION_KINDS, SUGGESTION_LABELS
from suggestmine.runtime.model import Array

LABEL_COLUMNS = {"label": SUGGESTION_LABELS, "kind": KINDS, "sentiment": SENTIMENTS}
_EARLY_WEIGHT = 0.3
_NEIGHBOUR_TEMPERATURE = 0.06


@dataclass(frozen=True)
class Examples:
    texts: list[str]
    targets: dict[str, Array]
    marks: list[Marks]

    @classmethod
    def from_table(cls, table: pd.DataFrame) -> Self:
        labels = table.reindex(columns=list(LABEL_COLUMNS))
        targets = {
            column: (labels[[column]].to_numpy() == np.arange(len(names))).astype(np.float32)
            for column, names in LABEL_COLUMNS.items()
        }
        # A row of a pooled table has NaN for a column that its own set lacks.
        marks = [
            {key: v for key, v in zip(MARK_COLUMNS, row, strict=True) if not isinstance(v, float)}
            for row in table.reindex(columns=list(MARK_COLUMNS)).to_numpy().tolist()
        ]
        return cls(table["text"].tolist(), targets, marks)

    def __len__(self) -> int:
        return len(self.texts)

    def __add__(self, other: "Examples") -> "Examples":
        joined = {
            name: np.concatenate([values, other.targets[name]])
            for name, values in self.targets.items()
        }
        return Examples(self.texts + other.texts, joined, self.marks + other.marks)

    def take(self, rows: Array) -> "Examples":
        targets = {name: values[rows] for name, values in self.targets.items()}
        return Examples(
            [self.texts[row] for row in rows], targets, [self.marks[row] for row in rows]
        )

    def weighted(self, weights: Array) -> "Examples":
        """Scale what each row's targets say for a suggestion, and with it the odds that are learned."""
        label, kind = self.targets["label"].copy(), self.targets["kind"].copy()
        label[:, 1] *= weights
        kind[:, : len(SUGGESTION_KINDS)] *= weights[:, None]
        return replace(self, targets=self.targets | {"label": label, "kind": kind})

    def balanced(self, *, class_weights: bool, upsample: int) -> "Examples":
        """Repeat the suggestions ``upsample`` times, or weigh both classes equally in the loss."""
        repeats = np.where(self.targets["label"][:, 1] > 0.5, upsample, 1)
        examples = self.take(np.repeat(np.arange(len(self)), repeats))
        if class_weights:
            totals = examples.targets["label"].sum(axis=0)
            examples.targets["label"] *= totals.mean() / totals
        return examples


def loss(
    heads: dict[str, torch.Tensor], targets: dict[str, torch.Tensor], recipe: Recipe
) -> torch.Tensor:
    terms = []
    if "logits" in heads:
        classes, sides = heads["logits"].log_softmax(-1), targets["label"]
        if classes.shape[1] == len(KINDS):
            terms.append(-(targets["kind"] * classes).sum())
            # A yes-or-no label trains the sum of the request and tip probabilities.
            classes = torch.stack([side.logsumexp(1) for side in _sides(classes)], 1)
            sides = sides + torch.stack([side.sum(1) for side in _sides(targets["kind"])], 1)
        terms.append(-(targets["label"] * classes).sum())
        if "early_logits" in heads:
            early = torch.nn.functional.pad(heads["early_logits"], (1, 0)).log_softmax(-1)
            terms.append(-_EARLY_WEIGHT * (sides * early).sum())
    if "sentiment_logits" in heads:
        weight = recipe.sentiment_weight if "logits" in heads else 1
        sentiments = heads["sentiment_logits"].log_softmax(-1)
        terms.append(-weight * (targets["sentiment"] * sentiments).sum())
    if "embedding" in targets:
        cosines = torch.cosine_similarity(heads["embeddings"], targets["embedding"].float())
        terms.append(recipe.embedding_weight * (1 - cosines).sum())
    if "anchors" in targets:
        terms.append(recipe.neighbour_weight * _neighbour_loss(heads["embeddings"], targets))
    if "tag_logits" in heads:
        terms.append(recipe.term_weight * term_loss(heads, targets))
    return torch.stack(terms).sum() / len(targets["label"])


def _neighbour_loss(embeddings: torch.Tensor, targets: dict[str, torch.Tensor]) -> torch.Tensor:
    """Rank other sentences as the target does. A cosine alone barely notices the next ticket."""
    unit = torch.nn.functional.normalize
    anchors = unit(torch.cat([targets["embedding"], targets["anchors"]]).float())
    found, wanted = (
        (unit(rows.float()) @ anchors.T / _NEIGHBOUR_TEMPERATURE).log_softmax(-1)
        for rows in (embeddings, targets["embedding"])
    )
    return torch.nn.functional.kl_div(found, wanted, reduction="sum", log_target=True)


def _sides(kinds: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """The columns of the other kinds, and those of the suggestions."""
    return kinds[:, len(SUGGESTION_KINDS) :], kinds[:, : len(SUGGESTION_KINDS)]
