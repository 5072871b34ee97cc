"""SemEval-2019 Task 9: suggestions in software forums (A) and hotel reviews (B)."""

import csv
import io

import pandas as pd
from sklearn.model_selection import train_test_split

from datasets_scripts.sources import Sources
from datasets_scripts.writing import Configs, Description, command
from suggestmine.labels import SUGGESTION_LABELS, text_key

DESCRIPTION = Description(
    name="task9",
    title="SemEval-2019 Task 9: Suggestion Mining",
    licence="cc-by-nc-sa-4.0",
    labelled_by="Negi, Daudert, Buitelaar and their annotators",
    labels={"label": SUGGESTION_LABELS},
    text="""
Sentences labelled for whether they make a suggestion, by Sapna Negi, Tobias Daudert, Paul Buitelaar
and their annotators (*SemEval-2019 Task 9: Suggestion Mining from Online Reviews and Forums*).
The licence, CC BY-NC-SA 4.0, rules out commercial use.

| Config | Train | Validation | Test |
|---|---|---|---|
| `a` | software forum | subtask A trial | subtask A test |
| `b` | the same forum sentences | subtask B trial (hotels) | subtask B test (hotels) |
| `paper` | 70% of train and A trial | | the other 30%, drawn with seed 42 |
| `plain` | the forum sentences whose `id` is a plain number | | |

`id` is the source's id and is not unique. `in_train` marks a row whose text, ignoring case and
punctuation, is also in the config's train split; report scores with and without those rows.

## Changes and cautions

- Rows keep the source's order, duplicates and conflicting labels.
- Most training texts came wrapped in an extra pair of quotation marks that no trial or test text
  has. The pair is removed. Bytes that are not UTF-8 become U+FFFD.
- Train joins batches that were prepared differently. The `plain` batch has lost its commas, and so
  has the text of A test; A trial has not. `plain` also holds nearly all the repeated texts.
- Suggestions are 25% of train, 50% of the trial sets, 10% of A test and 42% of B test. Real reviews
  have far fewer than B, so a good B score says little about precision on them.
- Nearly all hotel suggestions are tips to other guests, not requests to the hotel.
""",
)


def build(sources: Sources) -> Configs:
    def read(name: str) -> pd.DataFrame:
        return parse(sources.read(f"task9/{name}.csv"))

    train = read("V1.4_Training")
    train["text"] = train["text"].map(unquote)
    configs = {
        task.lower(): {
            "train": train,
            "validation": read(f"Subtask{task}_Trial_Test_Labeled"),
            "test": read(f"Subtask{task}_EvaluationData_labeled"),
        }
        for task in "AB"
    }
    configs["plain"] = {"train": train[~train["id"].str.contains("_")]}
    merged = pd.concat([train, configs["a"]["validation"]], ignore_index=True)
    parts = train_test_split(merged, test_size=0.3, random_state=42)
    configs["paper"] = {"train": parts[0].sort_index(), "test": parts[1].sort_index()}
    return {name: _mark_copies(splits) for name, splits in configs.items()}


def parse(content: bytes) -> pd.DataFrame:
    rows = csv.reader(io.StringIO(content.decode("utf-8-sig", errors="replace"), newline=""))
    return pd.DataFrame(
        {"id": key, "text": text, "label": SUGGESTION_LABELS[int(label)]}
        for key, text, label in rows
        if label != "label"
    )


def unquote(text: str) -> str:
    text = text.strip()
    return text[1:].removesuffix('"').strip() or text if text.startswith('"') else text


def _mark_copies(splits: dict[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    seen = set(splits["train"]["text"].map(text_key))
    return {
        name: table.assign(in_train=table["text"].map(text_key).isin(seen))
        for name, table in splits.items()
    }


if __name__ == "__main__":
    command(DESCRIPTION, build)
