"""Tweets to US airlines, with their sentiment."""

import io

import pandas as pd
from sklearn.model_selection import train_test_split

from datasets_scripts.sources import Sources
from datasets_scripts.writing import Configs, Description, command
from suggestmine.labels import SENTIMENTS

DESCRIPTION = Description(
    name="airline",
    title="US airline tweets",
    licence="unknown",
    labelled_by="CrowdFlower contributors",
    labels={"sentiment": SENTIMENTS},
    text="""
Tweets to six US airlines from February 2015, labelled negative, neutral or positive by CrowdFlower
contributors. This copy states no licence, so treat it as non-commercial.

The split is `train_test_split(test_size=0.2, random_state=42)`, not stratified. Recipes take their
validation part from train. `row` counts the source's records from 0, and each split is in that order.
The columns of user names, places and coordinates are dropped.
""",
)


def build(sources: Sources) -> Configs:
    source = pd.read_csv(io.BytesIO(sources.read("airline/Tweets.csv")), na_filter=False)
    table = pd.DataFrame(
        {"row": source.index, "text": source["text"], "sentiment": source["airline_sentiment"]}
    )
    train, test = train_test_split(table, test_size=0.2, random_state=42)
    return {"default": {"train": train.sort_index(), "test": test.sort_index()}}


if __name__ == "__main__":
    command(DESCRIPTION, build)
