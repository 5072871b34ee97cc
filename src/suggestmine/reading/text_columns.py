"""Which columns hold what people wrote."""

import re
from statistics import fmean

from suggestmine.reading import names
from suggestmine.reading.questions import asks_for_changes
from suggestmine.reading.values import is_typed

Samples = dict[str, list[str]]

_CLOSED = re.compile(
    r"how (?:satisfied|likely|often|easy|would you rate|did you hear)|.*selected choice", re.I
)
_PERSONAL = re.compile(r"\byour (?:\w+ )?(?:name|e-?mail|phone|address|job title|postcode)\b", re.I)
_CHINESE = re.compile(r"[\u3400-\u9fff]")
_NOT_TEXT = names.AUTHOR | names.QUESTION | names.ID | names.TITLE | {"translated", "translation"}
_PROSE_WORDS = 5


def text_columns(samples: Samples) -> list[str]:
    """The columns with the best claim. ``samples`` has some non-empty values of each."""
    claims = {name: _claim(name, values) for name, values in samples.items()}
    best = max(claims.values(), default=0)
    found = [name for name, claim in claims.items() if claim == best > 0]
    if best < 3:
        # Nothing in their names says that these are reviews, so only the most like prose counts.
        ranked = sorted(
            found, key=lambda name: -mean_words(samples[name]) * len(set(samples[name]))
        )
        return ranked[:1]
    # "comment type" or "review_score_word" beside "review_text" is a label, not a review.
    least = min(3, max(mean_words(samples[name]) for name in found))
    return [
        name
        for name in found
        if mean_words(samples[name]) >= least
        or _is_open(name)
        or names.head_words(name) <= names.TEXT
    ]


def other_prose(samples: Samples, used: list[str | None]) -> list[str]:
    """Columns that were passed over, though a user might have wanted them."""
    return [
        name
        for name, values in samples.items()
        if name not in used and _claim(name, values) > 1 and mean_words(values) >= _PROSE_WORDS
        if not names.head_words(name) & names.ANSWER
    ]


def is_reply(name: str) -> bool:
    return bool(names.head_words(name) & names.BUSINESS) and not names.is_question(name)


def mean_words(values: list[str]) -> float:
    """Numbers and dates count as no words, and two Chinese characters as one."""
    few = values[:: max(1, len(values) // 30)]
    if 2 * sum(map(is_typed, few)) > len(few):
        return 0
    return fmean(len(v[:500].split()) + len(_CHINESE.findall(v[:500])) / 2 for v in values)


def _claim(name: str, values: list[str]) -> int:
    """4 is named as text, 3 an answer, 2 unnamed prose, 1 a last resort, and 0 never."""
    field, length = names.field_words(name), mean_words(values)
    if not length or _PERSONAL.search(name):
        return 0
    if not _is_open(name) and field & _NOT_TEXT:
        return int(field & _NOT_TEXT <= names.TITLE)
    describes_other = "description" in field and names.head_words(name) & names.OTHER_THINGS
    if describes_other or length < 1.2 or _is_closed(name, values, length):
        return int(bool(field & names.TEXT) and not describes_other)
    if _is_open(name):
        return 4
    # A list within a record holds its replies, unless the record has no text of its own.
    if names.head_words(name) & names.ANSWER or re.search(r"\.\d+\.", name):
        return 3
    return 4 if field & names.TEXT else 2 * (length >= 2)


def _is_open(name: str) -> bool:
    return names.is_question(name) or asks_for_changes(name)


def _is_closed(name: str, values: list[str], length: float) -> bool:
    """Whether the values are picked from a list, one or several at a time."""
    options = {part.strip() for value in values for part in re.split("[,;]", value[:500])}
    repetitive = len(values) >= 20 and len(options) < min(12, len(values) / 4)
    typed_out = names.field_words(name) <= names.TEXT and length >= 3
    return (repetitive and not typed_out) or (bool(_CLOSED.match(name)) and length < 5)
