"""Chinese sentences about cars, model-labelled for whether they describe a usage scenario."""

import io
import re
import zlib
from collections.abc import Iterable
from typing import Any

import pandas as pd

from datasets_scripts.labelling import LABELS, stored, written
from datasets_scripts.sources import Sources
from datasets_scripts.writing import Configs, Description, command
from suggestmine.labels import SCENARIO_LABELS, text_key
from suggestmine.reading.chinese import chinese_spans

DESCRIPTION = Description(
    name="cars",
    title="Chinese usage scenarios in car reviews (model-labelled)",
    licence="unknown",
    labelled_by="a language model",
    labels={"label": SCENARIO_LABELS},
    language="zh",
    text="""
Sentences drawn at random from Chinese car-forum posts (CCF BDCI 2018) and owners' reviews. A language
model read each one and marked its usage scenarios and product features (`aspects`), by the guideline
in the suggestmine repository (`docs/labelling.md`). `label` says whether it has a scenario. **The set
is model-labelled:** no person checked it, and a score on it measures agreement with that model.

- `default`: validation and test are at their natural rates, and share no review with another split.
  Train is to test as 7 is to 3. It has every scenario sentence of its reviews, and some of the others.
- `rest`: the other labelled sentences of the training reviews.
- `more`: further sentences of the training reviews, labelled after those splits were fixed.
- `blind`: sentences labelled a second time, without sight of the first label.
- `written`: sentences that the model made up, about products other than cars.
- `unlabelled`: the sentences of the training reviews outside `default` and `rest`, for distillation.

A sentence of over 30 characters is cut at its commas. `file`, `row`, `column`, `start` and `end` place
it in its source. The sources state GPL-3.0, MPL-2.0 or no licence, which may not cover the posts.
""",
)
_PARTS = {"test": range(17), "validation": range(17, 25), "train": range(25, 100)}
_CHINESE = re.compile("[\u3400-\u9fff]{2}")


def cells(sources: Sources) -> dict[tuple[str, int, str], str]:
    """Each distinct post or review, by file, row and column."""
    found: dict[str, tuple[str, int, str]] = {}
    for name, column in {
        "autohome/koubei_data.jl": "content",
        "dongchedi/filterd_data.csv": "0",
        "bdci2018/train_2.csv": "content",
        "bdci2018/test_public_2.csv": "content",
    }.items():
        content = io.BytesIO(sources.read(f"cars_zh/{name}"))
        if name.endswith(".jl"):
            table = pd.read_json(content, lines=True, dtype=False)
        else:
            table = pd.read_csv(content, header=None if column == "0" else 0, na_filter=False)
        for row, text in enumerate(table.rename(columns=str)[column]):
            found.setdefault(text, (f"cars_zh/{name}", row, column))
    return {place: text for text, place in found.items()}


def sentences(sources: Sources) -> pd.DataFrame:
    table = pd.DataFrame(
        {"file": file, "row": row, "column": column, "start": start, "end": end}
        | {"language": "zh", "text": text[start:end]}
        for (file, row, column), text in cells(sources).items()
        for start, end in chinese_spans(text)
        if _CHINESE.search(text, start, end)
    )
    return table[~table["text"].map(text_key).duplicated()]


def part(table: pd.DataFrame, name: str) -> pd.DataFrame:
    reviews = table["file"] + table["row"].astype(str)
    return table[reviews.map(lambda review: zlib.crc32(review.encode()) % 100 in _PARTS[name])]


def build(sources: Sources) -> Configs:
    texts, folder = cells(sources), LABELS / "chinese"

    def labelled(pattern: str) -> pd.DataFrame:
        paths = sorted(folder.glob(pattern))
        return _flagged(row for path in paths for row in stored(path, texts))

    drawn = labelled("chinese-[0-9]*.csv")
    splits = {name: part(drawn, name) for name in ("train", "validation", "test")}
    pool = splits["train"].sort_values("label", ascending=False, kind="stable")
    size = len(splits["test"]) * 7 // 3
    others = part(sentences(sources), "train")
    return {
        "default": splits | {"train": pool[:size].sort_index()},
        "rest": {"train": pool[size:]},
        "more": {"train": labelled("chinese-more-*.csv")},
        "blind": {"test": labelled("chinese-blind.csv")},
        "written": {
            "train": _flagged(r for path in sorted(folder.glob("*.txt")) for r in written(path))
        },
        "unlabelled": {"train": others[~others["text"].isin(drawn["text"])][["text"]]},
    }


def _flagged(rows: Iterable[dict[str, Any]]) -> pd.DataFrame:
    return pd.DataFrame(row | {"label": SCENARIO_LABELS[bool(row["scenarios"])]} for row in rows)


if __name__ == "__main__":
    command(DESCRIPTION, build)
