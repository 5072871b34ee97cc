"""The shell of every ``report.html``: one offline file.

Users' text travels as JSON and is only ever set as text.
"""

import base64
import hashlib
import json
import re
from bisect import bisect_left
from pathlib import Path
from string import Template
from typing import Any

from suggestmine.reading.quotes import Quote
from suggestmine.reading.reviews import Reading, describe_columns

_ASSETS = Path(__file__).with_name("assets")
# JavaScript counts each of these, emoji among them, as two characters.
_WIDE = re.compile("[\U00010000-\U0010ffff]")


class Page:
    """Collects the passages that are quoted, each once, and renders them with a page's own data."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._files = {name: index for index, name in enumerate(reading.columns)}
        self._numbers: dict[int, int] = {}
        self._passages: list[list[Any]] = []
        self._wide: dict[int, list[int]] = {}

    def quote(self, quote: Quote) -> list[int]:
        """The number of its passage, and its place there."""
        review, text = quote.review, quote.passage.text
        number = self._numbers.setdefault(id(quote.passage), len(self._passages))
        if number == len(self._passages):
            day = review.date and review.date.isoformat()
            file = self._files[review.file]
            self._passages.append([text, file, review.row, day, review.rating, review.group])
            if not text.isascii():
                self._wide[number] = [found.start() for found in _WIDE.finditer(text)]
        wide = self._wide.get(number, ())
        return [number, *(at + bisect_left(wide, at) for at in (quote.start, quote.end))]

    def render(self, name: str, title: str, content: dict[str, Any]) -> str:
        """``name`` is that of the page's own markup and script in ``assets``."""
        reading = self._reading
        days = [review.date for review in reading.reviews if review.date]
        shared = {
            **reading.to_dict()["rows"],
            "files": list(self._files),
            "columns": list(map(describe_columns, reading.columns.values())),
            "notes": reading.notes,
            "dates": days and [min(days).isoformat(), max(days).isoformat()],
            "passages": self._passages,
        }
        # In ASCII, one emoji does not make every character of the page take four bytes of memory.
        data = json.dumps(shared | content, separators=(",", ":"))
        # "<" is escaped so that no review can close the script element that holds it.
        data = data.replace("<", "\\u003c")
        script = _asset("shell.js") + _asset(f"{name}.js")
        return Template(_asset("shell.html")).substitute(
            title=title,
            main=_asset(f"{name}.html"),
            style=_asset("shell.css"),
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            data=data,
        )


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")
