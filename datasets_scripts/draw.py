"""Draw sheets of sentences to label, leaving out every sentence that already has a label.

python -m datasets_scripts.draw heldout --count 900 --out sheets
python -m datasets_scripts.draw unsure --count 900 --model build/runs/selector/seed-1 --out sheets
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

from datasets_scripts import cars
from datasets_scripts.corpus import sentences
from datasets_scripts.labelling import LABELS, PLACE
from datasets_scripts.sources import Sources, add_data_option

SHEET_SIZE = 900
CANDIDATES_PER_SOURCE = 25_000
_CHINESE = ("chinese", "chinese-more")


def unlabelled(table: pd.DataFrame) -> pd.DataFrame:
    done = {
        tuple(place)
        for path in LABELS.rglob("*.csv")
        for place in pd.read_csv(path, dtype={"column": str})[PLACE].to_numpy()
    }
    return table[[tuple(place) not in done for place in table[PLACE].to_numpy()]]


def unsure(candidates: pd.DataFrame, model: str, count: int) -> pd.DataFrame:
    """The sentences with the most doubt about their kind, and those that may be a rare kind."""
    from suggestmine.runtime import load_model

    candidates = candidates.drop_duplicates("text")
    outputs = load_model(model).run(candidates["text"].tolist())
    assert outputs.kinds is not None
    doubt = 1 - outputs.kinds.max(axis=1)
    return candidates.iloc[np.argsort(-(doubt + 0.4 * outputs.scores))[:count]]


def english(table: pd.DataFrame, selection: str, count: int, model: str) -> pd.DataFrame:
    table = unlabelled(table).sample(frac=1, random_state=0)
    table = table[table["held_out"] == (selection == "heldout")]
    # The large Yelp files are tokenised and lower-cased, unlike any text that users bring.
    table = table[~table["file"].str.startswith("unlabelled/yelp/")]
    by_source = table.groupby(table["file"].str.split("/").str[1])
    if selection == "unsure":
        return unsure(by_source.head(CANDIDATES_PER_SOURCE), model, count * by_source.ngroups)
    return by_source.head(count)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("selection", choices=["heldout", "random", "unsure", *_CHINESE])
    parser.add_argument(
        "--count", type=int, required=True, help="sentences for each English source, or in all"
    )
    parser.add_argument("--model", help="model folder that picks the unsure sentences")
    parser.add_argument("--source", default="", help="only files with this in their name")
    parser.add_argument("--out", type=Path, required=True)
    add_data_option(parser)
    options = parser.parse_args()

    sources = Sources(options.data)
    table = cars.sentences(sources) if options.selection in _CHINESE else sentences(sources)
    table = table[table["file"].str.contains(options.source, regex=False)]
    if options.selection in _CHINESE:
        table = cars.part(table, "train") if options.selection == "chinese-more" else table
        drawn = unlabelled(table).sample(frac=1, random_state=0)[: options.count]
    else:
        drawn = english(table, options.selection, options.count, options.model)

    options.out.mkdir(parents=True, exist_ok=True)
    first = len(list(LABELS.rglob(f"{options.selection}-[0-9]*.csv"))) + 1
    drawn = drawn.sample(frac=1, random_state=0)
    for number, at in enumerate(range(0, len(drawn), SHEET_SIZE), first):
        sheet = options.out / f"{options.selection}-{number:02}.jsonl"
        drawn[at : at + SHEET_SIZE].to_json(sheet, orient="records", lines=True)


if __name__ == "__main__":
    main()
