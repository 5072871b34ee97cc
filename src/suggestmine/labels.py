"""The names of the labels, in the order of the model's outputs."""

import re

KINDS = ("request", "tip", "problem", "other")
SUGGESTION_KINDS = KINDS[:2]
THEME_KINDS = KINDS[:3]
SENTIMENTS = ("negative", "neutral", "positive")
SUGGESTION_LABELS = ("not_suggestion", "suggestion")
SCENARIO_LABELS = ("no_scenario", "scenario")
# The beginning and the inside of an aspect, an opinion and a scenario.
TAGS = ("O", "BA", "IA", "BO", "IO")
SCENARIO_TAGS = ("O", "BS", "IS")
CLASSES = {"suggestion": SUGGESTION_LABELS, "sentiment": SENTIMENTS, "scenario": SCENARIO_LABELS}

_NON_WORD = re.compile(r"\W+")


def letters(text: str) -> str:
    """A looser ``text_key``, which also matches "couldnt" and the tokenised "could n't"."""
    return text_key(text).replace(" ", "")


def text_key(text: str) -> str:
    """Texts with the same key are copies of each other, whatever their case and punctuation."""
    return _NON_WORD.sub(" ", text.lower()).strip()
