"""The files of ``suggestmine topics``."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from suggestmine.reading.quotes import Quote
from suggestmine.reading.reviews import Reading
from suggestmine.report.page import Page
from suggestmine.report.saving import save_together, write_json, write_text

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Topic:
    words: list[str]
    sentences: int
    share: float
    """Of the sentences that are in any topic."""
    reviews: int
    typical: list[Quote]


def save_topics(reading: Reading, topics: list[Topic], folder: Path) -> Path:
    def listed(quote: Callable[[Quote], Any]) -> list[dict[str, Any]]:
        return [vars(topic) | {"typical": list(map(quote, topic.typical))} for topic in topics]

    page = Page(reading)
    content = {"topics": listed(page.quote), "placed": sum(topic.sentences for topic in topics)}
    stored = {
        "format_version": FORMAT_VERSION,
        **reading.to_dict(),
        "topics": listed(Quote.to_dict),
    }
    writers = {
        "report.html": partial(
            write_text, page.render("topics", "What people talk about", content)
        ),
        "topics.json": partial(write_json, lambda: stored),
    }
    save_together(folder, writers)
    return folder / "report.html"
