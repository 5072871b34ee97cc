"""Tell "more reminders" from "fewer reminders", which any embedding puts side by side."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from suggestmine.themes.wording import content_words

Stance = tuple[str, int]

_AMOUNT = re.compile(
    r"\b(?:(?P<down>no more|fewer|less|remove|reduce|decrease|stop(?: \w+ing)?|disable|get rid of"
    r"|turn off|too (?:many|much))|more|add|increase|enable|bring back|turn on|not enough|too few)"
    r"\b(?=(?P<what>(?: [\w']+){1,5}))",
    re.IGNORECASE,
)
# For each scale, the wording that wants it up and the wording that wants it down.
_SCALES = {
    "size": ("bigger|larger|too (?:small|tiny)", "smaller|too (?:big|large)"),
    "length": ("longer(?<!no longer)|too short", "shorter|too long"),
    "volume": ("louder|too quiet", "quieter|too loud"),
    "warmth": ("warmer|hotter|too cold", "cooler|colder|too (?:hot|warm)"),
    "difficulty": ("harder|too easy", "easier|too (?:hard|difficult)"),
    "speed": ("faster|quicker|too slow", "slower|too (?:fast|quick)"),
    "light": ("brighter|too (?:dark|dim)", "darker|dimmer|too bright"),
    "firmness": ("firmer|too soft", "softer|too firm"),
    "time": ("later|too early", "earlier|too late"),
}
_SCALE = re.compile(
    "|".join(
        rf"\b(?P<{scale}_{side}>{words})\b"
        for scale, sides in _SCALES.items()
        for side, words in zip(("up", "down"), sides, strict=True)
    ),
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(r"[,.;!?]| (?:and|but|or|so) ", re.IGNORECASE)
_NEGATION = re.compile(
    r"(?:\b(?:not|never|dont)|n['’]t)(?: (?:need|want|to|any))* $", re.IGNORECASE
)
_FILLERS = frozenset("amount number sending send showing giving frequent daily".split())


@lru_cache(maxsize=65_536)
def stances(text: str) -> frozenset[Stance]:
    """What the text wants more (1) or less (-1) of."""
    found: set[Stance] = set()
    for clause in _CLAUSE_END.split(text):
        # In "stop adding more ads" and "don't add more ads", the first words decide.
        if first := _AMOUNT.search(clause):
            side = -1 if first["down"] else 1
            side *= -1 if _NEGATION.search(clause[: first.start()]) else 1
            for match in _AMOUNT.finditer(clause):
                things = [word for word in content_words(match["what"]) if word not in _FILLERS]
                found |= {(thing.removesuffix("s"), side) for thing in things[:1]}
    for match in _SCALE.finditer(text):
        scale, _, way = (match.lastgroup or "").partition("_")
        found.add((f"<{scale}>", 1 if way == "up" else -1))
    return frozenset(found)


def consensus(texts: Iterable[str]) -> frozenset[Stance]:
    """The majority's side on each thing that a good part of the texts take a side on."""
    each = [stances(text) for text in texts]
    votes = Counter(stance for found in each for stance in found)
    return frozenset(
        (thing, side)
        for (thing, side), count in votes.items()
        if (count, side) > (votes[thing, -side], -side) and count * 8 >= len(each)
    )


def opposes(first: frozenset[Stance], second: frozenset[Stance]) -> bool:
    return any((thing, -side) in second and (thing, side) not in second for thing, side in first)
