"""Which columns hold the text, and which the title, date, rating, id and question."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

from suggestmine.errors import SuggestmineError
from suggestmine.reading import names
from suggestmine.reading.table import Table
from suggestmine.reading.text_columns import (
    Samples,
    is_reply,
    mean_words,
    other_prose,
    text_columns,
)
from suggestmine.reading.values import DateOrder, parse_dates, parse_rating

_SAMPLE = 300
_WRAPPERS = names.vocabulary("reviews attributes label data")
_NOT_THE_DATE = names.vocabulary(
    "version scraped scraping scrapping crawled birth export spent duration"
)


@dataclass(frozen=True, kw_only=True)
class Choices:
    """What the user said about the input. Whatever is left out is guessed."""

    text_columns: Sequence[str] = ()
    date_column: str | None = None
    rating_column: str | None = None
    by: str | None = None
    question: str | None = None
    date_order: DateOrder | None = None
    chinese: bool = False
    """Whether to keep Chinese rows as well as English ones."""
    all_prose: bool = False
    """Whether a guess takes every column of prose."""


@dataclass(frozen=True)
class Columns:
    text: list[str]
    title: str | None
    date: str | None
    rating: str | None
    id: str | None
    question: str | None
    by: str | None
    passed_over: list[str]
    """Other columns of prose, which the guess left out."""


def choose_columns(table: Table, choices: Choices) -> Columns:
    """``text`` is empty if the user named none and none looks like reviews."""
    samples = {
        name: values
        for name in table.columns
        if not is_reply(name) and (values := _sample(table.values(name)))
    }

    def named(given: str | None) -> str | None:
        return None if given is None else find_column(table, given)

    text = [find_column(table, given) for given in dict.fromkeys(choices.text_columns)]
    guessing = not text
    if guessing:
        text = text_columns(samples) if len(table.columns) > 1 else table.columns
        text = [*text, *other_prose(samples, [*text])] if choices.all_prose else text
    rest = {name: values for name, values in samples.items() if name not in text}
    title = _best(rest, _title_fit) if guessing else None
    # Every input has a file name, so it can be compared like a column.
    by_file = (choices.by or "").lower() == "file" and "file" not in map(str.lower, table.columns)
    return Columns(
        text=text,
        title=title,
        date=named(choices.date_column) or _best(rest, _date_fit),
        rating=named(choices.rating_column) or _best(rest, _rating_fit),
        id=_id_column(table),
        question=_best(rest, _question_fit),
        by=None if by_file else named(choices.by),
        passed_over=other_prose(rest, [title]) if guessing else [],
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


def _best(samples: Samples, fit: Callable[[str, list[str]], float]) -> str | None:
    fits = {name: fit(name, values) for name, values in samples.items()}
    return max((name for name in fits if fits[name] > 0), key=fits.__getitem__, default=None)


def _name_fit(name: str, role: frozenset[str]) -> float:
    """Above zero if the name has the role's words, and higher the more it is the review's own."""
    words = names.words_of(name)
    if not words & role:
        return 0
    unexplained = words - role - names.REVIEW - _WRAPPERS
    others = bool(words & names.OTHER_THINGS and not words & {"review", "comment"})
    return 3 + bool(words & {"review", "overall"}) / 2 - min(1, len(unexplained) / 5) - 1.5 * others


def _title_fit(name: str, values: list[str]) -> float:
    fit = _name_fit(name, names.TITLE)
    # A product's title repeats, and is not something that the reviewer wrote.
    varied = len(set(values)) > min(20, len(values) / 4)
    return fit if fit >= 3 and varied and mean_words(values) else 0


def _question_fit(name: str, values: list[str]) -> float:
    return _name_fit(name, names.QUESTION) * any(map(names.is_question, values))


def _rating_fit(name: str, values: list[str]) -> float:
    fit = _name_fit(name, names.RATING)
    if not fit or names.words_of(name) & {
        "count",
        "average",
        "avg",
        "vote",
        "helpful",
        "sentiment",
    }:
        return 0
    ratings = [rating for rating in map(parse_rating, values) if rating is not None]
    # A bare "score" above ten counts votes.
    top = 10 if names.words_of(name) & names.RATING == {"score"} else 100
    if len(ratings) < 0.8 * len(values) or max(ratings) > top:
        return 0
    # A product's overall score has many decimals. One person's rating has few.
    return fit + fmean(rating * 2 == int(rating * 2) for rating in ratings)


def _date_fit(name: str, values: list[str]) -> float:
    words = names.words_of(name)
    # Only its name shows that a column of numbers, or of versions like 1.2.10, holds dates.
    fit = _name_fit(name, names.DATE) or 0.3 * bool(re.search("[-/]", values[0]))
    few = values[:: max(1, len(values) // 30)]
    if not fit or words & _NOT_THE_DATE or 2 * len(parse_dates(few).unreadable) >= len(few):
        return 0
    later = words & {"updated", "update", "modified", "end", "seen", "added"} or (
        words & names.ANSWER and "review" in words
    )
    return fit / 2 if later else fit


def _id_column(table: Table) -> str | None:
    """A review's own id. A product's or user's id would make different reviews look like copies."""
    counts = {
        name: len(set(table.values(name)))
        for name in table.columns
        if (words := names.words_of(name)) & names.ID
        and words <= names.ID | names.REVIEW | _WRAPPERS
    }
    best = max(counts, key=counts.__getitem__, default=None)
    return best if best and counts[best] * 3 >= len(table.rows) else None
