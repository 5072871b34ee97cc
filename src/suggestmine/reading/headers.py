"""Find the header among a file's first rows, if it has one."""

from collections import Counter
from itertools import accumulate, zip_longest

from suggestmine.reading.names import TEXT, is_column_name, is_question, is_sentence, words_of
from suggestmine.reading.table import Rows, Table, distinct_names
from suggestmine.reading.values import is_typed

_MAX_TITLE_ROWS = 15
_SAMPLE_ROWS = 60
_SURVEYMONKEY = {"Response", "Open-Ended Response"}


def table_from_rows(rows: Rows, name: str, delimiter: str = " ") -> Table:
    rows = [row for row in rows if "".join(row).strip()]
    at = find_header(rows[:_SAMPLE_ROWS])
    if at is None:
        names = [""] * _usual_width(rows)
    else:
        names, rows = _join_header_rows(rows[at], rows[at + 1 :])
    width, overflow_row = len(names), None
    for number, row in enumerate(rows, 1):
        if len(row) < width:
            row += [""] * (width - len(row))
        elif len(row) > width:
            if "".join(row[width:]).strip():
                overflow_row = overflow_row or number
                row[width - 1] = delimiter.join(row[width - 1 :])
            del row[width:]
    return Table(name, distinct_names(names), rows, overflow_row)


def _usual_width(rows: Rows) -> int:
    """The fewest cells that are common. Longer rows have a separator within their text."""
    widths = Counter(map(len, rows))
    return min(
        (width for width, count in widths.items() if 4 * count >= max(widths.values())), default=0
    )


def find_header(rows: Rows) -> int | None:
    top = [[cell for cell in row if cell.strip()] for row in rows[:_MAX_TITLE_ROWS]]
    if all(sum(bool(cell.strip()) for cell in row) <= 1 for row in rows):
        return _lone_heading(["".join(cells) for cells in top[:3]])
    named = [sum(is_column_name(cell, whole=True) for cell in cells) for cells in top]
    found = None
    for at, cells in enumerate(top):
        if found is None:
            # A title, or an "Exported on" line, is shorter than the header or names less.
            under_titles = all(len(above) < min(3, len(cells)) for above in top[:at])
            better = under_titles or named[at] > max(1, *named[:at])
        else:
            wider = len(top[found]) == 1 < len(cells) and named[at] > 0
            better = wider or (named[at] > max(1, named[found]) and len(cells) >= len(top[found]))
        if better and _is_header(rows[at], rows[at + 1 :], named[at]):
            found = at
    return found


def _lone_heading(lines: list[str]) -> int | None:
    """Nothing but its wording tells the heading of a single column from a review."""
    for at, line in enumerate(lines):
        if is_column_name(line, whole=True) and (at == 0 or words_of(line) & TEXT):
            return at
        if is_sentence(line):
            break
    return None


def _is_header(row: list[str], below: Rows, named: int) -> bool:
    cells = [cell for cell in row if cell.strip()]
    if len(cells) == 1:
        return named == 1
    if any(is_typed(cell) or (is_sentence(cell) and not is_question(cell)) for cell in cells):
        return named > 1
    if named or any(cell.strip() and _is_typed_column(below, at) for at, cell in enumerate(row)):
        return True
    lengths = sorted(max(map(len, other)) for other in below)
    terse = all(len(cell.split()) <= 3 for cell in cells)
    return (terse or any(map(is_question, cells))) and (
        any(is_column_name(cell, whole=False) for cell in cells)
        or (bool(lengths) and max(map(len, cells)) * 2 < lengths[len(lengths) // 2])
    )


def _is_typed_column(rows: Rows, index: int) -> bool:
    values = [row[index] for row in rows if index < len(row) and row[index].strip()]
    return bool(values) and sum(map(is_typed, values)) > 0.8 * len(values)


def _join_header_rows(names: list[str], rows: Rows) -> tuple[list[str], Rows]:
    """Survey tools spread a header over several rows. Joined exports repeat it."""
    rows = [row for row in rows if row != names] if len(names) > 1 else rows
    if rows and any('"ImportId"' in cell for cell in rows[0]):  # Qualtrics, below its questions
        return names, rows[1:]
    if len(rows) > 1 and any('"ImportId"' in cell for cell in rows[1]):
        return rows[0], rows[2:]
    if rows and not rows[0][0].strip() and _SURVEYMONKEY & set(map(str.strip, rows[0])):
        # A question is written once, above the first of its answer columns.
        questions = list(accumulate(names, _or_previous))
        parts = ["" if part.strip() in _SURVEYMONKEY else part for part in rows[0]]
        return [" ".join(pair) for pair in zip_longest(questions, parts, fillvalue="")], rows[1:]
    if rows and len(names) > 1 and _is_second_header(names, rows):
        return rows[0], rows[1:]
    return names, rows


def _or_previous(previous: str, name: str) -> str:
    return name.strip() or previous


def _is_second_header(names: list[str], rows: Rows) -> bool:
    """Codes such as ``Q1`` above, and the questions themselves below."""
    return (
        len(rows[0]) == len(names)
        and any(map(is_question, rows[0]))
        and not any(map(is_typed, rows[0]))
        and any(
            is_column_name(cell, whole=False) and _is_typed_column(rows[1:_SAMPLE_ROWS], index)
            for index, cell in enumerate(rows[0])
        )
    )
