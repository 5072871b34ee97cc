"""The opinion summary: what people praise and blame, and the situations that they name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from suggestmine.reading.quotes import reviews_of
from suggestmine.runtime.terms import LINKING_WORDS
from suggestmine.themes.sentence import Sentence
from suggestmine.themes.wording import content_words

SIDES = ("positive", "negative")
MOST_LISTED = 100
_OPINION_WORDS = 4
_WORD = re.compile(r"[^\W_]+(?:['’]\w+)?")
# What a singular and its plural do not share: batter(y|ies), mov(ie|ies), cach(e|es), menu(s).
_ENDING = re.compile(
    r"(?<=\w\w)(?:ys?|ies?|is?)$|(?:(?<=ss)|(?<=[cs]h)|(?<=x))es?$|(?<=\w[^\Ws])s$"
)


@dataclass(frozen=True)
class Side:
    reviews: int
    opinions: list[str]
    """The words that most often judge the aspect in this way."""
    mentions: list[Sentence]


@dataclass(frozen=True)
class AspectSummary:
    name: str
    reviews: int
    """Those that praise it, blame it, or do both."""
    positive: Side
    negative: Side


@dataclass(frozen=True)
class ScenarioSummary:
    name: str
    reviews: int
    mentions: list[Sentence]


@lru_cache(maxsize=65_536)
def term_key(term: str) -> tuple[str, ...]:
    """Terms with one key are one thing: "Rooms" and "room", "in the car" and "in my car"."""
    words = _WORD.findall(term.lower().replace("’", "'"))
    kept = [word for word in words if word not in LINKING_WORDS] or words
    return tuple(_ENDING.sub(lambda end: "y" if end[0][0] in "iy" else "", word) for word in kept)


def commonest(spellings: Iterable[str], count: int = 1) -> list[str]:
    counts = Counter(" ".join(spelling.lower().split()) for spelling in spellings)
    return sorted(counts, key=lambda text: (-counts[text], len(text), text))[:count]


def summarise_aspects(sentences: list[Sentence]) -> list[AspectSummary]:
    judged = defaultdict(list)
    for sentence in sentences:
        for aspect in sentence.terms.aspects:
            if aspect.sentiment in SIDES:
                judged["".join(term_key(aspect.term))].append((sentence, aspect))
    summaries = []
    for found in judged.values():
        if (reviews := len(reviews_of(sentence for sentence, _ in found))) < 2:
            continue
        (name,) = commonest(aspect.term for _, aspect in found)
        sides = []
        for side in SIDES:
            own = [(sentence, aspect) for sentence, aspect in found if aspect.sentiment == side]
            mentions = _clearest_first({sentence for sentence, _ in own}, side)
            words = commonest(
                (o.term for _, aspect in own for o in aspect.opinions), _OPINION_WORDS
            )
            sides.append(Side(len(reviews_of(mentions)), words, mentions))
        # "Game" or "place" is the product as a whole.
        if content_words(name):
            summaries.append(AspectSummary(name, reviews, *sides))
    return sorted(summaries, key=lambda each: (-each.reviews, each.name))[:MOST_LISTED]


def summarise_scenarios(sentences: list[Sentence]) -> list[ScenarioSummary]:
    named = defaultdict(list)
    for sentence in sentences:
        for scenario in sentence.terms.scenarios:
            named[term_key(scenario.term)].append((sentence, scenario.term))
    summaries = []
    for found in named.values():
        mentions = _clearest_first({sentence for sentence, _ in found}, "")
        if (reviews := len(reviews_of(mentions))) > 1:
            summaries.append(ScenarioSummary(commonest(t for _, t in found)[0], reviews, mentions))
    return sorted(summaries, key=lambda each: (-each.reviews, each.name))[:MOST_LISTED]


def _clearest_first(sentences: set[Sentence], sentiment: str) -> list[Sentence]:
    """Sentences of the same mood and of a quotable length come first."""
    return sorted(
        sentences,
        key=lambda s: (
            s.sentiment != sentiment,
            abs(s.end - s.start - 60),
            s.text,
            s.review.file,
            s.review.row,
            s.start,
        ),
    )
