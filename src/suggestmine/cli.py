"""The command line: its options, and how it ends."""

import argparse
import os
import sys
from pathlib import Path

from suggestmine import commands
from suggestmine.errors import SuggestmineError
from suggestmine.folders import runs_folder


def main(arguments: list[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        options.run(options)
    except SuggestmineError as error:
        commands.say(f"suggestmine: {error}")
        return 1
    except KeyboardInterrupt:
        commands.say("suggestmine: interrupted.")
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has gone. Python would complain again when it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        commands.say(f"suggestmine: {error}. If a disk is full, check the temporary folder's too.")
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="suggestmine",
        description="Find what people ask for, what goes wrong and what they advise each other.",
    )
    add_command = parser.add_subparsers(required=True, metavar="COMMAND").add_parser

    def reporting(name: str, about: str, folder: str) -> argparse.ArgumentParser:
        command = add_command(name, help=about)
        command.set_defaults(run=getattr(commands, name))
        add = command.add_argument
        formats = "CSV, TSV, XLSX, JSON, JSON Lines or text"
        add("files", nargs="+", type=Path, metavar="FILE", help=formats)
        add("-o", "--output", type=Path, default=folder, metavar="DIR", help=f"default: {folder}")
        guessed = "repeatable; default: guessed"
        add("--text-column", action="append", default=[], metavar="C", help=guessed)
        return command

    mine = reporting("mine", "turn exports into a report of ranked themes", "report")
    add = mine.add_argument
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

    scenarios = reporting("scenarios", "find which features matter in which situation", "scenarios")
    add = scenarios.add_argument
    add("--lexicon", type=Path, metavar="YAML", help="an earlier lexicon.yaml, with your edits")
    add("--claims", type=Path, metavar="FILE", help="the maker's descriptions, to compare with")
    add("--min-count", type=int, default=3, metavar="N", help="reviews a pair needs; default: 3")
    add("--min-pmi", type=float, default=0.5, metavar="BITS", help="default: 0.5")

    topics = reporting("topics", "find what people talk about, without labels", "topics")
    topics.add_argument(
        "--aspects", type=int, choices=range(2, 101), default=14, metavar="N", help="default: 14"
    )

    classify = add_command("classify", help="one sentence a line in, one JSON object a line out")
    classify.set_defaults(run=commands.classify)
    classify.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="default: standard input"
    )

    train = add_command("train", help="adapt the model to your own labels")
    train.set_defaults(run=commands.train)
    add = train.add_argument
    add("file", type=Path, metavar="FILE", help="sentences with yes/no, 1/0 or kinds")
    add("-o", "--output", type=Path, required=True, metavar="DIR", help="the folder for --model")
    add("--text-column", metavar="C", help="default: guessed")
    add("--label-column", metavar="C", help="default: guessed")
    add("--unlabelled", type=Path, metavar="FILE", help="an export to learn from by tri-training")

    app = add_command("app", help="open the web interface on 127.0.0.1")
    app.set_defaults(run=commands.app)
    app.add_argument("--port", type=int, help="default: the first free one from 7860")
    app.add_argument(
        "--models",
        metavar="SOURCE",
        default=runs_folder(),
        help="folder or Hub namespace with the models to compare; default: build/runs",
    )

    for command in (mine, scenarios, classify, app):
        command.add_argument(
            "--model", metavar="M", help="a model folder or Hub id; default: bundled"
        )
    return parser
