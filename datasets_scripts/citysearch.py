"""Citysearch restaurant sentences, which measure unsupervised aspects."""

import pandas as pd
from sklearn.model_selection import train_test_split

from datasets_scripts.sources import Sources
from datasets_scripts.writing import Configs, Description, command

_TOPICS = ("Food", "Staff", "Ambience")
DESCRIPTION = Description(
    name="citysearch",
    title="Citysearch restaurant sentences",
    licence="unknown",
    labelled_by="Ganu et al. (2009)",
    labels={"topic": _TOPICS},
    text="""
The test set of He et al. (2017): the 1,490 sentences that Ganu, Elhadad and Marian (2009) gave the
single label Food, Staff or Ambience. A fixed fifth is for validation. `row` is the source's line, from 0.

Most of these sentences are in the training split of `rest14`, so do not score a model here that saw it.
""",
)


def build(sources: Sources) -> Configs:
    texts, topics = (
        [line.decode(errors="replace").strip() for line in sources.read(name).splitlines()]
        for name in ("citysearch/test.txt", "citysearch/test_label.txt")
    )
    table = pd.DataFrame({"row": range(len(texts)), "text": texts, "topic": topics})
    parts = train_test_split(table[table["topic"].isin(_TOPICS)], train_size=0.2, random_state=42)
    return {"default": {"validation": parts[0].sort_index(), "test": parts[1].sort_index()}}


if __name__ == "__main__":
    command(DESCRIPTION, build)
