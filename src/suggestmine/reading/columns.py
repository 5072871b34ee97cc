"""Which columns hold the text, and which the title, date, rating, id and question."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

from suggestmine.errors import SuggestmineError
from suggestmine.reading import names
from suggestmine.reading.table import Table
from suggestmine.reading.values import DateOrder, is_typed, parse_dates, parse_rating

_SAMPLE = 300
_CLOSED_QUESTION = re.compile(r"how (?:satisfied|likely|often|easy|would you rate)|which ", re.I)
_CHINESE = re.compile(r"[\u3400-\u9fff]")
_NOT_THE_REVIEW = names.AUTHOR | names.QUESTION | names.ID | {"translated", "translation"}
_NOT_THE_DATE = names.BUSINESS | {"scraped", "scraping", "scrapping", "crawled", "birth", "export"}


@dataclass(frozen=True, kw_only=True)
class Choices:
    """What the user said about the input. Whatever is left out is guessed."""

    text_columns: Sequence[str] = ()
    date_column: str | None = None
    rating_column: str | None = None
    by: str | None = None
    question: str | None = None
    date_order: DateOrder | None = None


@dataclass(frozen=True)
class Columns:
    text: list[str]
    title: str | None
    date: str | None
    rating: str | None
    id: str | None
    question: str | None
    by: str | None


def choose_columns(table: Table, choices: Choices) -> Columns:
    """``text`` is empty if the user named none and none looks like reviews."""
    samples = {column: _sample(table.values(column)) for column in table.columns}
    own = {name: values for name, values in samples.items() if values and not _is_reply(name)}

    def named(given: str | None) -> str | None:
        return None if given is None else find_column(table, given)

    text = [find_column(table, given) for given in dict.fromkeys(choices.text_columns)]
    title = None
    if not text:
        text = _text_columns(own) if len(samples) > 1 else list(samples)
        title = _best(own, names.TITLE, _title_fit, but=text)
    # Every input has a file name, so it can be compared like a column.
    by_file = (choices.by or "").lower() == "file" and "file" not in map(str.lower, table.columns)
    return Columns(
        text=text,
        title=title,
        date=named(choices.date_column) or _date_column(own, but=text),
        rating=named(choices.rating_column) or _best(own, names.RATING, _rating_fit, but=text),
        id=_id_column(table),
        question=_best(own, names.QUESTION, lambda _, values: _length(values) - 1.5, but=text),
        by=None if by_file else named(choices.by),
    )


def find_column(table: Table, given: str) -> str:
    if given in table.columns:
        return given
    wanted = " ".join(given.split()).casefold()
    for column in table.columns:
        if wanted in (column.casefold(), column.casefold().rpartition(".")[2]):
            return column
    raise SuggestmineError(f"{table.name} has no column {given!r}. {column_list(table)}")


def column_list(table: Table) -> str:
    listed = ", ".join(repr(column[:60]) for column in table.columns[:30])
    return f"Its columns: {listed}{', ...' if table.columns[30:] else '.'}"


def _sample(values: list[str]) -> list[str]:
    """Non-empty values, picked without regard to the order of the rows."""
    filled = [value for value in values if value and not value.isspace()]
    # Sorted values at even steps keep each value's share, which shows a closed set of answers.
    return sorted(filled)[:: max(1, len(filled) // _SAMPLE)]


def _few(sample: list[str]) -> list[str]:
    return sample[:: max(1, len(sample) // 30)]


def _is_reply(name: str) -> bool:
    words = names.words_of(name)
    return bool(words & names.BUSINESS) and not names.is_question(name) and len(words) < 7


def _length(values: list[str]) -> float:
    """Mean words in a value, counting two Chinese characters as a word."""
    few = _few(values)
    if 2 * sum(map(is_typed, few)) > len(few):
        return 0
    return fmean(len(v[:500].split()) + len(_CHINESE.findall(v[:500])) / 2 for v in values)


def _text_columns(samples: dict[str, list[str]]) -> list[str]:
    strong, answers, unnamed = [], [], {}
    for name, values in samples.items():
        words, length = names.words_of(name), _length(values)
        repetitive = len(values) >= 20 and len(set(values)) < min(12, len(values) / 4)
        if names.is_question(name):
            if length >= (5 if _CLOSED_QUESTION.match(name) else 1.2) and not repetitive:
                strong.append(name)
        elif not length or _last_words(name) & _NOT_THE_REVIEW or words & names.TITLE:
            continue
        elif words & names.TEXT and length >= 1.2 and not (repetitive and length < 3):
            strong.append(name)
        elif words & names.ANSWER and length >= 1.2 and not (repetitive and length < 3):
            answers.append(name)
        elif (length >= 2 and not (repetitive and length < 4)) or _last_words(name) <= names.TEXT:
            unnamed[name] = length * len(set(values)) ** 0.5
    for found in (strong, answers):
        if found:
            # "review_score_word" or "comment type" beside "review_text" is a label, not a review.
            longest = max(_length(samples[name]) for name in found)
            return [
                n for n in found if names.is_question(n) or _length(samples[n]) >= min(3, longest)
            ]
    titles = [name for name in samples if names.words_of(name) & names.TITLE]
    return [max(unnamed, key=unnamed.__getitem__)] if unnamed else titles[:1]


def _last_words(name: str) -> frozenset[str]:
    """A nested field is what its last part says: ``author.review`` is not an author."""
    return names.words_of(name.removesuffix(".label").rpartition(".")[2]) or frozenset({""})


def _best(
    samples: dict[str, list[str]],
    vocabulary: frozenset[str],
    fit: Callable[[str, list[str]], float],
    but: list[str],
) -> str | None:
    fits = {
        name: fit(name, values)
        for name, values in samples.items()
        if names.words_of(name) & vocabulary and name not in but
    }
    return max((name for name in fits if fits[name] > 0), key=fits.__getitem__, default=None)


def _title_fit(name: str, values: list[str]) -> float:
    # A product's or a job's title repeats, and is not something that the reviewer wrote.
    own = names.words_of(name) - names.TITLE <= names.TEXT | {"attributes", "label", "data"}
    return _length(values) if own and len(set(values)) > len(values) / 4 else 0


def _rating_fit(name: str, values: list[str]) -> float:
    ratings = [rating for rating in map(parse_rating, values) if rating is not None]
    words = names.words_of(name)
    if (
        len(ratings) < 0.8 * len(values)
        or max(ratings) > 100
        or words & {"count", "average", "avg"}
    ):
        return 0
    # A product's overall score has many decimals. One person's rating has few.
    halves = fmean(rating * 2 == int(rating * 2) for rating in ratings)
    return 1 + halves + bool(words & (names.RATING - {"score"})) - len(words) / 100


def _date_column(samples: dict[str, list[str]], but: list[str]) -> str | None:
    fits = {}
    for name, values in samples.items():
        words = names.words_of(name)
        named = bool(words & names.DATE) and "version" not in words
        # Only its name shows that a column of numbers, or of versions like 1.2.10, holds dates.
        if name in but or words & _NOT_THE_DATE or not (named or re.search("[-/]", values[0])):
            continue
        few = _few(values)
        if len(parse_dates(few).unreadable) < 0.5 * len(few):
            later = bool(words & {"updated", "update", "modified", "end"})
            fits[name] = named + bool(words & names.TEXT) - later
    return max(fits, key=fits.__getitem__, default=None)


def _id_column(table: Table) -> str | None:
    """A review's own id. A product's or user's id would make different reviews look like copies."""
    counts = {
        name: len(set(table.values(name)))
        for name in table.columns
        if (words := names.words_of(name)) & names.ID
        and words <= names.ID | names.ID_OWNERS | {"attributes", "label"}
    }
    return max(counts, key=counts.__getitem__, default=None)
