"""The names of the labels, in the order of the model's outputs."""

import re

KINDS = ("request", "tip", "problem", "other")
SUGGESTION_KINDS = KINDS[:2]
THEME_KINDS = KINDS[:3]
SENTIMENTS = ("negative", "neutral", "positive")
SUGGESTION_LABELS = ("not_suggestion", "suggestion")

_NON_WORD = re.compile(r"\W+")


def text_key(text: str) -> str:
    """Texts with the same key are copies of each other, whatever their case and punctuation."""
    return _NON_WORD.sub(" ", text.lower()).strip()
