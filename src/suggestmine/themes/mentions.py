"""Run the model over reviews, and keep what each sentence is and what it is about."""

from collections.abc import Iterator

import numpy as np

from suggestmine.labels import KINDS, SENTIMENTS
from suggestmine.reading.questions import completed
from suggestmine.reading.quotes import Quote, sentences_of
from suggestmine.reading.reviews import Review
from suggestmine.reading.table import Analysed
from suggestmine.runtime import Outputs
from suggestmine.runtime.complete import CompleteModel
from suggestmine.runtime.model import Progress
from suggestmine.themes.records import from_records
from suggestmine.themes.sentence import Mentions, Sentence
from suggestmine.themes.wording import clauses, content_words

_OTHER = KINDS.index("other")
_MAX_FOCUS_CHARACTERS = 400
# Embeddings are kept only for mentions, so the rest are dropped after each block of sentences.
_BLOCK = 32_768


def analyse(
    reviews: list[Review],
    model: CompleteModel,
    progress: Progress | None = None,
    analysed: Analysed | None = None,
) -> tuple[list[Sentence], Mentions]:
    """Every sentence in order, and the mentions. Those in ``analysed`` do not go through the model."""
    quotes = sentences_of(reviews)
    records = {
        quote: record
        for quote in (quotes if analysed else ())
        if analysed and (record := analysed.get((quote.text, quote.passage.asks_for_changes)))
    }
    stored, stored_mentions = from_records(list(records), list(records.values()))
    new = [quote for quote in quotes if quote not in records]
    sentences: list[Sentence] = []

    def blocks() -> Iterator[Mentions]:
        # With no mention at all, one empty block still gives the embeddings their width.
        for at in range(0, max(len(new), not stored_mentions.sentences), _BLOCK):
            block = new[at : at + _BLOCK]

            def report(done: int, total: int, before: int = at, size: int = len(block)) -> None:
                if progress and total:
                    progress(before + size * done // total, len(new))

            found, mentions = _analyse_block(block, model, report)
            sentences.extend(found)
            yield mentions
        yield stored_mentions

    mentions = Mentions.joined(blocks())
    if not records:
        return sentences, mentions
    sources = {True: iter(stored), False: iter(sentences)}
    return [next(sources[quote in records]) for quote in quotes], mentions


def _analyse_block(
    quotes: list[Quote], model: CompleteModel, progress: Progress
) -> tuple[list[Sentence], Mentions]:
    texts = [quote.text for quote in quotes]
    outputs = model.run(texts, embed=True, tag=True, progress=progress)
    assert outputs.sentiments is not None
    assert outputs.embeddings is not None
    assert outputs.terms is not None
    kinds, scores = outputs.kind_ids(model.threshold), outputs.scores.copy()
    answers = [at for at, quote in enumerate(quotes) if quote.passage.asks_for_changes]
    for at, score in _requests_among_answers(answers, texts, outputs, model).items():
        kinds[at], scores[at] = KINDS.index("request"), score
    columns = kinds.tolist(), scores.tolist(), outputs.sentiments.argmax(axis=1).tolist()
    sentences = [
        Sentence.of(q, KINDS[kind], round(score, 4), SENTIMENTS[mood], terms)
        for q, kind, score, mood, terms in zip(quotes, *columns, outputs.terms, strict=True)
    ]
    rows = np.flatnonzero(kinds != _OTHER)
    mentions = Mentions(
        [sentences[at] for at in rows], [texts[at] for at in rows], outputs.embeddings[rows]
    )
    _narrow(mentions, model)
    return sentences, mentions


def _requests_among_answers(
    rows: list[int], texts: list[str], outputs: Outputs, model: CompleteModel
) -> dict[int, float]:
    """Score fragments again as the whole sentences that their question makes of them."""
    assert outputs.sentiments is not None
    kinds = outputs.kind_ids(model.threshold)
    positive = outputs.sentiments.argmax(axis=1) == SENTIMENTS.index("positive")
    spelled_out = {
        at: sentence
        for at in rows
        if KINDS[kinds[at]] != "request"
        and (
            sentence := completed(
                texts[at], plain=KINDS[kinds[at]] != "problem" and not positive[at]
            )
        )
    }
    scores = model.scorer.scores(list(spelled_out.values()))
    return {at: s for at, s in zip(spelled_out, scores, strict=True) if s >= model.threshold}


def _narrow(mentions: Mentions, model: CompleteModel) -> None:
    """Replace each sentence by its telling clause, so that the praise around it does not group it."""
    parts = {at: found for at, text in enumerate(mentions.foci) if (found := _parts(text))}
    outputs = model.run([part for found in parts.values() for part in found], embed=True)
    assert outputs.kinds is not None
    assert outputs.embeddings is not None
    first = 0
    for at, found in parts.items():
        chances = outputs.kinds[
            first : first + len(found), KINDS.index(mentions.sentences[at].kind)
        ]
        best = int(chances.argmax())
        if chances[best] >= 0.5:
            mentions.foci[at] = found[best]
            mentions.embeddings[at] = outputs.embeddings[first + best]
        first += len(found)


def _parts(text: str) -> list[str]:
    found = clauses(text)
    if len(found) < 2 and len(text) > _MAX_FOCUS_CHARACTERS:
        words = text.split()
        found = [" ".join(words[max(0, end - 20) : end]) for end in range(len(words), 0, -15)]
    # "Please fix it" may be the clause that asks, but the subject is in another.
    return [part for part in found if content_words(part)] if len(found) > 1 else []
