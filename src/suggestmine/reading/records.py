"""JSON, JSON Lines and Python objects."""

import json
from collections.abc import Iterator
from typing import Any

from suggestmine.errors import SuggestmineError
from suggestmine.reading.headers import table_from_rows
from suggestmine.reading.table import Table, as_text, distinct_names

MAX_DEPTH = 50
# A record's own lists, such as tags or edits, are read this far. Reviews are not kept in them.
_MAX_LIST_ITEMS = 20


def json_table(text: str, name: str) -> Table:
    try:
        documents = list(_documents(text))
        records = _records(documents[0] if len(documents) == 1 else documents, 0)
        return records_table(records, name)
    except json.JSONDecodeError as error:
        raise SuggestmineError(
            f"{name}, line {error.lineno}: not valid JSON ({error.msg})."
        ) from error
    except RecursionError as error:
        raise SuggestmineError(f"{name} is nested over {MAX_DEPTH} levels deep.") from error


def records_table(records: list[Any], name: str) -> Table:
    if records and all(isinstance(record, list) for record in records):
        return table_from_rows([list(map(as_text, record)) for record in records], name)
    flat = [dict(_flatten(record, "", 0)) for record in records]
    names = list(dict.fromkeys(key for record in flat for key in record))
    rows = [[record.get(key, "") for key in names] for record in flat]
    return Table(name, distinct_names([key or "text" for key in names]), rows)


def object_table(source: Any) -> Table:
    """A list of strings or dicts, a pandas DataFrame or Series, or a ``datasets.Dataset``."""
    if hasattr(source, "columns") and hasattr(source, "itertuples"):
        rows = [list(map(as_text, row)) for row in source.itertuples(index=False, name=None)]
        return Table("input", distinct_names(list(map(str, source.columns))), rows)
    if isinstance(source, dict | bytes) or not hasattr(source, "__iter__"):
        raise SuggestmineError(
            f"Cannot mine a {type(source).__name__}: give a path, a list of str, a DataFrame or "
            "one split of a Dataset."
        )
    return records_table(source.to_list() if hasattr(source, "to_list") else list(source), "input")


def _documents(text: str) -> Iterator[Any]:
    """Each JSON value in turn, which covers one document and JSON Lines alike."""
    decoder = json.JSONDecoder(parse_float=str, parse_int=str, strict=False)
    position = 0
    while True:
        while position < len(text) and text[position].isspace():
            position += 1
        if position == len(text):
            return
        document, position = decoder.raw_decode(text, position)
        yield document


def _records(value: Any, depth: int) -> list[Any]:
    """Unwrap envelopes and pages, down to the list of reviews."""
    _check_depth(depth)
    if isinstance(value, list):
        if _are_pages(value[:_MAX_LIST_ITEMS], depth):
            return [record for page in value for record in _records(page, depth + 1)]
        return value
    if not isinstance(value, dict):
        return [value]
    parts = list(value.values())
    if "columns" in value and isinstance(value.get("data"), list):  # pandas, orient="split"
        return [dict(zip(value["columns"], row, strict=False)) for row in value["data"]]
    if len(parts) > 1 and all(_is_column(part, parts[0]) for part in parts):
        columns = [part.values() if isinstance(part, dict) else part for part in parts]
        return [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]
    if len(parts) > 1 and all(isinstance(p, dict) and p.keys() == parts[0].keys() for p in parts):
        return parts
    lists = _inner_lists(value, depth)
    if not lists or (_has_prose(value) and not any(_has_prose(i[0]) for i in lists if i)):
        return [value]
    # Reviews may be filed under one key for each country or product, so take every such list.
    longest = max(lists, key=lambda inner: len(str(inner[:_MAX_LIST_ITEMS])))
    alike = [inner for inner in lists if inner and _shape(inner[0]) == _shape(longest[0])]
    return _records([record for inner in alike for record in inner], depth + 1)


def _are_pages(items: list[Any], depth: int) -> bool:
    """Pages say nothing themselves, and hold lists of records that do."""
    return not any(map(_has_prose, items)) and any(
        len(inner) > 2 or any(map(_has_prose, inner))
        for item in items
        for inner in _inner_lists(item, depth)
        if inner and isinstance(inner[0], dict)
    )


def _inner_lists(value: Any, depth: int) -> list[list[Any]]:
    _check_depth(depth)
    if isinstance(value, dict):
        return [inner for part in value.values() for inner in _inner_lists(part, depth + 1)]
    return [value] if isinstance(value, list) else []


def _is_column(part: Any, first: Any) -> bool:
    if isinstance(part, dict):
        return isinstance(first, dict) and len(part) == len(first) and all(map(str.isdigit, part))
    return (
        isinstance(part, list)
        and isinstance(first, list)
        and len(part) == len(first)
        and not any(isinstance(cell, dict | list) for cell in part)
    )


def _has_prose(value: Any) -> bool:
    parts = value.values() if isinstance(value, dict) else [value]
    return any(isinstance(part, str) and len(part.split()) > 3 for part in parts)


def _shape(record: Any) -> Any:
    return next(iter(record), None) if isinstance(record, dict) else type(record)


def _flatten(value: Any, path: str, depth: int) -> Iterator[tuple[str, str]]:
    _check_depth(depth)
    if isinstance(value, dict | list):
        items = value.items() if isinstance(value, dict) else enumerate(value[:_MAX_LIST_ITEMS])
        for key, part in items:
            yield from _flatten(part, f"{path}.{key}" if path else str(key), depth + 1)
    else:
        yield path, as_text(value)


def _check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise RecursionError
