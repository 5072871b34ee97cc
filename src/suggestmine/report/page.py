"""``report.html``: one offline file. Users' text travels as JSON and is only ever set as text."""

import base64
import hashlib
import json
import re
from bisect import bisect_left
from pathlib import Path
from string import Template
from typing import Any

from suggestmine.reading.reviews import Reading, Review, describe_columns
from suggestmine.themes.mentions import Sentence
from suggestmine.themes.ranking import Findings, group_counts

_ASSETS = Path(__file__).with_name("assets")
# JavaScript counts each of these, emoji among them, as two characters.
_WIDE = re.compile("[\U00010000-\U0010ffff]")


def render_page(reading: Reading, findings: Findings, by: str | None) -> str:
    # "<" is escaped so that no review can close the script element that holds it.
    data = json.dumps(_page_data(reading, findings, by), ensure_ascii=False, separators=(",", ":"))
    shell, style, script = (
        (_ASSETS / f"report.{suffix}").read_text(encoding="utf-8")
        for suffix in ("html", "css", "js")
    )
    return Template(shell).substitute(
        style=style,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        data=data.replace("<", "\\u003c"),
    )


def _page_data(reading: Reading, findings: Findings, by: str | None) -> dict[str, Any]:
    passages: dict[tuple[int, str], int] = {}
    rows: list[list[Any]] = []
    wide: list[list[int]] = []
    files = {name: index for index, name in enumerate(reading.columns)}

    def quote(sentence: Sentence) -> list[int]:
        review, text = sentence.review, sentence.passage.text
        index = passages.setdefault((id(review), sentence.passage.column), len(rows))
        if index == len(rows):
            rows.append([text, files[review.file], *_details(review)])
            wide.append([] if text.isascii() else [found.start() for found in _WIDE.finditer(text)])
        return [
            index,
            *(at + bisect_left(wide[index], at) for at in (sentence.start, sentence.end)),
        ]

    themes = [
        vars(theme)
        | {"trend": theme.trend and vars(theme.trend), "mentions": list(map(quote, theme.mentions))}
        for theme in findings.themes
    ]
    one_offs: dict[str, list[list[int]]] = {"request": [], "problem": [], "tip": []}
    for sentence in findings.one_offs:
        one_offs[sentence.kind].append(quote(sentence))
    days = [review.date.isoformat() for review in reading.reviews if review.date]
    return {
        "files": list(files),
        "columns": list(map(describe_columns, reading.columns.values())),
        "read": reading.rows,
        "analysed": len(reading.reviews),
        "skipped": dict(sorted(reading.skipped.items())),
        "notes": reading.notes,
        "dates": days and [min(days), max(days)],
        "timeline": findings.timeline and findings.timeline.to_dict(),
        "by": by and {"column": by, "reviews": list(group_counts(reading.reviews).items())},
        "themes": themes,
        "hidden": len(findings.hidden),
        "oneOffs": one_offs,
        "passages": rows,
    }


def _details(review: Review) -> list[Any]:
    return [review.row, review.date and review.date.isoformat(), review.rating, review.group]
