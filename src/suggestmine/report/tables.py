"""``sentences.csv`` and ``report.xlsx``. No cell of either can be read as a formula."""

import csv
import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from suggestmine.labels import SENTIMENTS
from suggestmine.reading.reviews import Reading
from suggestmine.reading.table import escape_cell
from suggestmine.themes.opinions import AspectSummary
from suggestmine.themes.ranking import Findings, Theme, group_counts
from suggestmine.themes.sentence import Sentence

_SENTENCE_COLUMNS = {
    "text": 90, "kind": 10, "score": 8, "sentiment": 10, "theme": 40, "theme_id": 12,
    "date": 11, "rating": 7, "file": 22, "row": 7, "column": 18, "start": 7, "end": 7,
    "aspects": 40, "scenarios": 24,
}  # fmt: skip
_THEME_COLUMNS = {
    "theme": 60, "kind": 10, "reviews": 9, "share": 8, "mean rating": 12, "trend": 9,
    **dict.fromkeys(SENTIMENTS, 10), "status": 9, "new": 6, "id": 12, "typical quote": 90,
}  # fmt: skip
_ASPECT_COLUMNS = {
    "aspect": 24, "reviews": 9, "positive": 9, "negative": 9, "praised as": 40, "blamed as": 40,
    "positive quote": 70, "negative quote": 70,
}  # fmt: skip
_EXCEL_ROWS = 1_048_575
_EXCEL_CHARACTERS = 32_767


def write_sentences(sentences: list[Sentence], findings: Findings, path: Path) -> None:
    themes = {s: theme for theme in findings.themes + findings.hidden for s in theme.mentions}
    # The byte-order mark is how Excel knows that the file is UTF-8.
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(_SENTENCE_COLUMNS)
        for sentence in sentences:
            row = _sentence_row(sentence, themes.get(sentence))
            writer.writerow([escape_cell(cell) if isinstance(cell, str) else cell for cell in row])


def write_workbook(
    reading: Reading, findings: Findings, aspects: list[AspectSummary], path: Path
) -> None:
    from xlsxwriter import Workbook

    quotes = [(s, theme) for theme in findings.themes for s in theme.mentions]
    buffer = io.BytesIO()
    with Workbook(buffer, {"constant_memory": True}) as book:
        _sheet(book, "Themes", _THEME_COLUMNS, map(_theme_row, findings.themes))
        everything = [*quotes, *((sentence, None) for sentence in findings.one_offs)]
        for at in range(0, max(1, len(everything)), _EXCEL_ROWS):
            rows = (_sentence_row(*quote) for quote in everything[at : at + _EXCEL_ROWS])
            _sheet(
                book, f"Quotes {at // _EXCEL_ROWS + 1}" if at else "Quotes", _SENTENCE_COLUMNS, rows
            )
        _sheet(book, "Aspects", _ASPECT_COLUMNS, map(_aspect_row, aspects))
        if totals := group_counts(reading.reviews):
            columns = {"theme": 60, "group": 20, "reviews": 9, "share": 8, "reviews in group": 16}
            _sheet(book, "Comparison", columns, _comparison(findings.themes, totals))
        account = [("read", reading.rows), ("analysed", len(reading.reviews))]
        account += [(f"skipped: {why}", count) for why, count in sorted(reading.skipped.items())]
        _sheet(book, "Rows", {"rows": 24, "count": 10}, account)
    path.write_bytes(buffer.getvalue())


def _sheet(book: Any, name: str, columns: dict[str, int], rows: Iterable[Iterable[Any]]) -> None:
    sheet = book.add_worksheet(name)
    percent = book.add_format({"num_format": "0.0%"})
    for index, (heading, width) in enumerate(columns.items()):
        sheet.set_column(index, index, width, percent if heading == "share" else None)
    sheet.write_row(0, 0, list(columns), book.add_format({"bold": True}))
    number = 0
    for number, row in enumerate(rows, 1):
        for index, cell in enumerate(row):
            if isinstance(cell, str):
                # xlsxwriter takes text in <r> tags for its own markup, and leaves it unescaped.
                text = f"{cell} " if cell.endswith("</r>") else cell
                fits = len(text) <= _EXCEL_CHARACTERS
                sheet.write_string(
                    number, index, text if fits else text[: _EXCEL_CHARACTERS - 1] + "…"
                )
            elif cell is not None:
                sheet.write_number(number, index, cell)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, number, len(columns) - 1)


def _sentence_row(sentence: Sentence, theme: Theme | None) -> list[Any]:
    review = sentence.review
    return [
        *(sentence.text, sentence.kind, sentence.score, sentence.sentiment),
        *((theme.name, theme.id) if theme else (None, None)),
        *(review.date and review.date.isoformat(), review.rating, review.file, review.row),
        *(sentence.passage.column, sentence.start, sentence.end),
        "; ".join(f"{each.term} ({each.sentiment})" for each in sentence.terms.aspects) or None,
        "; ".join(each.term for each in sentence.terms.scenarios) or None,
    ]


def _aspect_row(aspect: AspectSummary) -> list[Any]:
    sides = aspect.positive, aspect.negative
    return [
        *(aspect.name, aspect.reviews),
        *(side.reviews for side in sides),
        *(", ".join(side.opinions) for side in sides),
        *(side.mentions[0].text if side.mentions else None for side in sides),
    ]


def _theme_row(theme: Theme) -> list[Any]:
    return [
        *(theme.name, theme.kind, theme.reviews, theme.share, theme.mean_rating),
        theme.trend and theme.trend.direction,
        *theme.sentiment.values(),
        *(theme.status, "new" if theme.new else None, theme.id, theme.mentions[0].text),
    ]


def _comparison(themes: list[Theme], totals: dict[str, int]) -> Iterator[list[Any]]:
    for theme in themes:
        for group, count in theme.by.items():
            yield [theme.name, group, count, count / totals[group], totals[group]]
