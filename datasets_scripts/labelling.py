"""Turn a labeller's answers into a label file that holds positions and no third-party text.

    python -m datasets_scripts.labelling SHEET.jsonl ANSWERS.txt

The sheet has one sentence a line, as ``datasets_scripts.draw`` writes it. docs/labelling.md is the
guideline, and gives the form of an answer line.
"""

import argparse
import csv
import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from suggestmine.errors import SuggestmineError

LABELS = Path(__file__).with_name("labels")
PLACE = ["file", "row", "column", "start", "end"]
_KINDS = {"r": "request", "t": "tip", "p": "problem", "o": "other", "x": "foreign"}
_SENTIMENTS = {"-": "negative", "0": "neutral", "+": "positive"}
_CODES = re.compile(r"([rtpox]) ([-0+])(?: |$)")
_ASPECT = re.compile(r"(.+?)(?: ([-0+])(?: (.+))?)?")
_SPAN = re.compile(r"(\d+)-(\d+)")
Span = tuple[int, int]


def record(sheet: Path, answers: Path, output: Path) -> None:
    sentences = [json.loads(line) for line in sheet.read_text(encoding="utf-8").split("\n") if line]
    lines = filter(None, map(str.strip, answers.read_text(encoding="utf-8").splitlines()))
    given = {number: rest for number, _, rest in (line.partition(" ") for line in lines)}
    if unmatched := sorted({str(n + 1) for n in range(len(sentences))} ^ set(given)):
        listed = ", ".join(unmatched[:20])
        raise SuggestmineError(f"{answers}: numbers {listed} are missing or unknown.")
    rows, faults = [], []
    for number, sentence in enumerate(sentences, 1):
        try:
            text, label = _parse(given[str(number)], sentence["text"])
            if ("kind" in label) == (sentence.get("language") == "zh"):
                raise SuggestmineError(f"only English has a kind and a sentiment: {text!r}")
        except SuggestmineError as error:
            faults.append(f"{number}: {error}")
            continue
        if label.get("kind") != "foreign":
            rows.append({key: sentence[key] for key in PLACE} | label)
    if faults:
        raise SuggestmineError("\n".join([f"{answers} has faults.", *faults]))
    with output.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def stored(path: Path, texts: Mapping[tuple[str, int, str], str]) -> Iterator[dict[str, Any]]:
    """The rows of a label file. ``texts`` gives the cell at each file, row and column."""
    with path.open(newline="", encoding="utf-8") as file:
        for label in csv.DictReader(file):
            place = {key: int(label[key]) for key in ("row", "start", "end")}
            cell = texts[label["file"], place["row"], label["column"]]
            yield _row(cell[place["start"] : place["end"]], label) | place


def written(path: Path) -> Iterator[dict[str, Any]]:
    """The rows of a file of made-up sentences."""
    for line in path.read_text(encoding="utf-8").splitlines():
        yield _row(*_parse(line))


def term(text: str, start: int, end: int) -> dict[str, Any]:
    return {"term": text[start:end], "start": start, "end": end}


def occurrences(text: str, phrase: str) -> list[Span]:
    """Where ``phrase`` is in ``text``: as whole words if it can be, and otherwise anywhere."""
    pattern = r"\s+".join(map(re.escape, phrase.split()))
    whole = rf"(?<![a-z]){pattern}(?![a-z])" if phrase.isascii() else pattern
    for bounded in (whole, pattern):
        if spans := [found.span() for found in re.finditer(bounded, text, re.IGNORECASE)]:
            return spans
    return []


def _parse(line: str, text: str = "") -> tuple[str, dict[str, str]]:
    """An answer as the cells of a label file. A made-up sentence brings its own text."""
    label = {}
    if codes := _CODES.match(line):
        label = {"kind": _KINDS[codes[1]], "sentiment": _SENTIMENTS[codes[2]]}
        line = line[codes.end() :]
    line, _, ticket = line.partition("=>")
    line, *aspects = map(str.strip, line.split("||"))
    own, *scenarios = map(str.strip, line.split("|"))
    text = text or own
    taken: list[Span] = []

    def locate(phrase: str) -> list[Span]:
        if not (spans := occurrences(text, phrase)):
            raise SuggestmineError(f"{phrase!r} is not part of {text!r}.")
        return spans

    def claim(phrase: str) -> str:
        """The phrase's first occurrence that is not in an earlier phrase, if it has one."""
        spans = locate(phrase)
        free = (span for span in spans if all(b <= span[0] or span[1] <= a for a, b in taken))
        taken.append(next(free, spans[0]))
        return "{}-{}".format(*taken[-1])

    def aspect(answer: str) -> str:
        phrase, polarity, opinions = _split(answer)
        place = claim(phrase)
        nearest = [
            min(locate(opinion), key=lambda span: abs(span[0] - taken[-1][0]))
            for opinion in filter(str.strip, opinions.split(";"))
        ]
        return f"{place}:{_SENTIMENTS.get(polarity, '')}:{','.join(f'{a}-{b}' for a, b in nearest)}"

    label["scenarios"] = " ".join(map(claim, filter(None, scenarios)))
    # An aspect may lie inside a scenario, as "lunch" does in "for lunch".
    taken.clear()
    label["aspects"] = " ".join(map(aspect, filter(None, aspects)))
    return text, label | ({"ticket": ticket.strip()} if codes else {})


def _split(aspect: str) -> tuple[str, ...]:
    parts = _ASPECT.fullmatch(aspect)
    assert parts is not None
    return parts.groups("")


def _row(text: str, label: dict[str, str]) -> dict[str, Any]:
    def terms(spans: str) -> list[dict[str, Any]]:
        return [term(text, int(start), int(end)) for start, end in _SPAN.findall(spans)]

    row: dict[str, Any] = {"text": text, **label, "scenarios": terms(label["scenarios"])}
    if "aspects" in label:
        row["aspects"] = [
            terms(place)[0] | {"sentiment": sentiment, "opinions": terms(opinions)}
            for place, sentiment, opinions in (each.split(":") for each in label["aspects"].split())
        ]
    return row


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sheet", type=Path)
    parser.add_argument("answers", type=Path)
    options = parser.parse_args()
    folder = LABELS / ("chinese" if options.sheet.stem.startswith("chinese") else "tagged")
    try:
        record(options.sheet, options.answers, folder / f"{options.sheet.stem}.csv")
    except SuggestmineError as error:
        raise SystemExit(str(error)) from error
