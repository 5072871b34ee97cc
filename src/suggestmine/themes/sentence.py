"""A sentence with the model's answers, and the sentences that themes are made of."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from suggestmine.reading.quotes import Quote
from suggestmine.runtime.model import Array
from suggestmine.runtime.terms import Terms


@dataclass(frozen=True, slots=True, eq=False)
class Sentence(Quote):
    kind: str
    score: float
    sentiment: str
    terms: Terms

    @classmethod
    def of(cls, quote: Quote, kind: str, score: float, sentiment: str, terms: Terms) -> Self:
        return cls(
            quote.review, quote.passage, quote.start, quote.end, kind, score, sentiment, terms
        )

    def answers(self) -> dict[str, Any]:
        plain = {"kind": self.kind, "score": self.score, "sentiment": self.sentiment}
        return plain | self.terms.to_dict()


@dataclass(frozen=True)
class Mentions:
    """The requests, tips and problems, each with the clause that makes it one and its embedding."""

    sentences: list[Sentence]
    foci: list[str]
    embeddings: Array

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        parts = [part for part in parts if part.sentences] or parts[:1]
        return cls(
            [sentence for part in parts for sentence in part.sentences],
            [focus for part in parts for focus in part.foci],
            np.concatenate([part.embeddings for part in parts]),
        )
