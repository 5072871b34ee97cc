"""Visitors' text into HTML, and errors into messages."""

import html
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import gradio as gr

from suggestmine.errors import SuggestmineError

MAX_TEXT_CHARACTERS = 10_000
# gr.HTML also runs its value through two template engines, which act on these characters.
_TEMPLATE_CHARACTERS = {ord(character): f"&#{ord(character)};" for character in "{}$`\\"}


def escape(text: str) -> str:
    return html.escape(text).translate(_TEMPLATE_CHARACTERS)


def table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """Headings are text. Cells are HTML, so escape them first."""
    head = "".join(f"<th>{escape(heading)}</th>" for heading in headings)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f'<div class="sm-table"><table><tr>{head}</tr>{body}</table></div>'


def badge(kind: str, label: str = "") -> str:
    return f'<span class="sm-badge sm-{kind}">{escape(label or kind)}</span>'


def hint(text: str) -> str:
    return f'<p class="sm-hint">{escape(text)}</p>'


def checked_text(text: str | None, limit: int = MAX_TEXT_CHARACTERS) -> str:
    """The browser enforces ``max_length``, but an API client need not."""
    if not isinstance(text, str) or not text.strip():
        raise SuggestmineError("Paste some text first.")
    if len(text) > limit:
        raise SuggestmineError(f"The text has over {limit:,} characters. Use Mine a file.")
    return text


@contextmanager
def shown_to_visitor() -> Iterator[None]:
    try:
        yield
    except SuggestmineError as error:
        raise gr.Error(escape(str(error)), print_exception=False) from error
