"""Name a theme in its members' own words, and pick the examples that stand for it."""

from collections import Counter
from math import log

import numpy as np

from suggestmine.runtime.model import Array
from suggestmine.themes.wording import content_words, title

EXAMPLES = 6
_CANDIDATES = 40
_IDEAL_WORDS = 6
_MAX_WORDS = 14


def name_and_examples(
    texts: list[str], embeddings: Array, counts: Array, kind: str
) -> tuple[str, list[str]]:
    """``counts`` says how often each of the distinct ``texts`` occurred."""
    closeness = embeddings @ embeddings.mean(axis=0)
    central = np.argsort(-closeness, kind="stable")
    usage = Counter(word for text in texts for word in set(content_words(text)))

    def merit(at: int, name: str) -> float:
        length = len(name.split())
        # Words that other members use too are on topic and spelled right.
        shared = [usage[word] > max(1, len(texts) / 25) for word in content_words(name)]
        return (
            float(closeness[at])
            + 0.25 * sum(shared) / max(1, len(shared))
            + 0.01 * log(counts[at])
            - 0.02 * max(0, length - _IDEAL_WORDS)
            - 0.1 * max(0, 3 - length)
            - 0.04 * len({"i", "it", "this", "they", "my", "you"} & set(name.lower().split()))
        )

    names = {at: title(texts[at], kind) for at in central[:_CANDIDATES].tolist()}
    words = names[max(names, key=lambda at: merit(at, names[at]))].split()
    name = " ".join(words[:_MAX_WORDS])[:120] + ("…" if words[_MAX_WORDS:] else "")
    # Spread over the closer half, so that together they average to the theme's centre.
    step = max(1, len(texts) // (2 * EXAMPLES))
    return name, [texts[at] for at in central[::step][:EXAMPLES]]
