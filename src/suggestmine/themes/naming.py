"""Name a theme in its members' own words, and pick the examples that stand for it."""

import re
from collections import Counter
from itertools import pairwise
from math import log

import numpy as np

from suggestmine.runtime.model import Array
from suggestmine.themes.wording import content_words, title

EXAMPLES = 6
_CANDIDATES = 40
_IDEAL_WORDS = 6
_MAX_WORDS = 14
_PHRASE_SAMPLE = 500
_FRAGMENT = re.compile(
    r"^(?:with|about|because|of|for|from|in|on|or|to|that|which|if|when|as)\b"
    r"|\b(?:the|an?|of|with|for|or|is|that)$",
    re.IGNORECASE,
)
_PERSONAL = frozenset("i it it's its this they my me you wish".split())


def name_and_examples(
    texts: list[str], embeddings: Array, counts: Array, kind: str
) -> tuple[str, list[str]]:
    """``counts`` says how often each of the distinct ``texts`` occurred."""
    closeness = embeddings @ embeddings.mean(axis=0)
    central = np.argsort(-closeness, kind="stable")
    usage = Counter(word for text in texts for word in set(content_words(text)))
    phrases = Counter(
        pair for text in texts[:_PHRASE_SAMPLE] for pair in set(pairwise(text.lower().split()))
    )

    def merit(at: int, name: str) -> float:
        length = len(name.split())
        # Words that other members use too are on topic and spelled right.
        shared = [usage[word] > max(1, len(texts) / 25) for word in content_words(name)]
        # A phrase is only as well put as its oddest pair of words: "to expensive" is rarer than "too".
        oddest = min((phrases[pair] for pair in pairwise(name.lower().split())), default=0)
        return (
            float(closeness[at])
            - 0.1 * (length - len(set(name.lower().split())))
            - 0.05 * sum(word.isupper() and len(word) > 4 for word in name.split())
            + 0.04 * log(1 + oddest)
            + 0.25 * sum(shared) / max(1, len(shared))
            + 0.01 * log(counts[at])
            - 0.02 * max(0, length - _IDEAL_WORDS)
            - 0.1 * max(0, 3 - length)
            - 0.1 * (length < 4 and oddest < 2)
            - 0.2 * bool(_FRAGMENT.search(name))
            - 0.04 * len(_PERSONAL & set(name.lower().split()))
        )

    names = {at: title(texts[at], kind) for at in central[:_CANDIDATES].tolist()}
    words = names[max(names, key=lambda at: merit(at, names[at]))].split()
    name = " ".join(words[:_MAX_WORDS])[:120] + ("…" if words[_MAX_WORDS:] else "")
    # Spread over the closer half, so that together they average to the theme's centre.
    step = max(1, len(texts) // (2 * EXAMPLES))
    return name, [texts[at] for at in central[::step][:EXAMPLES]]
