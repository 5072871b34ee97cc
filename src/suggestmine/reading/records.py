"""JSON, JSON Lines and Python objects."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from suggestmine.errors import SuggestmineError
from suggestmine.reading.headers import table_from_rows
from suggestmine.reading.names import vocabulary, words_of
from suggestmine.reading.table import ANALYSIS_COLUMN, Analysed, Table, as_text, distinct_names

MAX_DEPTH = 50
# A record's own lists, such as tags or edits, are read this far. Reviews are not kept in them.
_MAX_LIST_ITEMS = 20
_MAX_COLUMNS = 500
_LIST_NAMES = vocabulary(
    "data items results records rows entries entry responses feedback tickets children"
)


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
    # Objects keyed by user or date would add a column for each key. The rarest are left out.
    uses = Counter(key for record in flat for key in record)
    common = dict(uses.most_common(_MAX_COLUMNS))
    names = [key for key in uses if key in common]
    rows = [[record.get(key, "") for key in names] for record in flat]
    return Table(
        name, distinct_names([key or "text" for key in names]), rows, None, _analysed(records)
    )


def _analysed(records: list[Any]) -> Analysed:
    cells = (record.get(ANALYSIS_COLUMN) for record in records if isinstance(record, dict))
    return {
        (sentence["text"], sentence["asked_for_changes"]): sentence
        for cell in cells
        if isinstance(cell, list)
        for sentence in cell
        # Text formats cannot hold the embedding's bytes, so their sentences are analysed again.
        if isinstance(sentence, dict) and isinstance(sentence.get("embedding", ""), bytes | None)
        if sentence.keys() >= {"text", "asked_for_changes", "aspects", "scenarios", "focus"}
    }


def object_table(source: Any) -> Table:
    """A list of strings or dicts, a pandas DataFrame or Series, or a ``datasets.Dataset``."""
    if hasattr(source, "columns") and hasattr(source, "itertuples"):
        source = source.drop(columns=ANALYSIS_COLUMN, errors="ignore")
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
        if any(_is_page(item, depth) for item in value[:_MAX_LIST_ITEMS]):
            return [record for page in value for record in _page_records(page, depth + 1)]
        return value
    if not isinstance(value, dict):
        return [value]
    parts = list(value.values())
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        header = [name.get("name") if isinstance(name, dict) else name for name in value["columns"]]
        if all(isinstance(row, list) for row in value["data"]):
            return [dict(zip(map(str, header), row, strict=False)) for row in value["data"]]
    if len(parts) > 1 and all(_is_column(part, parts[0]) for part in parts):
        columns = [part.values() if isinstance(part, dict) else part for part in parts]
        return [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]
    lists = [(key, inner) for key, inner in _collections(value, "", depth) if inner]
    if not lists or (_has_prose(value) and not any(_has_prose(inner[0]) for _, inner in lists)):
        return [value]
    _, best = max(lists, key=lambda named: (_list_rank(named[0]), len(str(named[1][:50]))))
    # Reviews may be filed under one key for each country or product, so take every such list.
    ranked = [(key, inner) for key, inner in lists if _alike(inner[0], best[0])]
    top = max(_list_rank(key) for key, _ in ranked)
    chosen = [record for key, inner in ranked if _list_rank(key) == top for record in inner]
    return _records(chosen, depth + 1)


def _page_records(page: Any, depth: int) -> list[Any]:
    """An empty page has no records, where an envelope without a list is one."""
    empty = isinstance(page, dict) and not any(inner for _, inner in _collections(page, "", depth))
    return [] if empty and not _has_prose(page) else _records(page, depth)


def _is_page(item: Any, depth: int) -> bool:
    """A page or a product lists reviews. A review's own lists hold its tags, photos or replies."""
    if isinstance(item, list):
        return any(isinstance(part, dict) for part in item)
    ranks = [_list_rank(key) for key, inner in _collections(item, "", depth) if inner]
    return 2 in ranks or (1 in ranks and not _has_prose(item))


def _list_rank(key: str) -> int:
    return 2 if "reviews" in words_of(key) else int(bool(words_of(key) & _LIST_NAMES))


def _collections(value: Any, key: str, depth: int) -> list[tuple[str, list[Any]]]:
    """Each list within ``value``, and each object of like records keyed by id, with its key."""
    _check_depth(depth)
    if not isinstance(value, dict):
        return [(key, value)] if isinstance(value, list) else []
    parts = list(value.values())
    if len(parts) > 1 and all(isinstance(part, dict) and _alike(part, parts[0]) for part in parts):
        return [(key, parts)]
    return [found for name, part in value.items() for found in _collections(part, name, depth + 1)]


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
    """Whether it has text of its own, outside any list."""
    if isinstance(value, dict):
        return any(map(_has_prose, value.values()))
    return isinstance(value, str) and len(value.split()) > 2


def _alike(first: Any, second: Any) -> bool:
    if isinstance(first, dict) and isinstance(second, dict):
        return 2 * len(first.keys() & second.keys()) >= len(first.keys() | second.keys())
    return type(first) is type(second)


def _flatten(value: Any, path: str, depth: int) -> Iterator[tuple[str, str]]:
    _check_depth(depth)
    if isinstance(value, dict | list):
        items = value.items() if isinstance(value, dict) else enumerate(value[:_MAX_LIST_ITEMS])
        for key, part in items:
            if path or key != ANALYSIS_COLUMN:
                yield from _flatten(part, f"{path}.{key}" if path else str(key), depth + 1)
    else:
        yield path, as_text(value)


def _check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise RecursionError
