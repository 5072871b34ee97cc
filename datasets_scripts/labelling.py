"""Turn a labeller's answers into a label file that holds positions and no third-party text.

    python -m datasets_scripts.labelling SHEET.jsonl ANSWERS.txt

The sheet has one sentence a line, as ``datasets_scripts.draw`` writes it. An answer line is
``NUMBER KIND SENTIMENT``, then ``| phrase`` for each usage scenario: ``12 p - | on the train``.
The kind ``x`` marks text that is not English. docs/labelling.md is the guideline.
"""

import argparse
import csv
import json
import re
from pathlib import Path

from suggestmine.errors import SuggestmineError

LABELS = Path(__file__).with_name("labels")
PLACE = ["file", "row", "column", "start", "end"]
KIND_CODES = {"r": "request", "t": "tip", "p": "problem", "o": "other"}
SENTIMENT_CODES = {"-": "negative", "0": "neutral", "+": "positive"}
_ANSWER = re.compile(r"(\d+) ([rtpox]) ([-0+])\s*(?:\|(.*))?")


def scenario_spans(text: str, phrases: str) -> list[tuple[int, int]]:
    """Locate the ``|``-separated phrases in ``text``."""
    spans = []
    for phrase in filter(None, map(str.strip, phrases.split("|"))):
        found = re.search(r"\s+".join(map(re.escape, phrase.split())), text, re.IGNORECASE)
        if not found:
            raise SuggestmineError(f"The scenario {phrase!r} is not part of {text!r}.")
        spans.append(found.span())
    return spans


def record(sheet: Path, answers: Path, output: Path) -> None:
    sentences = [json.loads(line) for line in sheet.read_text(encoding="utf-8").split("\n") if line]
    given = {}
    for line in filter(None, map(str.strip, answers.read_text(encoding="utf-8").splitlines())):
        if not (answer := _ANSWER.fullmatch(line)):
            raise SuggestmineError(f"{answers}: {line!r} is not NUMBER KIND SENTIMENT [| phrase].")
        given[int(answer[1])] = answer.groups("")[1:]
    if unmatched := sorted(set(range(1, len(sentences) + 1)) ^ set(given)):
        raise SuggestmineError(f"{answers}: numbers {unmatched[:20]} are missing or unknown.")
    rows = [[*PLACE, "kind", "sentiment", "scenarios"]]
    for number, sentence in enumerate(sentences, 1):
        kind, sentiment, phrases = given[number]
        if kind != "x":
            spans = " ".join(f"{a}-{b}" for a, b in scenario_spans(sentence["text"], phrases))
            rows.append(
                [*map(sentence.get, PLACE), KIND_CODES[kind], SENTIMENT_CODES[sentiment], spans]
            )
    with output.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sheet", type=Path)
    parser.add_argument("answers", type=Path)
    options = parser.parse_args()
    try:
        record(options.sheet, options.answers, LABELS / f"{options.sheet.stem}.csv")
    except SuggestmineError as error:
        raise SystemExit(str(error)) from error
