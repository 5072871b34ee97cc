"""Review sentences with model-made labels for kind, sentiment and usage scenario."""

import re
import zlib
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from datasets_scripts import corpus
from datasets_scripts.labelling import LABELS, stored, written
from datasets_scripts.sources import Sources
from datasets_scripts.writing import Configs, Description, command
from suggestmine.labels import KINDS, SENTIMENTS, letters, text_key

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
- `tagged`: other sentences, split like `default`, that also have aspects with their polarity and
  opinions, and a ticket title for each request and problem. `written_tagged`,
  `written_situations` and `written_computers` have made-up ones.
- `written_tickets`: made-up sentences, ten for each ticket title, with no aspects or scenarios.
- `restaurants`: unlabelled Yelp sentences, for word vectors and topics.
- `yelp`: the unlabelled sentences that Prasanna and Seelan (2019) used for tri-training.
- `unlabelled`: train has more sentences of the training products, and travel-forum sentences, for
  distillation. Test has those of the held-out products, for timing. `hotels` and `travel` are
  those parts of its train split.

`file`, `row`, `column`, `start` and `end` place a sentence in its source. The sources are pinned in
`datasets_scripts/sources.json`. Most state no licence, and a repository's licence may not cover the
reviews in it. The travel sentences were collected by Negi et al. (2016).
""",
)
# The largest sources would otherwise drown out the rest.
UNLABELLED_LIMITS = {"hotels_macau": 26_000, "yelp": 12_000}
RESTAURANT_SENTENCES = 80_000
_TEST_CASES = Path(__file__).parent.parent / "tests" / "cases" / "kinds.csv"


def build(sources: Sources) -> Configs:
    cells = {(cell.file, cell.row, cell.column): cell for cell in corpus.cells(sources)}
    texts = {place: cell.text for place, cell in cells.items()}

    def labelled(folder: Path, *selections: str) -> pd.DataFrame:
        return pd.DataFrame(
            row | {"domain": cells[row["file"], row["row"], row["column"]].domain, "selection": how}
            for how in selections
            for path in sorted(folder.glob(f"{how}-*.csv"))
            for row in stored(path, texts)
        )

    def splits(folder: Path) -> dict[str, pd.DataFrame]:
        held_out = labelled(folder, "heldout")
        # Split by review, so that two sentences of one review are never on both sides.
        reviews = held_out["file"] + held_out["row"].astype(str)
        validates = reviews.map(lambda review: zlib.crc32(review.encode()) % 3 == 0)
        return {
            "train": labelled(folder, "random", "unsure"),
            "validation": held_out[validates],
            "test": held_out[~validates],
        }

    def lines(folder: str) -> pd.DataFrame:
        return pd.DataFrame({"text": [c.text for c in cells.values() if f"/{folder}/" in c.file]})

    restaurants = lines("yelp").drop_duplicates().sample(RESTAURANT_SENTENCES, random_state=0)
    tickets = _made_up((LABELS / "tickets").glob("*.txt"))
    unlabelled = _unlabelled(sources)
    domains = dict(list(unlabelled["train"].groupby("domain")))
    configs = {
        "default": splits(LABELS),
        "tagged": splits(LABELS / "tagged"),
        "blind": {"test": labelled(LABELS, "blind")},
        "written": {"train": _made_up((LABELS / "written").glob("*.txt"))},
        "written_tagged": {"train": _made_up((LABELS / "tagged").glob("*.txt"))},
        "written_situations": {"train": _made_up((LABELS / "situations").glob("*.txt"))},
        "written_computers": {"train": _made_up((LABELS / "computers").glob("*.txt"))},
        "written_tickets": {"train": tickets[["text", "kind", "sentiment", "ticket", "domain"]]},
        "restaurants": {"train": restaurants.map(_detokenise)},
        "yelp": {"train": lines("yelp_tritraining")},
        "unlabelled": unlabelled,
        "hotels": {"train": domains["hotels"]},
        "travel": {"train": domains["travel"]},
    }
    # A short regression case can also be someone's review. No model may train on it.
    cases = set(pd.read_csv(_TEST_CASES)["text"].map(letters))
    for config in configs.values():
        if "train" in config:
            config["train"] = config["train"][~config["train"]["text"].map(letters).isin(cases)]
    return configs


def _made_up(paths: Iterable[Path]) -> pd.DataFrame:
    rows = (row | {"domain": path.stem} for path in sorted(paths) for row in written(path))
    return pd.DataFrame(rows).drop_duplicates("text")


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
