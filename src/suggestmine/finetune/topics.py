"""Aspects without labels: what every topic model answers, and ABAE's answers."""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
import torch
from sklearn.cluster import KMeans

from suggestmine.runtime.model import Array
from suggestmine.themes.points import unit

_BATCH = 1024
_CLUSTERED_WORDS = 5000


class TopicModel(Protocol):
    def top_words(self, count: int, corpus: list[str]) -> list[list[str]]:
        """Each topic's words, the most telling first."""

    def weights(self, texts: list[str]) -> Array:
        """A row for each text, of its share in each topic. Zeros if it has no known word."""


@dataclass(frozen=True)
class Abae:
    network: Any
    tokenizer: Any

    def top_words(self, count: int, corpus: list[str]) -> list[list[str]]:
        first = self.network.config.first_word
        words, aspects = (
            unit(layer.weight.detach().cpu().numpy())
            for layer in (self.network.embed_tokens, self.network.aspects)
        )
        cosines = aspects @ words[first:].T
        counts = _counts(self.tokenizer(corpus)["input_ids"], len(words))[first:]
        # By nearness alone, rare words and misspellings would name the topics.
        fits = cosines * np.log1p(counts) ** 0.5 - (cosines < cosines.max(axis=0))
        best = first + np.argsort(-fits, axis=1, kind="stable")[:, :count]
        return [self.tokenizer.convert_ids_to_tokens(ids) for ids in best.tolist()]

    def weights(self, texts: list[str]) -> Array:
        network, found = self.network.eval(), []
        for at in range(0, len(texts), _BATCH):
            batch = self.tokenizer(texts[at : at + _BATCH], padding=True, truncation=True)
            ids = torch.tensor(batch["input_ids"], device=network.device)
            with torch.no_grad():
                known = (ids >= network.config.first_word).any(1, keepdim=True)
                found.append((network(ids).logits.softmax(1) * known).cpu().numpy())
        return np.concatenate(found)


def _counts(ids: list[list[int]], vocabulary_size: int) -> Array:
    return np.bincount(np.concatenate(ids), minlength=vocabulary_size)


def _word_clusters(vectors: Array, ids: list[list[int]], first_word: int, count: int) -> Array:
    """Unit centres of the frequent words. Rare ones would make clusters of names and misspellings."""
    counts = _counts(ids, len(vectors))[first_word:]
    frequent = np.argsort(-counts, kind="stable")[:_CLUSTERED_WORDS]
    clusters = KMeans(count, n_init=3, random_state=np.random.randint(2**31))
    clusters.fit(unit(vectors[first_word + frequent]), sample_weight=np.sqrt(counts[frequent]))
    return unit(clusters.cluster_centers_)


def start_from_k_means(network: Any, tokenizer: Any, corpus: list[str]) -> None:
    config, words = network.config, network.embed_tokens.weight.data
    words.copy_(torch.nn.functional.normalize(words))
    centres = _word_clusters(
        words.numpy(), tokenizer(corpus)["input_ids"], config.first_word, config.aspects
    )
    network.aspects.weight.data.copy_(torch.from_numpy(centres))
    # A sentence starts in the aspects that it is nearest to, which spares most of the training.
    network.classifier.weight.data.copy_(torch.from_numpy(10 * centres))
