"""The files of ``suggestmine scenarios``."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from suggestmine.reading.editable import is_edited
from suggestmine.reading.quotes import Quote
from suggestmine.reading.reviews import Reading
from suggestmine.report.page import Page
from suggestmine.report.saving import (
    free_name,
    save_together,
    write_json,
    write_text,
)
from suggestmine.scenarios.association import Pair

if TYPE_CHECKING:
    from suggestmine.scenarios.analysis import Analysis

FORMAT_VERSION = 1
_HEAT_MAP_SIDE = 14


@dataclass(frozen=True, repr=False)
class ScenarioReport:
    reading: Reading
    analysis: "Analysis"

    @property
    def pairs(self) -> list[Pair]:
        """Those that pass the thresholds, the strongest first."""
        return self.analysis.pairs

    def __repr__(self) -> str:
        return f"<ScenarioReport: {len(self.reading.reviews):,} reviews, {len(self.pairs):,} pairs>"

    def to_dict(self) -> dict[str, Any]:
        """The content of ``scenarios.json``. docs/scenarios.md describes it."""
        matrix = self.analysis.matrix
        cells = [
            [matrix.cells.get((scenario, feature)) for feature in matrix.features]
            for scenario in matrix.scenarios
        ]
        return {
            "format_version": FORMAT_VERSION,
            **self.reading.to_dict(),
            **self._findings(Quote.to_dict),
            "matrix": {
                "scenarios": matrix.scenarios,
                "features": matrix.features,
                "sentences": [[cell.sentences if cell else 0 for cell in row] for row in cells],
            },
        }

    def to_html(self) -> str:
        page, cells = Page(self.reading), self.analysis.matrix.cells
        scenarios, features = self._busiest("scenario"), self._busiest("feature")
        grid = [
            [_pair(cells[s, f], page.quote) if (s, f) in cells else None for f in features]
            for s in scenarios
        ]
        heat = {"scenarios": scenarios, "features": features, "cells": grid}
        content = self._findings(page.quote) | {"heat": heat}
        return page.render("scenarios", "Which features matter in which situation", content)

    def save(self, folder: str | Path) -> Path:
        """Write the report's files into ``folder``, and return the path of ``report.html``."""
        folder = Path(folder)
        writers = {
            "report.html": partial(write_text, self.to_html()),
            "scenarios.json": partial(write_json, self.to_dict),
        }
        if name := self.lexicon_name(folder):
            writers[name] = partial(write_text, self.analysis.lexicon.to_yaml())
        save_together(folder, writers)
        return folder / "report.html"

    def lexicon_name(self, folder: Path) -> str | None:
        """``lexicon.yaml``, numbered where that would replace a user's edits. None if it is there."""
        lexicon = self.analysis.lexicon
        name = free_name(folder / "lexicon.yaml", lambda p: not is_edited(p) or lexicon.is_in(p))
        return None if lexicon.is_in(folder / name) else name

    def _findings(self, quote: Callable[[Quote], Any]) -> dict[str, Any]:
        analysis = self.analysis
        return {
            "sentences": analysis.sentences,
            "min_count": analysis.min_count,
            "min_pmi": analysis.min_pmi,
            "pairs": [_pair(pair, quote) for pair in self.pairs],
            "claims": analysis.claims,
        }

    def _busiest(self, side: str) -> list[str]:
        counts: Counter[str] = Counter()
        for pair in self.analysis.matrix.cells.values():
            counts[getattr(pair, side)] += pair.count
        return sorted(counts, key=lambda name: (-counts[name], name))[:_HEAT_MAP_SIDE]


def _pair(pair: Pair, quote: Callable[[Quote], Any]) -> dict[str, Any]:
    return vars(pair) | {"quotes": list(map(quote, pair.quotes))}
