"""The tab that finds which features matter in which situation."""

from collections.abc import Iterator
from typing import Any

import gradio as gr

from suggestmine.miner import Miner
from suggestmine.web import markup, uploads

_MAX_CLAIMS_MB = 5


def lay_out(miner: Miner) -> None:
    def scenarios(
        files: list[str] | None,
        text_column: str = "",
        lexicon: str | None = None,
        claims: str | None = None,
    ) -> Iterator[tuple[Any, str]]:
        """Pair usage scenarios with features. Returns the report's files, and the report as HTML."""
        yield from uploads.delivered(
            lambda: miner.scenarios(
                uploads.paths(files),
                text_columns=text_column or (),
                lexicon=uploads.within_limit(lexicon) if lexicon else None,
                claims=uploads.within_limit(claims, _MAX_CLAIMS_MB) if claims else None,
                on_read=uploads.check_size,
            )
        )

    with gr.Column():
        gr.HTML(
            markup.hint(
                "Which features matter in which situation, from English or Chinese reviews."
            )
        )
        files = uploads.exports_box("scenario-exports")
        with gr.Accordion("Change the column or the words, or compare with the maker", open=False):
            column = gr.Textbox("", label="Text column", placeholder="Guessed")
            with gr.Row():
                lexicon = gr.File(label="An edited lexicon.yaml", height=130)
                claims = gr.File(label="The maker's product descriptions", height=130)
        button = gr.Button("Find scenarios", variant="primary")
        outputs = uploads.report_boxes("scenario-report")
    button.click(
        scenarios,
        [files, column, lexicon, claims],
        outputs,
        api_name="scenarios",
        show_progress_on=outputs[1],
        **uploads.ONE_AT_A_TIME,
    )
