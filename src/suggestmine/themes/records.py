"""Analysed sentences as plain records, so that a report can be made later without the model."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from suggestmine.reading.quotes import Quote
from suggestmine.runtime.terms import Aspect, Term, Terms
from suggestmine.themes.sentence import Mentions, Sentence


def records_of(sentences: list[Sentence], mentions: Mentions) -> Iterator[dict[str, Any]]:
    rows = {sentence: row for row, sentence in enumerate(mentions.sentences)}
    for sentence in sentences:
        row = rows.get(sentence)
        yield {
            "text": sentence.text,
            "start": sentence.start,
            "end": sentence.end,
            **sentence.answers(),
            "asked_for_changes": sentence.passage.asks_for_changes,
            "focus": None if row is None else mentions.foci[row],
            "embedding": None if row is None else mentions.embeddings[row].astype("<f2").tobytes(),
        }


def from_records(
    quotes: list[Quote], records: list[dict[str, Any]]
) -> tuple[list[Sentence], Mentions]:
    sentences = [
        Sentence.of(quote, each["kind"], each["score"], each["sentiment"], _terms(each))
        for quote, each in zip(quotes, records, strict=True)
    ]
    rows = [row for row, record in enumerate(records) if record["embedding"]]
    embeddings = np.array([np.frombuffer(records[row]["embedding"], "<f2") for row in rows])
    foci = [records[row]["focus"] for row in rows]
    return sentences, Mentions([sentences[row] for row in rows], foci, embeddings)


def _terms(record: dict[str, Any]) -> Terms:
    aspects = tuple(
        Aspect(**each | {"opinions": tuple(Term(**opinion) for opinion in each["opinions"])})
        for each in record["aspects"]
    )
    return Terms(aspects, (), tuple(Term(**each) for each in record["scenarios"]))
