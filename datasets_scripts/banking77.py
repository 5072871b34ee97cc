"""Banking77, which measures how well themes are grouped."""

import io

import pandas as pd

from datasets_scripts.sources import Sources
from datasets_scripts.writing import Configs, Description, command

DESCRIPTION = Description(
    name="banking77",
    title="Banking77",
    licence="cc-by-4.0",
    labelled_by="PolyAI",
    labels={},
    text="""
Customer messages to a bank, each with one of 77 intents, by PolyAI. suggestmine uses them only to
measure grouping: settings are chosen on train and scored on test, and no model is trained on either.
The source's `category` column is named `intent` here.
""",
)


def build(sources: Sources) -> Configs:
    def read(split: str) -> pd.DataFrame:
        table = pd.read_csv(io.BytesIO(sources.read(f"banking77/{split}.csv")), na_filter=False)
        return table.rename(columns={"category": "intent"})

    return {"default": {split: read(split) for split in ("train", "test")}}


if __name__ == "__main__":
    command(DESCRIPTION, build)
