"""What the three SemEval sets of aspect terms share."""

import json
from typing import Any

import pandas as pd

from datasets_scripts.labelling import occurrences, term
from datasets_scripts.sources import Sources
from datasets_scripts.writing import Configs, Description


def describe(name: str, year: int, domain: str, caution: str = "") -> Description:
    return Description(
        name=name,
        title=f"SemEval-{year} aspect terms: {domain}",
        licence="unknown",
        labelled_by="the SemEval organisers, with opinion terms by Wang et al.",
        labels={},
        task="token-classification",
        text=f"""
Review sentences with their aspect terms and polarities (Pontiki et al., {year}) and their opinion terms
(Wang et al., 2016), as merged by Dai and Song (2019). Their repository is MIT-licensed, which may not
cover the reviews or SemEval's labels, so treat the set as non-commercial.

`aspects` and `opinions` hold character spans, and are not linked to each other. An aspect whose
`sentiment` is `conflict` counts for extraction and not for polarity. Where a span and its term differ,
the span is kept. The source gives opinion terms without offsets: each is placed at its first free
occurrence, and the 1.5% that are not in their sentence are dropped. {caution}
""",
    )


def read(sources: Sources, year: int, domain: str) -> Configs:
    def split(name: str) -> pd.DataFrame:
        content = sources.read(f"aspects/semeval{year % 100}/{domain}/{domain}_{name}_sents.json")
        return pd.DataFrame(_row(json.loads(line)) for line in content.splitlines())

    return {"default": {name: split(name) for name in ("train", "test")}}


def _row(record: dict[str, Any]) -> dict[str, Any]:
    text = record["text"]
    aspects = {tuple(each["span"]): each["polarity"] for each in record.get("terms", [])}
    opinions: list[tuple[int, int]] = []
    for phrase in filter(str.strip, record.get("opinions", [])):
        opinions += [span for span in occurrences(text, phrase) if span not in opinions][:1]
    return {
        "id": record["id"],
        "text": text,
        "aspects": [
            term(text, *span) | {"sentiment": polarity, "opinions": []}
            for span, polarity in sorted(aspects.items())
        ],
        "opinions": [term(text, *span) for span in sorted(opinions)],
    }
