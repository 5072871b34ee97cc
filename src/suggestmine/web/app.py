"""Lay the tabs out, and serve them with safe settings."""

from pathlib import Path

import gradio as gr

from suggestmine.errors import SuggestmineError
from suggestmine.miner import Miner
from suggestmine.web import compare_models, mine_file, scenarios, try_it, uploads
from suggestmine.web.shelf import Shelf

KEPT_MINUTES = 30
MAX_QUEUE = 64
_FONTS = ["system-ui", "sans-serif"]


def serve(
    miner: Miner, models: str | None, *, port: int | None = None, hosted: bool = False
) -> gr.Blocks:
    """Start the server and return. Only a ``hosted`` one listens beyond this machine."""
    privacy = (
        f"Your text and uploads reach this Space's server, which deletes files after {KEPT_MINUTES} "
        "minutes. To keep them private, run suggestmine on your own machine."
        if hosted
        else "Everything stays on this machine."
    )
    with gr.Blocks(
        title="suggestmine", analytics_enabled=False, delete_cache=(60, 60 * KEPT_MINUTES)
    ) as app:
        gr.Markdown(
            "# suggestmine\nWhat people ask for, what goes wrong and what they advise each other. "
            f"{privacy}"
        )
        with gr.Tab("Try it"):
            try_it.lay_out(miner)
        with gr.Tab("Mine a file"):
            mine_file.lay_out(miner)
        with gr.Tab("Scenarios"):
            scenarios.lay_out(miner)
        with gr.Tab("Compare models"):
            compare_models.lay_out(Shelf(models))
        gr.Markdown(
            "The default model reads English, and Scenarios also Chinese. It is for "
            "non-commercial use (CC BY-NC-SA 4.0).",
            elem_classes="sm-hint",
        )
    try:
        app.queue(max_size=MAX_QUEUE, api_open=False).launch(
            server_name="0.0.0.0" if hosted else "127.0.0.1",
            server_port=port,
            share=False,
            max_file_size=f"{uploads.MAX_UPLOAD_MB}mb",
            enable_monitoring=False,
            run_history=False,
            mcp_server=False,
            ssr_mode=False,
            footer_links=["api"],
            # Gradio's own fonts come from Google.
            theme=gr.themes.Base(primary_hue="blue", font=_FONTS, font_mono=["monospace"]),
            css_paths=Path(__file__).with_name("style.css"),
            prevent_thread_lock=True,
            quiet=True,
        )
    except OSError as error:
        raise SuggestmineError(
            f"Cannot listen on port {port or 7860}. Choose another with --port."
        ) from error
    return app
