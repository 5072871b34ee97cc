"""The tab that sets several models' answers side by side."""

import time
from collections import defaultdict

import gradio as gr

from suggestmine.reading.sentences import split_sentences
from suggestmine.web import markup
from suggestmine.web.shelf import Entry, Shelf
from suggestmine.web.try_it import EXAMPLES

MAX_CHARACTERS = 2_000
_TEST_SCORES = {
    "F1, Task 9 forum test": ("task9_a/test", "f1"),
    "F1, Task 9 hotel test": ("task9_b/test", "f1"),
    "Accuracy, 70/30 split": ("task9_paper/test", "accuracy"),
}


def lay_out(shelf: Shelf) -> None:
    def compare(text: str) -> str:
        """Score each sentence with every available model. Returns an HTML table."""
        with markup.shown_to_visitor():
            sentences = split_sentences(markup.checked_text(text, MAX_CHARACTERS))
        entries, missing = shelf.load()
        columns = [_column(entry, sentences) for entry in entries.values()]
        labels = [
            *map(markup.escape, sentences),
            *(f"<b>{name}</b>" for name in ("Time", *_TEST_SCORES)),
        ]
        return (
            markup.table(["Sentence", *entries], zip(labels, *columns, strict=True))
            + markup.hint(
                "Each score is the chance of a suggestion. Those that a model flags are coloured."
            )
            + _absent(missing)
        )

    with gr.Column():
        text = gr.Textbox(EXAMPLES["App review"], label="Text", lines=3, max_length=MAX_CHARACTERS)
        button = gr.Button("Compare", variant="primary")
        result = gr.HTML(
            markup.hint("Models load on first use, which takes a moment."), elem_id="comparison"
        )
    gr.on(
        [button.click, text.submit], compare, text, result, api_name="compare", concurrency_limit=1
    )


def _column(entry: Entry, sentences: list[str]) -> list[str]:
    started = time.perf_counter()
    scores = entry.model.run(sentences).scores
    milliseconds = 1000 * (time.perf_counter() - started)
    tested = (entry.scores.get(test, {}).get(metric) for test, metric in _TEST_SCORES.values())
    return [
        *(
            markup.badge("request" if s >= entry.model.threshold else "other", f"{s:.2f}")
            for s in scores
        ),
        f"{milliseconds:.0f}&nbsp;ms",
        *("–" if value is None else f"{100 * value:.1f}" for value in tested),
    ]


def _absent(missing: dict[str, str]) -> str:
    names = defaultdict(list)
    for name, reason in missing.items():
        names[reason].append(name)
    hints = "".join(markup.hint(f"{', '.join(each)}: {reason}") for reason, each in names.items())
    if missing.keys() - {"BERT"}:
        hints += "<p>To train the RNN, LSTM and GRU, run <code>make small-models</code> in a checkout.</p>"
    return hints
