"""Score the default model on two sets that no recipe reads.

python -m benchmarks.checks --app-intents maalej.csv
"""

import argparse
from pathlib import Path

import pandas as pd
from sklearn.metrics import f1_score

from benchmarks.measuring import publish
from suggestmine import Miner
from suggestmine.reading.sentences import split_sentences

_CASES = Path(__file__).parent.parent / "tests" / "cases" / "kinds.csv"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--app-intents", type=Path, required=True, help="columns: review, task")
    parser.add_argument("--model")
    options = parser.parse_args()
    miner = Miner.from_pretrained(options.model)
    cases = pd.read_csv(_CASES)
    right = cases["kind"] == [prediction.kind for prediction in miner.predict(cases["text"])]
    rows = [
        {"check": f"{len(cases)} regression cases, right", "percent": round(100 * right.mean(), 1)}
    ]
    reviews = pd.read_csv(options.app_intents, na_filter=False)
    sentences = reviews["review"].map(split_sentences).explode().fillna("")
    kinds = pd.Series([prediction.kind for prediction in miner.predict(sentences)], sentences.index)
    for kind, task in (("request", "FR"), ("problem", "PD")):
        # A review is of a kind if any of its sentences is.
        f1 = f1_score(reviews["task"] == task, (kinds == kind).groupby(level=0).any())
        rows.append({"check": f"app intents, {kind} F1", "percent": round(100 * f1, 1)})
    publish("checks", rows)


if __name__ == "__main__":
    main()
