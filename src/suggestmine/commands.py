"""What each command does. Each imports what it needs, so that ``--help`` is instant."""

import argparse
import gc
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING

from suggestmine.errors import needs_extra

if TYPE_CHECKING:
    from suggestmine.reading.reviews import Reading


def mine(options: argparse.Namespace) -> None:
    from tqdm import tqdm

    from suggestmine.miner import Miner
    from suggestmine.report.saving import check_writable

    check_writable(options.output)
    # A run keeps millions of small objects and makes no cycles, so collecting often is wasted.
    gc.set_threshold(200_000)
    themes = options.themes or _edited(options.output / "themes.yaml")
    bars: list[tqdm] = []

    def progress(done: int, total: int) -> None:
        if not bars:
            # A log file gets a line now and then, and a terminal a live bar.
            pause = 0.1 if sys.stderr.isatty() else 10
            bars.append(tqdm(total=total, desc="Reading", unit=" sentences", mininterval=pause))
        bars[0].update(done - bars[0].n)
        if done == total:
            bars[0].close()

    report = Miner.from_pretrained(options.model).mine(
        options.files,
        text_columns=options.text_column,
        date_column=options.date_column,
        rating_column=options.rating_column,
        date_order=options.date_order,
        by=options.by,
        question=options.question,
        themes=themes,
        detail=options.detail,
        on_read=_describe,
        progress=progress,
    )
    names = report.file_names(options.output)
    page = report.save(options.output)
    for usual, name in zip(("sentences.csv", "themes.yaml"), names, strict=True):
        _tell_if_renamed(options.output / usual, name)
    say(f"Themes: {len(report.themes):,}. One-offs: {len(report.one_offs):,}.")
    print(page)


def scenarios(options: argparse.Namespace) -> None:
    from suggestmine.miner import Miner
    from suggestmine.report.saving import check_writable

    check_writable(options.output)
    report = Miner.from_pretrained(options.model).scenarios(
        options.files,
        text_columns=options.text_column,
        lexicon=options.lexicon or _edited(options.output / "lexicon.yaml"),
        claims=options.claims,
        min_count=options.min_count,
        min_pmi=options.min_pmi,
        on_read=_describe,
    )
    name = report.lexicon_name(options.output)
    page = report.save(options.output)
    _tell_if_renamed(options.output / "lexicon.yaml", name)
    found = report.analysis.sentences["with_scenario"]
    say(f"Scenario sentences: {found:,}. Pairs: {len(report.pairs):,}.")
    print(page)


def topics(options: argparse.Namespace) -> None:
    from suggestmine.reading.columns import Choices
    from suggestmine.reading.reviews import read_reviews
    from suggestmine.report.saving import check_writable
    from suggestmine.report.topics import save_topics

    check_writable(options.output)
    reading = read_reviews(options.files, Choices(text_columns=options.text_column))
    _describe(reading)
    with _training("Finding topics"):
        from suggestmine.finetune.discovering import discover

        found = discover(reading.reviews, options.aspects)
    for topic in found:
        say(f"{topic.share:6.1%}  {', '.join(topic.words[:8])}")
    print(save_topics(reading, found, options.output))


@contextmanager
def _training(feature: str) -> Iterator[None]:
    # Trainer logs to standard output, which is kept for the result.
    with needs_extra("train", feature), redirect_stdout(sys.stderr):
        from suggestmine.finetune.hardware import tune_process

        tune_process()
        yield


def _edited(path: Path) -> Path | None:
    """A file in the output folder that the user has edited is used without being named."""
    from suggestmine.reading.editable import is_edited

    if not is_edited(path):
        return None
    say(f"Keeping the {path.stem} and edits in {path}.")
    return path


def _tell_if_renamed(usual: Path, name: str | None) -> None:
    if name and name != usual.name:
        say(f"{usual} has your edits and is kept. This run wrote {name}.")


def _describe(reading: "Reading") -> None:
    from suggestmine.reading.reviews import describe_columns

    for file, columns in reading.columns.items():
        say(f"{file}: {describe_columns(columns)}")
    skipped = "".join(
        f", {count:,} skipped ({why})" for why, count in sorted(reading.skipped.items())
    )
    say(f"Rows: {reading.rows:,} read, {len(reading.reviews):,} analysed{skipped}.")
    for note in reading.notes:
        say(note)


def classify(options: argparse.Namespace) -> None:
    from suggestmine.miner import Miner
    from suggestmine.reading.lines import line_batches

    miner = Miner.from_pretrained(options.model)
    for lines in line_batches(options.file):
        for prediction in miner.predict(lines):
            sys.stdout.write(json.dumps(prediction.to_dict()) + "\n")
        sys.stdout.flush()


def train(options: argparse.Namespace) -> None:
    from suggestmine.reading.columns import Choices
    from suggestmine.reading.labelled import read_labelled
    from suggestmine.reading.quotes import sentences_of
    from suggestmine.reading.reviews import read_reviews
    from suggestmine.report.saving import check_writable

    check_writable(options.output)
    labelled = read_labelled(options.file, options.text_column, options.label_column)
    say(f"{options.file}: text: {labelled.text_column}; label: {labelled.label_column}")
    reviews = read_reviews(options.unlabelled, Choices()).reviews if options.unlabelled else []
    unlabelled = [quote.text for quote in sentences_of(reviews)]
    with _training("Training"):
        from suggestmine.finetune.adapting import adapt

        result = adapt(labelled.rows, unlabelled, options.output)
    print(result.summary())
    print(f"Use it with: --model {options.output}")


def app(options: argparse.Namespace) -> None:
    from suggestmine.miner import Miner

    with needs_extra("space", "The web interface"):
        from suggestmine.web import serve

    app = serve(Miner.from_pretrained(options.model), options.models, port=options.port)
    print(f"Open {app.local_url} (Ctrl-C stops it)", flush=True)
    app.block_thread()


def say(message: str) -> None:
    # Column names come from the user's file, and must not be able to steer the terminal.
    print("".join(c if c.isprintable() else " " for c in message), file=sys.stderr)
