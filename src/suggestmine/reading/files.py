"""A file, in whichever format, to tables."""

import io
import re
from pathlib import Path

from suggestmine.errors import SuggestmineError
from suggestmine.reading.content import FORMATS, decode, read_bytes
from suggestmine.reading.delimited import delimited_table
from suggestmine.reading.headers import table_from_rows
from suggestmine.reading.parquet import is_parquet, parquet_table
from suggestmine.reading.records import json_table
from suggestmine.reading.table import Table, as_text

_JSON_START = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:[\[{\]]|"[^"]*"\s*[,\]]))')
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_tables(path: Path, name: str) -> list[Table]:
    """One table, or one for each sheet of a workbook."""
    content = b"" if is_parquet(path) else read_bytes(path)
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if is_parquet(path):
        tables = [parquet_table(path, name)]
    elif content.startswith(_WORKBOOK_STARTS):
        tables = _sheets(content, name)
    elif not (text := decode(content, name)).strip():
        tables = []
    elif suffix in (".json", ".jsonl", ".ndjson") or _JSON_START.match(text):
        tables = [json_table(text, name)]
    else:
        tables = [delimited_table(text, name, suffix)]
    if not any(table.rows for table in tables):
        raise SuggestmineError(f"{name} is empty: it has no rows of data.")
    return [table for table in tables if table.rows]


def _sheets(content: bytes, name: str) -> list[Table]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = {
            sheet: book.get_sheet_by_name(sheet, load_merged_cells=False).to_python()
            for sheet in visible
        }
    except CalamineError as error:
        raise SuggestmineError(f"{name} is not a readable workbook ({error}). {FORMATS}") from error
    filled = {sheet: rows for sheet, rows in sheets.items() if rows}
    return [
        table_from_rows(
            [list(map(as_text, row)) for row in rows],
            f"{name} [{sheet}]" if len(filled) > 1 else name,
        )
        for sheet, rows in filled.items()
    ]
