"""A quote is a slice of its source."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from suggestmine.reading.reviews import Passage, Review
from suggestmine.reading.sentences import sentence_spans


@dataclass(frozen=True, slots=True, eq=False)
class Quote:
    review: Review
    passage: Passage
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.passage.text[self.start : self.end]

    def to_dict(self) -> dict[str, Any]:
        return {
            "file": self.review.file,
            "row": self.review.row,
            "column": self.passage.column,
            "start": self.start,
            "end": self.end,
            "text": self.text,
        }


def sentences_of(
    reviews: Iterable[Review], split: Callable[[str], Iterable[tuple[int, int]]] = sentence_spans
) -> list[Quote]:
    return [
        Quote(review, passage, start, end)
        for review in reviews
        for passage in review.passages
        for start, end in split(passage.text)
    ]


def reviews_of(quotes: Iterable[Quote]) -> list[Review]:
    return list({id(quote.review): quote.review for quote in quotes}.values())
