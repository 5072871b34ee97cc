"""CSV, TSV and plain text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from suggestmine.errors import SuggestmineError
from suggestmine.reading.headers import find_header, table_from_rows
from suggestmine.reading.names import is_column_name
from suggestmine.reading.table import Rows, Table
from suggestmine.reading.values import is_typed

_DELIMITERS = "\t;,|"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[\r\n]+', re.IGNORECASE)
_SAMPLE_CHARACTERS = 200_000
_SAMPLE_ROWS = 200
# Stands in for the delimiter of a one-column file. Typed text does not contain it.
_NO_DELIMITER = "\x1f"


def delimited_table(text: str, name: str, suffix: str) -> Table:
    # The csv module has only this process-wide limit. reviews.py enforces ours, with a message.
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    if hint := _EXCEL_HINT.match(text):
        text, delimiter = text[hint.end() :], hint[1]
    else:
        delimiter = _find_delimiter(text[:_SAMPLE_CHARACTERS])
    quoted = delimiter != _NO_DELIMITER or suffix in (".csv", ".tsv")
    try:
        rows = list(_reader(text, delimiter, quoted, strict=True))
        if delimiter == "\t" and any(map(_swallows_rows, rows)):
            raise csv.Error
    except csv.Error:
        # Tab-separated and one-column files are often written with no quoting at all.
        unquoted = delimiter in ("\t", _NO_DELIMITER)
        rows = (
            list(_reader(text, delimiter, False)) if unquoted else _lenient(text, delimiter, name)
        )
    return table_from_rows(rows, name, delimiter)


def _reader(text: str, delimiter: str, quoted: bool, strict: bool = False) -> Iterator[list[str]]:
    rows = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=_padded(text[:_SAMPLE_CHARACTERS], delimiter),
        strict=strict,
    )
    return filter(None, rows)


def _swallows_rows(row: list[str]) -> bool:
    """A stray quotation mark was closed by another, rows later, such as the one in 13"."""
    return any(
        "\t" in cell and "\n" in cell and cell.count("\t") % max(1, len(row) - 1) == 0
        for cell in row
    )


def _padded(text: str, delimiter: str) -> bool:
    """Whether the file has a space after each delimiter, going by its first delimited line."""
    first = next((line for line in text.splitlines() if delimiter in line), "")
    return first.count(delimiter) == first.count(f"{delimiter} ") > 0


def _lenient(text: str, delimiter: str, name: str) -> Rows:
    """Accept a stray quotation mark within a line, but not one that would swallow later rows."""
    lines = io.StringIO(text, newline="").readlines()
    reader = csv.reader(lines, delimiter=delimiter)
    rows, start = [], 0
    for row in reader:
        if reader.line_num > start + 1:
            try:
                next(csv.reader(lines[start : reader.line_num], delimiter=delimiter, strict=True))
            except csv.Error as error:
                raise SuggestmineError(
                    f"{name}, line {start + 1}: a quotation mark opens a cell and is not closed "
                    "properly. Close or remove it."
                ) from error
        rows.append(row)
        start = reader.line_num
    return rows


def _find_delimiter(sample: str) -> str:
    fits = {delimiter: _fit(sample, delimiter) for delimiter in _DELIMITERS if delimiter in sample}
    best = max(fits, key=fits.__getitem__, default=_NO_DELIMITER)
    return best if fits.get(best, (0,))[0] else _NO_DELIMITER


def _fit(sample: str, delimiter: str) -> tuple[int, float, int]:
    """How well a delimiter gives a table: the kind of evidence, then regularity, then width."""
    rows: Rows = []
    with suppress(csv.Error):
        filled = (
            row
            for row in csv.reader(io.StringIO(sample, newline=""), delimiter=delimiter)
            if "".join(row).strip()
        )
        rows.extend(islice(filled, _SAMPLE_ROWS))
    if not rows:
        return 0, 0, 0
    width, count = Counter(map(len, rows)).most_common(1)[0]
    regularity = count / len(rows)
    # Commas in prose have a space after them. Commas between cells seldom do.
    later_cells = [cell for row in rows for cell in row[1:]]
    prose = 2 * sum(cell.startswith(" ") for cell in later_cells) > len(later_cells)
    header = find_header(rows)
    names = [] if header is None else rows[header]
    if min(width, len(names)) > 1 and any(is_column_name(name, whole=prose) for name in names):
        return 2, regularity, len(names)
    typed = any(is_typed(cell) for cell in rows[-1])
    if width > 1 and regularity > 0.7 and (not prose or (typed and regularity == 1)):
        return 1, regularity, width
    return 0, 0, 0
