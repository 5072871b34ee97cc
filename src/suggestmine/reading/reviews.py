"""Tables to reviews, with an account of every row."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from datetime import date
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from suggestmine.errors import SuggestmineError
from suggestmine.labels import text_key
from suggestmine.reading.columns import Choices, Columns, choose_columns, column_list
from suggestmine.reading.files import read_tables
from suggestmine.reading.language import is_chinese, is_english
from suggestmine.reading.questions import asks_for_changes, is_no_answer
from suggestmine.reading.records import object_table
from suggestmine.reading.table import Analysed, Table, distinct_names
from suggestmine.reading.values import parse_dates, parse_rating

MAX_CELL_CHARACTERS = 1_000_000
_LETTER = re.compile(r"[^\W\d_]")
_FILE_NAME = re.compile(r"\S+\.(?:csv|tsv|xlsx|jsonl?|txt|gz)", re.IGNORECASE)
_TAG = re.compile(r"<[^<>]{1,200}>")
_SURROGATE = re.compile("[\ud800-\udfff]")


class Passage(NamedTuple):
    """One cell of a review: its title, its text, or its answer to one question."""

    column: str
    text: str
    asks_for_changes: bool


@dataclass(frozen=True, slots=True)
class Review:
    file: str
    row: int
    """Counts data rows from 1. Header, title and blank rows have no number."""
    id: str
    passages: tuple[Passage, ...]
    date: date | None
    rating: float | None
    group: str | None


@dataclass
class Reading:
    reviews: list[Review] = field(default_factory=list)
    rows: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    columns: dict[str, Columns] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    analysed: Analysed = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        return {
            "rows": {
                "read": self.rows,
                "analysed": len(self.reviews),
                "skipped": dict(sorted(self.skipped.items())),
            },
            "columns": {file: asdict(columns) for file, columns in self.columns.items()},
            "notes": self.notes,
        }


def read_reviews(source: Any, choices: Choices) -> Reading:
    """``source`` is a path, a list of ``Path``, a list of str, a DataFrame or a Dataset."""
    reading = Reading()
    for sheets in _tables(source):
        for table, columns in tables_with_text(sheets, choices, reading.notes):
            reading.columns[table.name] = columns
            if columns.passed_over:
                reading.notes.append(
                    f"{table.name}: {', '.join(map(repr, columns.passed_over))} also holds text, and "
                    "was not analysed. To include it, name every text column with --text-column."
                )
            reading.analysed |= table.analysed
            reading.rows += len(table.rows)
            _read(table, columns, choices, reading)
    _drop_duplicates(reading)
    return reading


def describe_columns(columns: Columns) -> str:
    roles = vars(columns) | {"text": ", ".join(columns.text), "passed_over": None}
    return "; ".join(f"{role}: {name}" for role, name in roles.items() if name)


def _tables(source: Any) -> list[list[Table]]:
    if isinstance(source, str | PathLike):
        source = [Path(source)]
    if not (isinstance(source, Sequence) and source and isinstance(source[0], PathLike)):
        table = object_table(source)
        if (
            table.columns == ["text"]
            and table.rows
            and all(_FILE_NAME.fullmatch(t) for (t,) in table.rows)
        ):
            raise SuggestmineError(
                "A list of str is mined as text. For files, pass pathlib.Path objects."
            )
        return [[table if table.rows else Table(table.name, table.columns or ["text"], [])]]
    paths = list({Path(path).resolve(): Path(path) for path in source}.values())
    # A report is sent around, so it names no folders.
    return list(map(read_tables, paths, distinct_names([path.name for path in paths])))


def tables_with_text(
    sheets: list[Table], choices: Choices, notes: list[str]
) -> list[tuple[Table, Columns]]:
    """The sheets that hold reviews. Each file must have one."""
    usable, errors = [], []
    for table in sheets:
        try:
            columns = choose_columns(table, choices)
            if not columns.text and table.rows:
                raise SuggestmineError(
                    f"No column of {table.name} looks like reviews. Name one with --text-column. "
                    f"{column_list(table)}"
                )
            usable.append((table, columns))
        except SuggestmineError as error:
            errors.append(error)
    if not usable:
        raise errors[0]
    notes += [f"A sheet was left out. {error}" for error in errors]
    # Beside a sheet with headings, a lone column of text is a cover page.
    covers = [pair for pair in usable if pair[0].columns == distinct_names([""])]
    if len(covers) < len(usable):
        notes += [f"{table.name} was left out: it has no headings." for table, _ in covers]
        return [pair for pair in usable if pair not in covers]
    return usable


def _read(table: Table, columns: Columns, choices: Choices, reading: Reading) -> None:
    if table.overflow_row and table.columns[-1] not in columns.text:
        raise SuggestmineError(
            f"{table.name}, data row {table.overflow_row}, has more cells than the header. "
            "Put quotation marks around text that contains the separator."
        )

    def values(column: str | None) -> list[str]:
        return table.values(column) if column else [""] * len(table.rows)

    days = _days(table, columns.date, choices, reading.notes)
    ratings, ids, groups = values(columns.rating), values(columns.id), values(columns.by)
    questions = values(columns.question)
    texts = {name: values(name) for name in filter(None, [columns.title, *columns.text])}
    for at in range(len(table.rows)):
        question = choices.question or questions[at]
        # One person may give one answer to two questions, in two rows with one id.
        key = "" if is_no_answer(ids[at]) else f"{ids[at].strip()} {questions[at]}".strip()
        passages = [
            Passage(name, _checked(cells[at], table, at), asks_for_changes(question or name))
            for name, cells in texts.items()
            if cells[at].strip()
        ]
        if reason := _reason_to_skip(passages, choices.chinese):
            reading.skipped[reason] += 1
            continue
        group = (groups[at].strip() or "(blank)") if columns.by else table.name
        reading.reviews.append(
            Review(
                file=table.name,
                row=at + 1,
                id=key,
                passages=_without_copies(passages),
                date=days[at],
                rating=parse_rating(ratings[at]),
                group=group if choices.by else None,
            )
        )


def _without_copies(passages: list[Passage]) -> tuple[Passage, ...]:
    """Exports repeat a review as its title, or as HTML beside plain text. The shortest stays."""
    if len(passages) == 1:
        return tuple(passages)
    kept = {
        (text_key(_TAG.sub(" ", passage.text)), passage.asks_for_changes): passage
        for passage in sorted(passages, key=lambda passage: -len(passage.text))
    }
    return tuple(passage for passage in passages if passage in kept.values())


def _checked(text: str, table: Table, at: int) -> str:
    if len(text) > MAX_CELL_CHARACTERS:
        raise SuggestmineError(
            f"{table.name}, data row {at + 1}: a cell has over {MAX_CELL_CHARACTERS:,} characters. "
            "Put each review in a row of its own."
        )
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def _reason_to_skip(passages: list[Passage], chinese: bool) -> str | None:
    texts = [passage.text for passage in passages]
    if not any(map(_LETTER.search, texts)):
        return "no text"
    if all(map(is_no_answer, texts)):
        return "no answer"
    text = " ".join(texts)
    if is_english(text) or (chinese and is_chinese(text)):
        return None
    return "not English or Chinese" if chinese else "not English"


def _days(
    table: Table, column: str | None, choices: Choices, notes: list[str]
) -> list[date | None]:
    if column is None:
        return [None] * len(table.rows)
    dates = parse_dates(table.values(column), choices.date_order)
    for values, cause in (
        (dates.ambiguous, "could have the day or the month first (choose with --date-order)"),
        (dates.unreadable, "could not be read"),
    ):
        if values:
            notes.append(
                f"{table.name}: {len(values):,} of the dates in {column!r}, such as "
                f"{min(values)[:40]!r}, {cause}. Those rows count everywhere but in trends."
            )
    return dates.days


def _drop_duplicates(reading: Reading) -> None:
    """The same id with the same text counts once. The latest copy stays, in any row order."""

    def recency(review: Review) -> tuple[date, float, str]:
        return review.date or date.min, review.rating or 0, review.group or ""

    kept: dict[object, Review] = {}
    for place, review in enumerate(reading.reviews):
        texts = (" ".join(passage.text.split()) for passage in review.passages)
        key = (review.id, *texts) if review.id else place
        kept[key] = max(kept.get(key, review), review, key=recency)
    if duplicates := len(reading.reviews) - len(kept):
        reading.skipped["duplicate"] += duplicates
    reading.reviews = list(kept.values())
