"""A sentence with the model's answers, and the sentences that themes are made of."""

from collections.abc import Iterable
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
    def joined(cls, parts: Iterable[Self]) -> Self:
        """Each part can be freed before the next is made. There is at least one."""
        sentences, foci, embeddings, width = [], [], bytearray(), 0
        for part in parts:
            sentences += part.sentences
            foci += part.foci
            embeddings += part.embeddings.astype(np.float16).tobytes()
            width = max(width, part.embeddings.shape[-1])
        return cls(sentences, foci, np.frombuffer(embeddings, np.float16).reshape(len(foci), width))
