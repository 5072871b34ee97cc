"""The shape that every format is read into."""

import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

Rows = list[list[str]]
Analysed = dict[tuple[str, bool], dict[str, Any]]
"""What ``Annotator`` found, by a sentence's text and whether its question asked for changes."""
ANALYSIS_COLUMN = "suggestmine"
_FORMULA = re.compile(r"[\s']*[=+\-@＝＋－＠]")


@dataclass(frozen=True)
class Table:
    """Data rows only, all as wide as ``columns``. Cells stay text, so ``2.10`` and ``007`` survive."""

    name: str
    columns: list[str]
    rows: Rows
    overflow_row: int | None = None
    """The first row with more cells than the header. Its surplus was joined to the last cell."""
    analysed: Analysed = field(default_factory=dict)

    def values(self, column: str) -> list[str]:
        index = self.columns.index(column)
        return [row[index] for row in self.rows]


def distinct_names(names: list[str]) -> list[str]:
    """Name unnamed columns by position, and number repeated names."""
    seen: Counter[str] = Counter()
    distinct = []
    for position, given in enumerate(names, 1):
        name = " ".join(given.split()) or f"column {position}"
        unique = name
        while seen[unique]:
            seen[name] += 1
            unique = f"{name} ({seen[name]})"
        seen[unique] += 1
        distinct.append(unique)
    return distinct


def as_text(value: Any) -> str:
    """A typed cell as it would be spelled in a CSV file."""
    if isinstance(value, str):
        return value
    if value is None or str(value) in ("nan", "NaT", "<NA>"):
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.isoformat() if isinstance(value, date | datetime) else str(value)


def escape_cell(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unescape_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
