"""Split reviews into sentences, and let each language's model say which describe a scenario."""

import zlib
from dataclasses import dataclass
from functools import cache

from suggestmine.reading.chinese import chinese_spans
from suggestmine.reading.language import is_chinese
from suggestmine.reading.quotes import Quote, sentences_of
from suggestmine.reading.reviews import Review
from suggestmine.reading.sentences import sentence_spans
from suggestmine.runtime import Model, load_model
from suggestmine.runtime.complete import CompleteModel
from suggestmine.runtime.loading import BUNDLED_CHINESE
from suggestmine.runtime.terms import NO_TERMS, Terms


@dataclass(frozen=True, slots=True)
class Detected:
    """One text, with every place where it was written."""

    text: str
    quotes: list[Quote]
    chinese: bool
    has_scenario: bool
    terms: Terms


def detect(reviews: list[Review], english: CompleteModel) -> list[Detected]:
    """Each distinct sentence, in an order that does not depend on the reviews'."""
    places: dict[str, list[Quote]] = {}
    for quote in sentences_of(
        reviews, lambda text: chinese_spans(text) if is_chinese(text) else sentence_spans(text)
    ):
        places.setdefault(quote.text, []).append(quote)
    texts = sorted(places, key=lambda text: (zlib.crc32(text.encode()), text))
    chinese = [text for text in texts if is_chinese(text)]
    # A stray Latin word in a Chinese review, such as a model's name, is not an English sentence.
    others = [text for text in texts if not is_chinese(text) and " " in text]
    found = []
    if chinese:
        model = _chinese_model()
        outputs = model.run(chinese, tag=True)
        flagged = (outputs.scores >= model.threshold).tolist()
        found += [
            Detected(text, places[text], True, has_scenario, terms)
            for text, has_scenario, terms in zip(chinese, flagged, outputs.terms or [], strict=True)
        ]
    tagged = english.run(others, tag=True).terms or []
    found += [
        Detected(text, places[text], False, bool(terms.scenarios), terms)
        for text, terms in zip(others, tagged, strict=True)
    ]
    done = {each.text for each in found}
    return found + [Detected(t, places[t], False, False, NO_TERMS) for t in texts if t not in done]


@cache
def _chinese_model() -> Model:
    return load_model(BUNDLED_CHINESE)
