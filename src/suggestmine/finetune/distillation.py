"""Targets from other models: teachers' answers and a sentence encoder's embeddings."""

import json
import random
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import torch
from transformers import AutoModel, AutoTokenizer

from suggestmine.finetune import hardware
from suggestmine.finetune.cache import cached
from suggestmine.finetune.targets import Examples
from suggestmine.finetune.term_targets import marks_of
from suggestmine.labels import SENTIMENTS, TAGS
from suggestmine.reading.content import file_hash
from suggestmine.runtime import Model, load_model
from suggestmine.runtime.loading import INT8_FILE
from suggestmine.runtime.model import Array
from suggestmine.runtime.torch_backend import load_network, wrap
from suggestmine.themes.wording import subject

_TICKET_SHARE = 0.6


def taught(examples: Examples, teachers: list[Path], cache: Path) -> Examples:
    """Add the teachers' mean answer to each target. Where there is a label, each counts half.

    Terms that a sentence has no label for come from the first teacher that tags.
    """
    answers = [_teacher_answers(folder, examples.texts, cache) for folder in teachers]
    tagged = [json.loads(each.pop("marks").tobytes()) for each in answers if "marks" in each]
    given = {name: values.any(axis=1, keepdims=True) for name, values in examples.targets.items()}
    given["label"] = given["kind"] = given["label"] | given["kind"]
    answered = {name for answer in answers for name in answer}
    halved = answered | ({"label", "kind"} if answered & {"label", "kind"} else set())
    targets = {name: values / (1 + (name in halved)) for name, values in examples.targets.items()}
    for name in answered:
        soft = np.mean([answer[name] for answer in answers if name in answer], axis=0)
        targets[name] += np.where(given[name], soft / 2, soft)
    marks = [
        {"scenarios": theirs["scenarios"]} | own if "aspects" in own else theirs | own
        for theirs, own in zip(tagged[0] if tagged else [], examples.marks, strict=False)
    ]
    return Examples(examples.texts, targets, marks or examples.marks)


def embedded(examples: Examples, tickets: list[str], encoder: str, cache: Path) -> Examples:
    """Add the embedding of each sentence's subject, so that themes do not follow its phrasing.

    A sentence with a ticket title is drawn towards that, and to the others that share it.
    """
    embed = partial(cached_embeddings, encoder=encoder, cache=cache)
    embeddings = embed(list(map(subject, examples.texts)))
    if rows := [row for row, ticket in enumerate(tickets) if ticket]:
        titles = [tickets[row].lower() for row in rows]
        centres = pd.DataFrame(embeddings[rows], dtype="float32").groupby(titles).transform("mean")
        shared = (embed(list(map(subject, titles))) + centres.to_numpy()) / 2
        embeddings[rows] = _TICKET_SHARE * shared + (1 - _TICKET_SHARE) * embeddings[rows]
    return replace(examples, targets=examples.targets | {"embedding": embeddings})


def invented(texts: list[str], tokenizer_name: str, count: int) -> list[str]:
    """Unlabelled sentences with some words swapped for random ones from the whole vocabulary.

    Reviews of a few products use few nouns. These let a teacher show a student all the rest.
    """
    words = whole_words(AutoTokenizer.from_pretrained(tokenizer_name))
    chance = random.Random(0)
    sentences = []
    # Short sentences are cheaper, and lean more on each word.
    for text in chance.choices(texts, [1 / (8 + len(text.split())) for text in texts], k=count):
        parts = text.split()[:40]
        # Long words are the ones that carry the subject.
        weights = [len(part) ** 2 for part in parts]
        for at in chance.choices(range(len(parts)), weights, k=1 + len(parts) // 7):
            parts[at] = chance.choice(words)
        sentences.append(" ".join(parts))
    return sentences


def whole_words(tokenizer: Any) -> list[str]:
    return sorted(w for w in tokenizer.get_vocab() if w.isascii() and w.isalpha() and w[2:])


def embeddings_of(texts: list[str], encoder: str) -> Array:
    return np.asarray(sentence_encoder(encoder).run(texts, embed=True).embeddings)


def cached_embeddings(texts: list[str], encoder: str, cache: Path) -> Array:
    found = cached(cache, [encoder, texts], lambda: {"embedding": embeddings_of(texts, encoder)})
    return found["embedding"]


@lru_cache(1)
def sentence_encoder(name: str) -> Model:
    """A mean-pooled ``sentence-transformers`` model, behind the runtime's batching."""
    network = _MeanPooled(AutoModel.from_pretrained(name)).to(hardware.device())
    return wrap(network, AutoTokenizer.from_pretrained(name), bf16=hardware.precision() == "bf16")


class _MeanPooled(torch.nn.Module):
    def __init__(self, encoder: Any) -> None:
        super().__init__()
        self.encoder = encoder
        self.config = encoder.config

    def forward(self, **inputs: torch.Tensor) -> dict[str, torch.Tensor]:
        embeddings = self.encoder(**inputs).last_hidden_state.mean(dim=1)
        return {"embeddings": embeddings, "logits": torch.zeros(len(embeddings), 2)}


@lru_cache(1)
def _teacher(folder: Path, _weights: str) -> Model:
    if (folder / INT8_FILE).exists() and hardware.device() == "cpu":
        return replace(load_model(folder), cut=-np.inf)
    network, tokenizer = load_network(folder)
    return wrap(network.to(hardware.device()), tokenizer, bf16=hardware.precision() == "bf16")


def _teacher_answers(folder: Path, texts: list[str], cache: Path) -> dict[str, Array]:
    weights = file_hash(folder / "model.safetensors")

    def ask() -> dict[str, Array]:
        model = _teacher(folder, weights)
        outputs = model.run(texts, tag=True)
        answers = {"kind": outputs.kinds, "sentiment": outputs.sentiments}
        if outputs.kinds is None and model.labels not in (SENTIMENTS, TAGS):
            answers["label"] = np.stack([1 - outputs.scores, outputs.scores], axis=1)
        if outputs.terms is not None:
            marks = json.dumps(list(map(marks_of, outputs.terms))).encode()
            answers["marks"] = np.frombuffer(marks, np.uint8)
        return {name: values for name, values in answers.items() if values is not None}

    return cached(cache, [weights, texts], ask)
