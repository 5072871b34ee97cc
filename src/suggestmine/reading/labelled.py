"""A user's own labelled sentences."""

from dataclasses import dataclass
from pathlib import Path

from suggestmine.errors import SuggestmineError
from suggestmine.labels import KINDS, SENTIMENTS
from suggestmine.reading.columns import Choices, choose_columns, column_list, find_column
from suggestmine.reading.files import read_tables
from suggestmine.reading.table import Table, unescape_cell

_NO = "no n 0 0.0 false not_suggestion non_suggestion".split()
_YES = "yes y 1 1.0 true suggestion".split()
_LABELS = (
    dict.fromkeys(_NO, ("label", 0))
    | dict.fromkeys(_YES, ("label", 1))
    | {spelling: ("kind", at) for at, kind in enumerate(KINDS) for spelling in (kind, f"{kind}s")}
)
_SENTIMENTS = {
    spelling: ("sentiment", at)
    for at, name in enumerate(SENTIMENTS)
    for spelling in (name, name[:3])
}
_LABEL_COLUMNS = ("label", "labels", "kind", "is_suggestion", "suggestion", "class", "target")
_NAMED_ROWS = 5


@dataclass(frozen=True)
class Labelled:
    text_column: str
    label_column: str
    rows: list[dict[str, str | int]]
    """Each has ``text``, and ``label`` (0 or 1), or ``kind`` or ``sentiment`` as an index."""


def read_labelled(
    path: Path,
    text_column: str | None = None,
    label_column: str | None = None,
    *,
    sentiment: bool = False,
) -> Labelled:
    table = read_tables(path, path.name)[0]
    labels = _SENTIMENTS if sentiment else _LABELS
    label_column = (
        find_column(table, label_column) if label_column else _label_column(table, labels)
    )
    guessed = choose_columns(table, Choices(text_columns=[text_column] if text_column else []))
    texts = [column for column in guessed.text if column != label_column]
    if not texts:
        raise SuggestmineError(f"Name the text of {path} with --text-column. {column_list(table)}")
    rows: list[dict[str, str | int]] = []
    faults = []
    pairs = zip(table.values(texts[0]), table.values(label_column), strict=True)
    for number, (text, label) in enumerate(pairs, 1):
        if not text.strip():
            faults.append(f"row {number} has no text")
        elif _key(label) not in labels:
            faults.append(f"row {number} has {repr(label[:30]) if label.strip() else 'no label'}")
        else:
            target, value = labels[_key(label)]
            rows.append({"text": unescape_cell(text), target: value})
    if faults:
        allowed = SENTIMENTS if sentiment else ("yes", "no", "1", "0", *KINDS)
        raise SuggestmineError(
            f"{path}: data {some_of(faults)}. Each row needs text, and in {label_column!r} one of "
            f"{', '.join(allowed)}."
        )
    return Labelled(texts[0], label_column, rows)


def some_of(faults: list[str]) -> str:
    more = f" and {len(faults) - _NAMED_ROWS} more" if faults[_NAMED_ROWS:] else ""
    return ", ".join(faults[:_NAMED_ROWS]) + more


def _key(label: str) -> str:
    return "_".join(label.lower().replace("-", " ").split())


def _label_column(table: Table, labels: dict[str, tuple[str, int]]) -> str:
    def share(column: str) -> float:
        return sum(_key(value) in labels for value in table.values(column)) / len(table.rows)

    by_name = {_key(column): column for column in table.columns}
    usual = (
        ("sentiment", "polarity", *_LABEL_COLUMNS[:2]) if labels is _SENTIMENTS else _LABEL_COLUMNS
    )
    named = [by_name[name] for name in usual if name in by_name]
    likely = [column for column in named or table.columns if share(column) > 0.5]
    if named or len(likely) == 1:
        return (likely or named)[0]
    raise SuggestmineError(
        f"Name the labels of {table.name} with --label-column. {column_list(table)}"
    )
