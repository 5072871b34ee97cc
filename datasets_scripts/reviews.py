"""Review sentences with model-made labels for kind, sentiment and usage scenario."""

import re
import zlib
from typing import Any

import pandas as pd

from datasets_scripts import corpus
from datasets_scripts.labelling import KIND_CODES, LABELS, PLACE, SENTIMENT_CODES, scenario_spans
from datasets_scripts.sources import Sources
from datasets_scripts.writing import Configs, Description, command
from suggestmine.labels import KINDS, SENTIMENTS, text_key

DESCRIPTION = Description(
    name="reviews",
    title="Review sentences by kind (model-labelled)",
    licence="unknown",
    labelled_by="a language model",
    labels={"kind": KINDS, "sentiment": SENTIMENTS},
    text="""
Sentences from public reviews of apps, hotels, products, restaurants and a delivery service. A
language model read each one and labelled its kind (request, tip, problem, other), its sentiment and
its usage scenarios, by the guideline in the suggestmine repository (`docs/labelling.md`). **The set
is model-labelled:** no person checked it, and a score on it measures agreement with that model.

- `default`: train has sentences drawn at random, and others where a first model was unsure.
  Validation and test are drawn at random, equally from five sources, from products that no train
  split has.
- `blind`: sentences of validation and test, labelled a second time without sight of the first label.
- `written`: sentences that the model made up, for subjects and styles that the sources lack.
- `yelp`: the unlabelled sentences that Prasanna and Seelan (2019) used for tri-training.
- `unlabelled`: train has more sentences of the training products, and travel-forum sentences, for
  distillation. Test has those of the held-out products, for timing.

`file`, `row`, `column`, `start` and `end` place a sentence in its source. The sources are pinned in
`datasets_scripts/sources.json`. Most state no licence, and a repository's licence may not cover the
reviews in it. The travel sentences were collected by Negi et al. (2016).
""",
)
# The largest sources would otherwise drown out the rest.
UNLABELLED_LIMITS = {"hotels_macau": 26_000, "yelp": 12_000}


def build(sources: Sources) -> Configs:
    cells = {(cell.file, cell.row, cell.column): cell for cell in corpus.cells(sources)}
    held_out = _labelled(cells, "heldout")
    # Split by review, so that two sentences of one review are never on both sides.
    reviews = held_out["file"] + held_out["row"].astype(str)
    validates = reviews.map(lambda review: zlib.crc32(review.encode()) % 3 == 0)
    yelp = [cell.text for cell in cells.values() if "yelp_tritraining" in cell.file]
    return {
        "default": {
            "train": _labelled(cells, "random", "unsure"),
            "validation": held_out[validates],
            "test": held_out[~validates],
        },
        "blind": {"test": _labelled(cells, "blind")},
        "written": {"train": written()},
        "yelp": {"train": pd.DataFrame({"text": yelp})},
        "unlabelled": _unlabelled(sources),
    }


def written() -> pd.DataFrame:
    rows = []
    for path in sorted((LABELS / "written").glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            kind, sentiment, rest = line.split(" ", 2)
            text, _, phrases = map(str.strip, rest.partition("|"))
            labels = {"kind": KIND_CODES[kind], "sentiment": SENTIMENT_CODES[sentiment]}
            spans = scenario_spans(text, phrases)
            rows.append({"text": text, **labels, **_scenarios(text, spans), "domain": path.stem})
    return pd.DataFrame(rows).drop_duplicates("text")


def _labelled(cells: dict[tuple[str, int, str], corpus.Cell], *selections: str) -> pd.DataFrame:
    rows = []
    for selection in selections:
        for path in sorted(LABELS.glob(f"{selection}-*.csv")):
            sheet = pd.read_csv(path, dtype={"column": str, "scenarios": str}, na_filter=False)
            for label in sheet.to_dict("records"):
                cell = cells[label["file"], label["row"], label["column"]]
                text = cell.text[label["start"] : label["end"]]
                spans = [
                    (int(a), int(b)) for a, b in re.findall(r"(\d+)-(\d+)", label["scenarios"])
                ]
                rows.append(
                    {"text": text, "kind": label["kind"], "sentiment": label["sentiment"]}
                    | _scenarios(text, spans)
                    | {"domain": cell.domain, "selection": selection}
                    | {key: label[key] for key in PLACE}
                )
    return pd.DataFrame(rows)


def _scenarios(text: str, spans: list[tuple[int, int]]) -> dict[str, Any]:
    return {"scenarios": [{"term": text[a:b], "start": a, "end": b} for a, b in spans]}


def _unlabelled(sources: Sources) -> dict[str, pd.DataFrame]:
    table = corpus.sentences(sources)
    unseen = table[table["held_out"]].sample(frac=1, random_state=0).drop_duplicates("text")
    table = table[~table["held_out"]].sample(frac=1, random_state=0)
    table = table[~table["text"].map(text_key).duplicated()]
    source = table["file"].str.split("/").str[1]
    table = table[
        table.groupby(source).cumcount() < source.map(UNLABELLED_LIMITS).fillna(len(table))
    ]
    travel = sources.read("travel_tips/travel.txt").decode("mac_roman").split("\r")
    tips = pd.DataFrame({"text": [row.split("\t")[1].strip('" ') for row in travel if "\t" in row]})
    joined = pd.concat([table[["text", "domain"]], tips.assign(domain="travel")])
    tokenised = joined["domain"].isin(["restaurants", "travel"])
    joined["text"] = joined["text"].mask(tokenised, joined["text"].map(_detokenise))
    return {"train": joined[joined["text"] != ""], "test": unseen[["text", "domain"]]}


def _detokenise(text: str) -> str:
    return re.sub(r" (?=[.,!?;:)]|n't|'\w)", "", text).replace("_num_", "5").strip()


if __name__ == "__main__":
    command(DESCRIPTION, build)
