"""Aspects, opinions and scenarios as spans of their text, read from a model's tags."""

from collections.abc import Iterator
from dataclasses import dataclass
from sys import intern
from typing import Any

from suggestmine.labels import SENTIMENTS, TAGS
from suggestmine.runtime.windows import Place

TOKEN_HEADS = ("tag_logits", "scenario_logits", "polarity_logits", "link_logits")
LINKING_WORDS = frozenset(
    "a an the my our your his her their this that in on at for to of with from by during while whilst "
    "when as around i i'm im am we we're you you're is are".split()
)
_ASPECT = TAGS.index("BA")


@dataclass(frozen=True, slots=True)
class Term:
    """``term`` is ``text[start:end]``."""

    term: str
    start: int
    end: int

    def to_dict(self) -> dict[str, Any]:
        return {"term": self.term, "start": self.start, "end": self.end}


@dataclass(frozen=True, slots=True)
class Aspect(Term):
    sentiment: str
    """Empty from a model that gives no polarity."""
    opinions: tuple[Term, ...]

    def to_dict(self) -> dict[str, Any]:
        opinions = [opinion.to_dict() for opinion in self.opinions]
        return Term.to_dict(self) | {"sentiment": self.sentiment, "opinions": opinions}


@dataclass(frozen=True, slots=True)
class Terms:
    aspects: tuple[Aspect, ...] = ()
    opinions: tuple[Term, ...] = ()
    """All of them, whether or not they judge an aspect."""
    scenarios: tuple[Term, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """Faster than ``dataclasses.asdict``, which would take as long as the model."""
        return {
            name: [t.to_dict() for t in getattr(self, name)] for name in ("aspects", "scenarios")
        }


NO_TERMS = Terms()


def read_terms(heads: dict[str, Any], places: list[Place]) -> Iterator[Terms]:
    """The terms of each window of a batch."""
    links = heads.get("link_logits")
    tags, scenario_tags, polarities = (
        heads[name].argmax(axis=2).tolist() if name in heads else [()] * len(places)
        for name in TOKEN_HEADS[:3]
    )
    for row, place in enumerate(places):
        spans = _spans(tags[row], place)
        scenarios = tuple(
            term
            for *_, term in _spans(scenario_tags[row], place)
            if not LINKING_WORDS.issuperset(term.term.lower().split())
        )
        opinions = {at: term for tag, at, term in spans if tag != _ASPECT}
        aspects = {at: term for tag, at, term in spans if tag == _ASPECT}
        found = []
        for at, term in aspects.items():
            if links is None:
                linked = [o for o in opinions if at == min(aspects, key=lambda a: abs(a - o))]
            else:
                linked = [o for o in opinions if links[row, at, o] > 0]
            sentiment = SENTIMENTS[polarities[row][at]] if polarities[row] else ""
            judged_by = tuple(opinions[o] for o in linked)
            found.append(Aspect(term.term, term.start, term.end, sentiment, judged_by))
        yield (
            Terms(tuple(found), tuple(opinions.values()), scenarios)
            if spans or scenarios
            else NO_TERMS
        )


def joined(windows: list[Terms], places: list[Place]) -> Terms:
    """The terms of a long text. Each comes from the window that has it nearest to its middle."""

    def kept(field: str) -> tuple[Any, ...]:
        terms: list[Term] = []
        for window, place in zip(windows, places, strict=True):
            for term in getattr(window, field):
                if term.start in place.zone and (not terms or terms[-1].end <= term.start):
                    terms.append(term)
        return tuple(terms)

    return Terms(kept("aspects"), kept("opinions"), kept("scenarios"))


def _spans(tags: Any, place: Place) -> list[tuple[int, int, Term]]:
    """Each run of tagged words, with its beginning tag and its first token.

    A word takes the tag of its first token. Beginning tags are odd, and the next one is inside.
    """
    if not any(tags):
        return []
    runs: list[list[int]] = []
    words, previous = place.encoding.word_ids, None
    for at in place.tokens:
        tag, word = tags[at], words[at + place.shift]
        follows = bool(runs) and runs[-1][2] == at - 1
        if follows and (word == previous or tag == runs[-1][0] + 1):
            runs[-1][2] = at
        elif tag and word != previous:
            runs.append([tag - 1 + tag % 2, at, at])
        previous = word
    spans = []
    for tag, first, last in runs:
        # It gives None only for a marker, which is never tagged.
        characters: Any = place.encoding.token_to_chars
        start, end = characters(first + place.shift)[0], characters(last + place.shift)[1]
        if place.text[start:end].strip():
            spans.append((tag, first, Term(intern(place.text[start:end]), start, end)))
    return spans
