"""The command line. Each command imports what it needs, so that ``--help`` is instant."""

import argparse
import json
import os
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING

from suggestmine.errors import SuggestmineError, needs_extra
from suggestmine.folders import runs_folder

if TYPE_CHECKING:
    from suggestmine.reading.reviews import Reading


def main(arguments: list[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        options.run(options)
    except SuggestmineError as error:
        _say(f"suggestmine: {error}")
        return 1
    except KeyboardInterrupt:
        _say("suggestmine: interrupted.")
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has gone. Python would complain again when it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="suggestmine",
        description="Find what people ask for, what goes wrong and what they advise each other.",
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    mine = commands.add_parser("mine", help="turn exports into a report of ranked themes")
    mine.set_defaults(run=_mine)
    add = mine.add_argument
    add(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="CSV, TSV, XLSX, JSON, JSON Lines or text",
    )
    add("-o", "--output", type=Path, default=Path("report"), metavar="DIR", help="default: report")
    add(
        "--text-column",
        action="append",
        default=[],
        metavar="C",
        help="repeatable; default: guessed",
    )
    add("--date-column", metavar="C", help="default: guessed")
    add("--rating-column", metavar="C", help="default: guessed")
    add("--date-order", choices=["dmy", "mdy"], help="how to read a date such as 03/04/2026")
    add("--by", metavar="C", help="compare the values of a column, or 'file' for the input files")
    add("--question", metavar="Q", help="the survey question that the text answers")
    add("--themes", type=Path, metavar="YAML", help="an earlier themes.yaml, to keep ids and edits")
    add(
        "--detail",
        type=int,
        choices=range(1, 6),
        default=3,
        help="1 broad themes, 5 narrow; default: 3",
    )

    classify = commands.add_parser(
        "classify", help="one sentence a line in, one JSON object a line out"
    )
    classify.set_defaults(run=_classify)
    classify.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="default: standard input"
    )

    train = commands.add_parser("train", help="adapt the model to your own labels")
    train.set_defaults(run=_train)
    add = train.add_argument
    add("file", type=Path, metavar="FILE", help="sentences with yes/no, 1/0 or kinds")
    add("-o", "--output", type=Path, required=True, metavar="DIR", help="the folder for --model")
    add("--text-column", metavar="C", help="default: guessed")
    add("--label-column", metavar="C", help="default: guessed")
    add("--unlabelled", type=Path, metavar="FILE", help="an export to learn from by tri-training")

    app = commands.add_parser("app", help="open the web interface on 127.0.0.1")
    app.set_defaults(run=_app)
    app.add_argument("--port", type=int, help="default: the first free one from 7860")
    app.add_argument(
        "--models",
        metavar="SOURCE",
        default=runs_folder(),
        help="folder or Hub namespace with the models to compare; default: build/runs",
    )

    for command in (mine, classify, app):
        command.add_argument(
            "--model", metavar="M", help="a model folder or Hub id; default: bundled"
        )
    return parser


def _mine(options: argparse.Namespace) -> None:
    from tqdm import tqdm

    from suggestmine.miner import Miner
    from suggestmine.report.saving import check_writable
    from suggestmine.themes.saved import is_edited

    check_writable(options.output)
    themes = options.themes
    if themes is None and is_edited(options.output / "themes.yaml"):
        themes = options.output / "themes.yaml"
        _say(f"Keeping the themes and edits in {themes}.")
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
        if name != usual:
            _say(f"{options.output / usual} has your edits and is kept. This run wrote {name}.")
    _say(f"Themes: {len(report.themes):,}. One-offs: {len(report.one_offs):,}.")
    print(page)


def _describe(reading: "Reading") -> None:
    from suggestmine.reading.reviews import describe_columns

    for file, columns in reading.columns.items():
        _say(f"{file}: {describe_columns(columns)}")
    skipped = "".join(
        f", {count:,} skipped ({why})" for why, count in sorted(reading.skipped.items())
    )
    _say(f"Rows: {reading.rows:,} read, {len(reading.reviews):,} analysed{skipped}.")
    for note in reading.notes:
        _say(note)


def _classify(options: argparse.Namespace) -> None:
    from suggestmine.miner import Miner
    from suggestmine.reading.lines import line_batches

    miner = Miner.from_pretrained(options.model)
    for lines in line_batches(options.file):
        for prediction in miner.predict(lines):
            fields = {name: getattr(prediction, name) for name in prediction.__slots__}
            sys.stdout.write(json.dumps(fields) + "\n")
        sys.stdout.flush()


def _train(options: argparse.Namespace) -> None:
    from suggestmine.reading.columns import Choices
    from suggestmine.reading.labelled import read_labelled
    from suggestmine.reading.reviews import read_reviews
    from suggestmine.reading.sentences import split_sentences
    from suggestmine.report.saving import check_writable

    check_writable(options.output)
    labelled = read_labelled(options.file, options.text_column, options.label_column)
    _say(f"{options.file}: text: {labelled.text_column}; label: {labelled.label_column}")
    reviews = read_reviews(options.unlabelled, Choices()).reviews if options.unlabelled else []
    unlabelled = [s for r in reviews for part in r.passages for s in split_sentences(part.text)]
    with needs_extra("train", "Training"):
        from suggestmine.finetune.adapting import adapt
        from suggestmine.finetune.hardware import tune_process

    tune_process()
    # Trainer logs to standard output, which is kept for the result.
    with redirect_stdout(sys.stderr):
        result = adapt(labelled.rows, unlabelled, options.output)
    print(result.summary())
    print(f"Use it with: --model {options.output}")


def _app(options: argparse.Namespace) -> None:
    from suggestmine.miner import Miner

    with needs_extra("space", "The web interface"):
        from suggestmine.web import serve

    app = serve(Miner.from_pretrained(options.model), options.models, port=options.port)
    print(f"Open {app.local_url} (Ctrl-C stops it)", flush=True)
    app.block_thread()


def _say(message: str) -> None:
    # Column names come from the user's file, and must not be able to steer the terminal.
    print("".join(c if c.isprintable() else " " for c in message), file=sys.stderr)
