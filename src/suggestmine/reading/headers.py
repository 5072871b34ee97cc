"""Find the header among a file's first rows, if it has one."""

from suggestmine.reading.names import is_column_name, is_question
from suggestmine.reading.table import Rows, Table, distinct_names
from suggestmine.reading.values import is_typed

_MAX_TITLE_ROWS = 15
_SAMPLE_ROWS = 60


def table_from_rows(rows: Rows, name: str, delimiter: str = " ") -> Table:
    rows = [row for row in rows if "".join(row).strip()]
    at = find_header(rows[:_SAMPLE_ROWS])
    if at is None:
        names = [""] * max(map(len, rows), default=0)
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


def find_header(rows: Rows) -> int | None:
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    if max(filled, default=0) <= 1:
        # Nothing but its wording tells a lone heading from a review.
        headings = (
            at for at, row in enumerate(rows[:3]) if is_column_name("".join(row), whole=True)
        )
        return next((at for at in headings if at == 0 or _are_titles(rows[:at], rows[at])), None)
    for at, row in enumerate(rows[:_MAX_TITLE_ROWS]):
        # A title, or a "Generated on" line, has fewer cells than a header somewhere below it.
        if filled[at] <= 2 and any(
            filled[later] > filled[at] and _is_header(rows[later], rows[later + 1 :])
            for later in range(at + 1, min(len(rows), _MAX_TITLE_ROWS))
        ):
            continue
        if _is_header(row, rows[at + 1 :]):
            return at
        if filled[at] > 2:
            break
    return None


def _are_titles(rows: Rows, heading: list[str]) -> bool:
    sentences = any("".join(row).rstrip().endswith((".", "!", "?")) for row in rows)
    return not sentences and not is_question("".join(heading))


def _is_header(row: list[str], below: Rows) -> bool:
    cells = [cell for cell in row if cell.strip()]
    if len(cells) == 1:
        return is_column_name(cells[0], whole=True)
    named = sum(is_column_name(cell, whole=True) for cell in cells)
    if any(map(is_typed, cells)):
        return named > 1
    if named:
        return True
    if any(cell.strip() and _is_typed_column(below, index) for index, cell in enumerate(row)):
        return True
    lengths = sorted(max(map(len, other)) for other in below)
    terse = all(len(cell.split()) <= 3 and not cell.endswith((".", "!")) for cell in cells)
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
    if len(rows) > 1 and any('"ImportId"' in cell for cell in rows[1]):  # Qualtrics
        return rows[0], rows[2:]
    if rows and {"Response", "Open-Ended Response"} & set(rows[0]):  # SurveyMonkey
        second = rows[0] + [""] * len(names)
        return [name or part for name, part in zip(names, second, strict=False)], rows[1:]
    if rows and len(names) > 1 and _is_second_header(names, rows):
        return rows[0], rows[1:]
    return names, rows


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
