"""The tab that highlights the sentences of one review."""

from typing import Any

import gradio as gr

from suggestmine.labels import KINDS
from suggestmine.miner import Miner
from suggestmine.reading.language import is_english
from suggestmine.reading.sentences import sentence_spans
from suggestmine.web import markup

EXAMPLES = {
    "App review": "I use this on the train and the widgets are lovely. Sync has lost my notes twice "
    "since the update. Please add a dark mode! Back up before you upgrade, folks.",
    "Hotel review": "We stayed three nights in May. The lift was out of order the whole time. "
    "Ask for a room at the back, away from the trams. A kettle in the room would have been nice.",
    "Game review": "so addictive 😍 Needs more levels. way too many ads tho!i should have read the "
    "reviews first",
}
_COLOURS = {"positive": "tip", "negative": "problem", "neutral": "other"}


def lay_out(miner: Miner) -> None:
    def classify(text: str) -> list[dict[str, Any]]:
        """Split a review into sentences, and give each its offsets and its prediction."""
        with markup.shown_to_visitor():
            spans = sentence_spans(markup.checked_text(text))
        predictions = miner.predict([text[start:end] for start, end in spans])
        return [
            prediction.to_dict() | {"start": start, "end": end}
            for prediction, (start, end) in zip(predictions, spans, strict=True)
        ]

    def show(text: str) -> str:
        return _highlighted(text, classify(text))

    with gr.Row():
        with gr.Column():
            review = gr.Textbox(
                label="Review",
                placeholder="Paste a review, a survey answer or a forum post",
                lines=7,
                max_length=markup.MAX_TEXT_CHARACTERS,
            )
            button = gr.Button("Analyse", variant="primary")
            with gr.Row():
                examples = {name: gr.Button(name, size="sm", min_width=90) for name in EXAMPLES}
        with gr.Column():
            result = gr.HTML(
                markup.hint("Paste a review, or click an example."), elem_id="sentences"
            )

    shared: dict[str, Any] = {"concurrency_limit": 4, "concurrency_id": "classify"}
    private: dict[str, Any] = shared | {"api_visibility": "private"}
    gr.on([button.click, review.submit], show, review, result, **private)
    for name, example in examples.items():
        text = EXAMPLES[name]
        example.click(lambda text=text: (text, show(text)), None, [review, result], **private)
    gr.api(classify, api_name="classify", **shared)


def _highlighted(text: str, sentences: list[dict[str, Any]]) -> str:
    pieces, position = [], 0
    for sentence in sentences:
        marked = (
            f'<span class="sm-mark sm-{sentence["kind"]}">{markup.escape(sentence["text"])}</span>'
        )
        pieces += [markup.escape(text[position : sentence["start"]]), marked]
        position = sentence["end"]
    rows = (
        [markup.escape(s["text"]), markup.badge(s["kind"]), f"{s['score']:.2f}", s["sentiment"]]
        for s in sentences
    )
    return (
        (
            ""
            if is_english(text)
            else markup.hint(
                "This does not look like English, the only language that the model reads."
            )
        )
        + f'<p class="sm-review">{"".join(pieces)}</p>'
        + markup.table(["Sentence", "Kind", "Score", "Sentiment"], rows)
        + _terms(sentences)
        + markup.hint(f"The score is the chance that a sentence is a {' or a '.join(KINDS[:2])}.")
    )


def _terms(sentences: list[dict[str, Any]]) -> str:
    aspects = [
        [
            markup.escape(aspect["term"]),
            markup.badge(_COLOURS[aspect["sentiment"]], aspect["sentiment"]),
            markup.escape(", ".join(opinion["term"] for opinion in aspect["opinions"])),
        ]
        for sentence in sentences
        for aspect in sentence["aspects"]
    ]
    scenarios = [[markup.escape(each["term"])] for s in sentences for each in s["scenarios"]]
    tables = (["Aspect", "Feeling", "Opinion"], aspects), (["Usage scenario"], scenarios)
    return "".join(markup.table(headings, rows) for headings, rows in tables if rows)
