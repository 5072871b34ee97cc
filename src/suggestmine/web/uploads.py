"""Uploaded files in, within the limits, and a report out."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import gradio as gr

from suggestmine.errors import SuggestmineError
from suggestmine.reading.content import read_bytes
from suggestmine.reading.parquet import is_parquet
from suggestmine.reading.reviews import Reading
from suggestmine.web import markup

MAX_UPLOAD_MB = 50
MAX_FILES = 10
MAX_CHARACTERS = 50_000_000
# One file already uses every core. Short requests have a queue of their own.
ONE_AT_A_TIME: dict[str, Any] = {"concurrency_limit": 1, "concurrency_id": "files"}


def exports_box(name: str) -> gr.File:
    label = f"CSV, XLSX, JSON or text, to {MAX_UPLOAD_MB} MB"
    return gr.File(label=label, file_count="multiple", height=170, elem_id=name)


def report_boxes(name: str) -> list[Any]:
    """Where ``delivered`` puts the files and the page."""
    page = gr.HTML(elem_id=name, elem_classes="sm-report", min_height=70)
    files = gr.File(label="Download", visible="hidden", interactive=False, elem_id=f"{name}-files")
    return [files, page]


def delivered(make_report: Callable[[], Any]) -> Iterator[tuple[Any, str]]:
    with markup.shown_to_visitor(), tempfile.TemporaryDirectory() as folder:
        page = markup.escape(make_report().save(folder).read_text(encoding="utf-8"))
        # Gradio copies the files to its expiring cache at the yield. Then ours are removed.
        yield (
            gr.File(sorted(map(str, Path(folder).glob("[!.]*"))), visible=True),
            f'<iframe title="Report" sandbox="allow-scripts" srcdoc="{page}"></iframe>',
        )


def paths(files: list[str] | None) -> list[Path]:
    if not files or len(files) > MAX_FILES:
        raise SuggestmineError(f"Upload from 1 to {MAX_FILES} files.")
    return list(map(within_limit, files))


def within_limit(file: str, megabytes: int = 0) -> Path:
    path = Path(file)
    # What a Parquet file unpacks to is only known once it has been unpacked.
    if is_parquet(path):
        raise SuggestmineError("Use the command line for Parquet files.")
    read_bytes(path, (megabytes or 2 * MAX_UPLOAD_MB) * 10**6)
    return path


def check_size(reading: Reading) -> None:
    if (
        sum(len(part.text) for review in reading.reviews for part in review.passages)
        > MAX_CHARACTERS
    ):
        raise SuggestmineError(
            f"These files hold over {MAX_CHARACTERS:,} characters of text. Use the command line."
        )
