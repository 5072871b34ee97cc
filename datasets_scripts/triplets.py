"""ASTE-Data-V2: aspects, the opinions that judge them, and their polarity."""

import ast
import itertools
from typing import Any

import pandas as pd

from datasets_scripts.labelling import term
from datasets_scripts.sources import Sources
from datasets_scripts.writing import Configs, Description, command

DESCRIPTION = Description(
    name="triplets",
    title="Aspect sentiment triplets (ASTE-Data-V2)",
    licence="unknown",
    labelled_by="Xu et al. (2020), on SemEval's aspects",
    labels={},
    task="token-classification",
    text="""
SemEval review sentences in which each aspect is linked to the opinions that judge it, from Xu, Li, Lu
and Bing (2020). The text is tokenised, as in the source, and its word numbers become character spans.

The sentences also occur in `rest14`, `lap14` and `rest15`, and the restaurant configs overlap each
other. When you pool them, drop the test sentences of every set that you score on.
""",
)
_POLARITIES = {"NEG": "negative", "NEU": "neutral", "POS": "positive"}


def build(sources: Sources) -> Configs:
    def read(config: str, split: str) -> pd.DataFrame:
        lines = sources.read(f"triplets/{config}/{split}_triplets.txt").decode().splitlines()
        return pd.DataFrame(map(parse, lines))

    names = {"train": "train", "validation": "dev", "test": "test"}
    return {
        config: {name: read(config, split) for name, split in names.items()}
        for config in ("14res", "14lap", "15res", "16res")
    }


def parse(line: str) -> dict[str, Any]:
    text, triplets = line.split("####")
    starts = [0, *itertools.accumulate(len(word) + 1 for word in text.split(" "))]

    def span(words: list[int]) -> dict[str, Any]:
        return term(text, starts[words[0]], starts[words[-1] + 1] - 1)

    # An aspect that is both praised and blamed appears once for each polarity.
    aspects: dict[object, dict[str, Any]] = {}
    for aspect, opinion, polarity in ast.literal_eval(triplets):
        new = span(aspect) | {"sentiment": _POLARITIES[polarity], "opinions": []}
        aspects.setdefault((*aspect, polarity), new)["opinions"].append(span(opinion))
    return {"text": text, "aspects": list(aspects.values())}


if __name__ == "__main__":
    command(DESCRIPTION, build)
