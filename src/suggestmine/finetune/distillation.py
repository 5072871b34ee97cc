"""Targets from other models: teachers' soft labels and a sentence encoder's embeddings."""

import random
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import torch
from transformers import AutoModel, AutoTokenizer

from suggestmine.finetune import hardware
from suggestmine.finetune.cache import cached
from suggestmine.finetune.targets import Examples
from suggestmine.reading.content import file_hash
from suggestmine.runtime import Model
from suggestmine.runtime.model import Array
from suggestmine.runtime.torch_backend import load_network, wrap
from suggestmine.themes.wording import subject


def taught(examples: Examples, teachers: list[Path], cache: Path) -> Examples:
    """Add the teachers' mean answer to each target. Where there is a label, each counts half."""
    answers = [_teacher_answers(folder, examples.texts, cache) for folder in teachers]
    given = {name: values.any(axis=1, keepdims=True) for name, values in examples.targets.items()}
    given["label"] = given["kind"] = given["label"] | given["kind"]
    targets = {name: values / 2 for name, values in examples.targets.items()}
    for name in answers[0]:
        soft = np.mean([answer[name] for answer in answers], axis=0)
        targets[name] += np.where(given[name], soft / 2, soft)
    return Examples(examples.texts, targets)


def embedded(examples: Examples, encoder: str, cache: Path) -> Examples:
    """Add the embedding of each sentence's subject, so that themes do not follow its phrasing."""
    subjects = list(map(subject, examples.texts))

    def embed() -> dict[str, Array]:
        outputs = sentence_encoder(encoder).run(subjects, embed=True)
        assert outputs.embeddings is not None
        return {"embedding": outputs.embeddings}

    embeddings = cached(cache, [encoder, subjects], embed)
    return Examples(examples.texts, examples.targets | embeddings)


def invented(texts: list[str], tokenizer_name: str, count: int) -> Examples:
    """Unlabelled sentences with some words swapped for random ones from the whole vocabulary.

    Reviews of a few products use few nouns. These let a teacher show a student all the rest.
    """
    vocabulary = AutoTokenizer.from_pretrained(tokenizer_name).get_vocab()
    words = sorted(word for word in vocabulary if word.isascii() and word.isalpha() and word[2:])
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
    return Examples.from_table(pd.DataFrame({"text": sentences}))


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


def _teacher_answers(folder: Path, texts: list[str], cache: Path) -> dict[str, Array]:
    def ask() -> dict[str, Array]:
        network, tokenizer = load_network(folder)
        model = wrap(network.to(hardware.device()), tokenizer, bf16=hardware.precision() == "bf16")
        outputs = model.run(texts)
        if outputs.kinds is None or outputs.sentiments is None:
            return {"label": np.stack([1 - outputs.scores, outputs.scores], axis=1)}
        return {"kind": outputs.kinds, "sentiment": outputs.sentiments}

    return cached(cache, [file_hash(folder / "model.safetensors"), texts], ask)
