"""What one run found."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from suggestmine.reading.editable import is_edited, read_text
from suggestmine.reading.reviews import Reading
from suggestmine.report import tables
from suggestmine.report.saving import (
    free_name,
    is_as_written,
    save_together,
    write_json,
    write_text,
)
from suggestmine.report.themes_page import summary_fields, themes_page
from suggestmine.themes.opinions import (
    AspectSummary,
    ScenarioSummary,
    summarise_aspects,
    summarise_scenarios,
)
from suggestmine.themes.ranking import Findings, Theme, group_counts
from suggestmine.themes.saved import ThemeFile
from suggestmine.themes.sentence import Sentence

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

    @cached_property
    def aspects(self) -> list[AspectSummary]:
        """What people praise and blame, with the most reviews first."""
        return summarise_aspects(self.sentences)

    @cached_property
    def scenarios(self) -> list[ScenarioSummary]:
        return summarise_scenarios(self.sentences)

    def __repr__(self) -> str:
        return f"<Report: {len(self.reading.reviews):,} reviews, {len(self.themes):,} themes>"

    def to_dict(self) -> dict[str, Any]:
        """The content of ``report.json``. docs/output.md describes it."""
        return {
            key: list(value) if isinstance(value, Iterator) else value
            for key, value in self._content().items()
        }

    def _content(self) -> dict[str, Any]:
        reading, line = self.reading, self.findings.timeline
        return {
            "format_version": FORMAT_VERSION,
            **reading.to_dict(),
            "timeline": line and line.to_dict(),
            "by": self.by and {"column": self.by, "reviews": group_counts(reading.reviews)},
            "themes": map(_theme, self.themes),
            "hidden_themes": map(_theme, self.findings.hidden),
            "one_offs": map(_mention, self.one_offs),
            "aspects": (summary_fields(aspect, Sentence.to_dict) for aspect in self.aspects),
            "scenarios": (summary_fields(each, Sentence.to_dict) for each in self.scenarios),
        }

    def to_html(self) -> str:
        return themes_page(self.reading, self.findings, self.by, self.aspects, self.scenarios)

    def save(self, folder: str | Path) -> Path:
        """Write the report's files into ``folder``, and return the path of ``report.html``."""
        folder = Path(folder)
        sentences, themes = self.file_names(folder)
        writers: dict[str, Callable[[Path], None]] = {
            "report.html": lambda path: write_text(self.to_html(), path),
            "report.json": partial(write_json, self._content),
            "report.xlsx": partial(
                tables.write_workbook, self.reading, self.findings, self.aspects
            ),
            sentences: partial(tables.write_sentences, self.sentences, self.findings),
            themes: partial(write_text, self.findings.theme_file),
        }
        save_together(folder, writers)
        return folder / "report.html"

    def file_names(self, folder: Path) -> tuple[str, str]:
        """``sentences.csv`` and ``themes.yaml``, numbered where that would replace a user's edits."""

        def carried_over(path: Path) -> bool:
            held = (self.saved.text, self.findings.theme_file)
            kept = self.findings.theme_file.startswith((self.saved.text or "").rstrip())
            return not is_edited(path) or (kept and read_text(path) in held)

        return (
            free_name(folder / "sentences.csv", is_as_written),
            free_name(folder / "themes.yaml", carried_over),
        )


def _theme(theme: Theme) -> dict[str, Any]:
    return vars(theme) | {
        "trend": theme.trend and vars(theme.trend),
        "mentions": list(map(_mention, theme.mentions)),
    }


def _mention(sentence: Sentence) -> dict[str, Any]:
    return sentence.to_dict() | sentence.answers()
