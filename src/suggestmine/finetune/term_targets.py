"""Spans of characters as targets for a model's tokens, and the loss against them.

Spans do not depend on a tokenizer, so labels and any teacher's answers can train any student.
"""

from typing import Any

import numpy as np
import torch
from tokenizers import Encoding

from suggestmine.labels import SCENARIO_TAGS, SENTIMENTS, TAGS
from suggestmine.runtime.model import Array
from suggestmine.runtime.terms import Terms

Marks = dict[str, Any]
"""What is known of a sentence's terms: ``scenarios``, ``aspects``, both or neither.

A set that does not link its opinions to its aspects has ``opinions``. One that links only some
of them, as a teacher does, has ``all_opinions``.
"""
MARK_COLUMNS = ("aspects", "opinions", "all_opinions", "scenarios")
_IGNORED = -100


def marks_of(terms: Terms) -> Marks:
    return terms.to_dict() | {"all_opinions": [opinion.to_dict() for opinion in terms.opinions]}


def opinions_of(marks: Marks) -> list[dict[str, Any]]:
    for key in ("opinions", "all_opinions"):
        if key in marks:
            return list(marks[key])
    return [opinion for aspect in marks["aspects"] for opinion in aspect["opinions"]]


def token_targets(marks: Marks, encoding: Encoding) -> dict[str, Array]:
    """Only the first token of a word has a target, as only its tag is read."""
    words, offsets = encoding.word_ids, encoding.offsets
    firsts = [at for at, word in enumerate(words) if word not in (None, words[at - 1])]

    def tokens(term: dict[str, Any]) -> list[int]:
        return [
            at for at in firsts if offsets[at][0] < term["end"] and offsets[at][1] > term["start"]
        ]

    def write(tags: Array, terms: Any, beginning: int) -> None:
        for inside in map(tokens, terms):
            tags[inside] = beginning + 1
            tags[inside[:1]] = beginning

    tags, scenarios, polarities = np.full((3, len(words)), _IGNORED)
    links = []
    if "scenarios" in marks:
        scenarios[firsts] = 0
        write(scenarios, marks["scenarios"], SCENARIO_TAGS.index("BS"))
    if "aspects" in marks:
        tags[firsts] = 0
        opinions = opinions_of(marks)
        write(tags, opinions, TAGS.index("BO"))
        write(tags, marks["aspects"], TAGS.index("BA"))
        for aspect in marks["aspects"]:
            if aspect["sentiment"] in SENTIMENTS:
                polarities[tokens(aspect)] = SENTIMENTS.index(aspect["sentiment"])
            if "opinions" not in marks:
                own = {opinion["start"] for opinion in aspect["opinions"]}
                links += [
                    (i, j, opinion["start"] in own)
                    for opinion in opinions
                    for i in tokens(aspect)[:1]
                    for j in tokens(opinion)[:1]
                ]
    return {
        "tag": tags,
        "scenario": scenarios,
        "polarity": polarities,
        "link": np.array(links, np.int64).reshape(-1, 3),
    }


def collate_targets(rows: list[dict[str, Array]]) -> dict[str, torch.Tensor]:
    padded = {
        name: torch.nn.utils.rnn.pad_sequence(
            [torch.from_numpy(row[name]) for row in rows], True, _IGNORED
        )
        for name in ("tag", "scenario", "polarity")
    }
    links = [np.insert(row["link"], 0, at, axis=1) for at, row in enumerate(rows)]
    return padded | {"link": torch.from_numpy(np.concatenate(links))}


def term_loss(heads: dict[str, torch.Tensor], targets: dict[str, torch.Tensor]) -> torch.Tensor:
    """Summed over the tokens of a batch."""
    functional = torch.nn.functional
    row, aspect, opinion, linked = targets["link"].T
    total = functional.binary_cross_entropy_with_logits(
        heads["link_logits"][row, aspect, opinion], linked.float(), reduction="sum"
    )
    for name in ("tag", "scenario", "polarity"):
        logits = heads[f"{name}_logits"].flatten(0, 1)
        total = total + functional.cross_entropy(logits, targets[name].flatten(), reduction="sum")
    return total
