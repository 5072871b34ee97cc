"""The tab that turns uploaded exports into a report."""

from collections.abc import Iterator
from typing import Any

import gradio as gr

from suggestmine.errors import SuggestmineError
from suggestmine.miner import Miner
from suggestmine.reading.columns import Choices, choose_columns
from suggestmine.reading.files import read_tables
from suggestmine.reading.reviews import tables_with_text
from suggestmine.themes.grouping import DEFAULT_DETAIL, DETAILS
from suggestmine.web import markup, uploads

_PREVIEW_ROWS = 4
_GUESS = ("Guess", "")


def lay_out(miner: Miner) -> None:
    def mine(
        files: list[str] | None,
        text_columns: list[str] | None = None,
        date_column: str = "",
        rating_column: str = "",
        by: str = "",
        date_order: Any = "",
        question: str = "",
        detail: int = DEFAULT_DETAIL,
        themes: str | None = None,
        progress: gr.Progress = gr.Progress(),  # noqa: B008  (how Gradio passes progress in)
    ) -> Iterator[tuple[Any, str]]:
        """Mine exports. Returns the report's files, and the report as HTML."""
        progress(0, "Reading the file")
        yield from uploads.delivered(
            lambda: miner.mine(
                uploads.paths(files),
                text_columns=text_columns or (),
                date_column=date_column or None,
                rating_column=rating_column or None,
                date_order=date_order or None,
                by=by or None,
                question=(question or "")[:500] or None,
                themes=uploads.within_limit(themes) if themes else None,
                detail=int(detail),
                on_read=uploads.check_size,
                progress=lambda done, total: progress(
                    (done, total), "Grouping" if done == total else "Reading", unit="sentences"
                ),
            )
        )

    with gr.Column():
        files = uploads.exports_box("exports")
        preview = gr.HTML(elem_id="preview")
        with gr.Accordion(
            "Change the columns, compare groups, or continue from last time", open=False
        ):
            with gr.Row():
                text = gr.Dropdown(label="Text columns", multiselect=True, allow_custom_value=True)
                date, rating = (
                    _column_choice(f"{name} column", _GUESS) for name in ("Date", "Rating")
                )
                by = _column_choice("Compare by", ("Nothing", ""))
            with gr.Row():
                orders = [_GUESS, ("Day first", "dmy"), ("Month first", "mdy")]
                order = gr.Dropdown(orders, value="", label="Dates such as 03/04/2026")
                question = gr.Textbox(
                    "", label="Survey question", placeholder="What should we improve?"
                )
                detail = gr.Slider(
                    DETAILS[0], DETAILS[-1], DEFAULT_DETAIL, step=1, label="Detail: broad to narrow"
                )
            themes = gr.File(label="Last time's themes.yaml", height=130, elem_id="saved-themes")
        button = gr.Button("Mine", variant="primary")
        outputs = uploads.report_boxes("report")

    files.change(_preview, files, [preview, text, date, rating, by], api_visibility="private")
    button.click(
        mine,
        [files, text, date, rating, by, order, question, detail, themes],
        outputs,
        api_name="mine",
        show_progress_on=outputs[1],
        **uploads.ONE_AT_A_TIME,
    )


def _column_choice(label: str, default: tuple[str, str]) -> gr.Dropdown:
    return gr.Dropdown([default], value="", label=label, allow_custom_value=True)


def _preview(files: list[str] | None) -> list[Any]:
    previews = []
    names: dict[str, None] = {}
    with markup.shown_to_visitor():
        for path in uploads.paths(files) if files else []:
            sheets = read_tables(path, path.name)
            names |= dict.fromkeys(name for sheet in sheets for name in sheet.columns)
            try:
                table, columns = tables_with_text(sheets, Choices(), [])[0]
            except SuggestmineError:
                table, columns = sheets[0], choose_columns(sheets[0], Choices())
            roles = [("text", name) for name in columns.text]
            roles += [(role, name) for role, name in vars(columns).items() if isinstance(name, str)]
            cells = [table.values(name)[:_PREVIEW_ROWS] for _, name in roles]
            rows = (
                [markup.escape(_shortened(cell)) for cell in row]
                for row in zip(*cells, strict=True)
            )
            verdict = (
                "These columns will be used." if columns.text else "Choose its text column below."
            )
            previews += [
                markup.hint(f"{table.name}: {len(table.rows):,} rows. {verdict}"),
                markup.table([f"{role.capitalize()}: {name}" for role, name in roles], rows),
            ]
    choices = [(name, name) for name in names]
    return [
        "".join(previews),
        gr.Dropdown(choices=choices, value=[]),
        gr.Dropdown(choices=[_GUESS, *choices], value=""),
        gr.Dropdown(choices=[_GUESS, *choices], value=""),
        gr.Dropdown(choices=[("Nothing", ""), ("Input file", "file"), *choices], value=""),
    ]


def _shortened(cell: str) -> str:
    return cell if len(cell) <= 140 else cell[:140] + "…"
