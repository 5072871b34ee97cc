"""Join praise to a complaint, as in "Bright screen, awful battery".

Most labelled sentences have one mood, from which a tagger learns to give it to every aspect.
"""

import random
from typing import Any

import pandas as pd

from suggestmine.errors import SuggestmineError
from suggestmine.labels import SENTIMENTS

_JOINTS = (", ", ", ", " but ", ", but ", " and ", "; ")
_MAX_CHARACTERS = 70
Row = dict[Any, Any]


def contrasts(table: pd.DataFrame, count: int) -> pd.DataFrame:
    """Made from the rows that have a kind, a sentiment, aspects and scenarios."""
    rows = table.reindex(columns=["text", "kind", "sentiment", "aspects", "scenarios"]).dropna()
    rows = rows[(rows["text"].str.len() <= _MAX_CHARACTERS) & (rows["aspects"].map(len) > 0)]
    chance = random.Random(0)
    sides = []
    for mood in ("positive", "negative"):
        side = rows[rows["sentiment"] == SENTIMENTS.index(mood)].to_dict("records")
        if not side:
            raise SuggestmineError(f"contrasts needs {mood} sentences with tagged aspects.")
        sides.append(chance.choices(side, [len(row["text"]) ** -1.5 for row in side], k=count))
    return pd.DataFrame(
        _joined(chance.sample(pair, 2), chance.choice(_JOINTS)) for pair in zip(*sides, strict=True)
    ).assign(split="contrasts")


def _joined(pair: list[Row], joint: str) -> Row:
    first, second = pair
    opening = first["text"].rstrip(".!? ") + joint
    # The kinds are in their order of precedence.
    row = {"text": opening + second["text"], "kind": min(first["kind"], second["kind"])}
    return row | {
        column: [*first[column], *(_moved(term, len(opening)) for term in second[column])]
        for column in ("aspects", "scenarios")
    }


def _moved(term: Row, by: int) -> Row:
    moved = term | {"start": term["start"] + by, "end": term["end"] + by}
    if "opinions" in term:
        moved["opinions"] = [_moved(opinion, by) for opinion in term["opinions"]]
    return moved
