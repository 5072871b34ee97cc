"""What one run found."""

import json
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

from suggestmine.reading.reviews import Reading
from suggestmine.report import tables
from suggestmine.report.page import render_page
from suggestmine.report.saving import free_name, is_as_written, save_together
from suggestmine.themes.mentions import Sentence
from suggestmine.themes.ranking import Findings, Theme, group_counts
from suggestmine.themes.saved import ThemeFile, is_edited, read_text

FORMAT_VERSION = 1


@dataclass(frozen=True, repr=False)
class Report:
    reading: Reading
    sentences: list[Sentence]
    findings: Findings
    saved: ThemeFile
    by: str | None

    @property
    def themes(self) -> list[Theme]:
        """Themes of all kinds, with the most reviews first."""
        return self.findings.themes

    @property
    def one_offs(self) -> list[Sentence]:
        return self.findings.one_offs

    def __repr__(self) -> str:
        return f"<Report: {len(self.reading.reviews):,} reviews, {len(self.themes):,} themes>"

    def to_dict(self) -> dict[str, Any]:
        """The content of ``report.json``. docs/formats.md describes it."""
        reading, line = self.reading, self.findings.timeline
        return {
            "format_version": FORMAT_VERSION,
            "rows": {
                "read": reading.rows,
                "analysed": len(reading.reviews),
                "skipped": dict(sorted(reading.skipped.items())),
            },
            "columns": {file: asdict(columns) for file, columns in reading.columns.items()},
            "notes": reading.notes,
            "timeline": line and line.to_dict(),
            "by": self.by and {"column": self.by, "reviews": group_counts(reading.reviews)},
            "themes": list(map(_theme, self.themes)),
            "hidden_themes": list(map(_theme, self.findings.hidden)),
            "one_offs": list(map(_mention, self.one_offs)),
        }

    def to_html(self) -> str:
        return render_page(self.reading, self.findings, self.by)

    def save(self, folder: str | Path) -> Path:
        """Write the report's files into ``folder``, and return the path of ``report.html``."""
        folder = Path(folder)
        sentences, themes = self.file_names(folder)
        writers = {
            "report.html": partial(_write, self.to_html()),
            "report.json": partial(_write, json.dumps(self.to_dict(), ensure_ascii=False) + "\n"),
            "report.xlsx": partial(tables.write_workbook, self.reading, self.findings),
            sentences: partial(tables.write_sentences, self.sentences, self.findings),
            themes: partial(_write, self.findings.theme_file),
        }
        save_together(folder, writers)
        return folder / "report.html"

    def file_names(self, folder: Path) -> tuple[str, str]:
        """``sentences.csv`` and ``themes.yaml``, numbered where that would replace a user's edits."""

        def carried_over(path: Path) -> bool:
            if not is_edited(path):
                return True
            text, start = read_text(path), self.saved.text
            if start is None or not self.findings.theme_file.startswith(start.rstrip()):
                return False
            return text == start or (is_as_written(path) and text.startswith(start.rstrip()))

        return (
            free_name(folder / "sentences.csv", is_as_written),
            free_name(folder / "themes.yaml", carried_over),
        )


def _write(text: str, path: Path) -> None:
    path.write_text(text, encoding="utf-8", errors="replace", newline="\n")


def _theme(theme: Theme) -> dict[str, Any]:
    return vars(theme) | {
        "trend": theme.trend and vars(theme.trend),
        "mentions": list(map(_mention, theme.mentions)),
    }


def _mention(sentence: Sentence) -> dict[str, Any]:
    return {
        "file": sentence.review.file,
        "row": sentence.review.row,
        "column": sentence.passage.column,
        "start": sentence.start,
        "end": sentence.end,
        "text": sentence.text,
        "kind": sentence.kind,
        "score": sentence.score,
        "sentiment": sentence.sentiment,
    }
