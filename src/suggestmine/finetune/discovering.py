"""``suggestmine topics``: train ABAE on a user's own reviews."""

import tempfile
import zlib
from pathlib import Path

import numpy as np
import pandas as pd

from suggestmine.errors import SuggestmineError
from suggestmine.finetune.architectures import build
from suggestmine.finetune.learning import learn
from suggestmine.finetune.recipe import Recipe
from suggestmine.finetune.targets import Examples
from suggestmine.finetune.topics import Abae
from suggestmine.finetune.trainer import Checkpoints
from suggestmine.finetune.vectors import BUNDLED_VECTORS
from suggestmine.finetune.words import word_tokenizer
from suggestmine.labels import text_key
from suggestmine.reading.quotes import Quote, reviews_of, sentences_of
from suggestmine.reading.reviews import Review
from suggestmine.report.topics import Topic
from suggestmine.runtime import load_model

_MOST_TRAINED_ON = 60_000
_STEPS = 400
_BATCH = 256
_WORDS_A_TOPIC = 5
_WORDS = 12
_TYPICAL = 20


def discover(reviews: list[Review], count: int) -> list[Topic]:
    """At most ``count`` aspects, the largest first. The order of the reviews does not matter."""
    quotes = sentences_of(reviews)
    texts = sorted({quote.text for quote in quotes}, key=lambda t: (zlib.crc32(t.encode()), t))
    corpus = texts[:_MOST_TRAINED_ON]
    tokenizer = word_tokenizer(corpus, "content")
    words = len(tokenizer) - len(tokenizer.all_special_ids)
    if (count := min(count, words // _WORDS_A_TOPIC)) < 2:
        raise SuggestmineError(
            f"There is too little English text for topics: {words} words of substance occur twice, "
            f"and it takes {2 * _WORDS_A_TOPIC}."
        )
    model = _trained(corpus, count)
    weights = model.weights(texts)
    row_of = {text: row for row, text in enumerate(texts)}
    members: list[list[Quote]] = [[] for _ in range(count)]
    chosen = np.where(weights.any(axis=1), weights.argmax(axis=1), -1).tolist()
    for quote in quotes:
        if (number := chosen[row_of[quote.text]]) >= 0:
            members[number].append(quote)
    placed = sum(map(len, members))
    topics = [
        Topic(
            words=top_words,
            sentences=len(found),
            share=round(len(found) / placed, 6),
            reviews=len(reviews_of(found)),
            typical=_typical(found, top_words),
        )
        for found, top_words in zip(members, model.top_words(_WORDS, corpus), strict=True)
        if found
    ]
    return sorted(topics, key=lambda topic: (-topic.sentences, topic.words))


def _trained(corpus: list[str], count: int) -> Abae:
    # The bundled model's word vectors need no download, and are good however small the file is.
    size = np.asarray(load_model().run([""], embed=True).embeddings).shape[1]
    recipe = Recipe(
        architecture="abae",
        vectors=BUNDLED_VECTORS,
        config={"embedding_size": size, "aspects": count},
        epochs=min(10, _STEPS * _BATCH / len(corpus)),
        batch_size=_BATCH,
        learning_rate=0.002,
        max_length=48,
    )
    examples = Examples.from_table(pd.DataFrame({"text": corpus}))
    with tempfile.TemporaryDirectory(prefix="suggestmine-") as scratch:
        folder = Path(scratch)
        checkpoints = Checkpoints(folder / "checkpoints")
        return Abae(
            *learn(lambda: build(recipe, corpus, 0, folder), examples, recipe, 1, checkpoints)
        )


def _typical(quotes: list[Quote], words: list[str]) -> list[Quote]:
    """Sentences of a quotable length with the most of the topic's first words."""

    def fit(text: str) -> tuple[float, str]:
        own = text_key(text).split()
        hits = sum(1 - rank / (2 * len(words)) for rank, word in enumerate(words) if word in own)
        return -hits / max(10, len(own)), text

    by_text = {quote.text: quote for quote in reversed(quotes)}
    return [by_text[text] for text in sorted(by_text, key=fit)[:_TYPICAL]]
