"""The page of ``suggestmine mine``."""

from collections.abc import Callable
from typing import Any

from suggestmine.labels import THEME_KINDS
from suggestmine.reading.reviews import Reading
from suggestmine.report.page import Page
from suggestmine.themes.opinions import AspectSummary, ScenarioSummary, Side
from suggestmine.themes.ranking import Findings, group_counts
from suggestmine.themes.sentence import Sentence


def themes_page(
    reading: Reading,
    findings: Findings,
    by: str | None,
    aspects: list[AspectSummary],
    scenarios: list[ScenarioSummary],
) -> str:
    page = Page(reading)
    content = {
        "timeline": findings.timeline and findings.timeline.to_dict(),
        "by": by and {"column": by, "reviews": list(group_counts(reading.reviews).items())},
        "themes": [
            summary_fields(theme, page.quote) | {"trend": theme.trend and vars(theme.trend)}
            for theme in findings.themes
        ],
        "hidden": len(findings.hidden),
        "oneOffs": {
            kind: [page.quote(each) for each in findings.one_offs if each.kind == kind]
            for kind in THEME_KINDS
        },
        "aspects": [summary_fields(aspect, page.quote) for aspect in aspects],
        "scenarios": [summary_fields(scenario, page.quote) for scenario in scenarios],
    }
    return page.render("themes", "What people ask for, and what goes wrong", content)


def summary_fields(summary: object, quote: Callable[[Sentence], Any]) -> dict[str, Any]:
    """A summary as plain data, with each of its mentions as ``quote`` gives it."""
    fields: dict[str, Any] = {
        name: summary_fields(value, quote) if isinstance(value, Side) else value
        for name, value in vars(summary).items()
    }
    if "mentions" in fields:
        fields["mentions"] = list(map(quote, fields["mentions"]))
    return fields
