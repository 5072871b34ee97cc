"""The baselines for unsupervised aspects, and the scoring of any topic model."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import softmax
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import f1_score
from transformers import set_seed

from suggestmine.finetune.architectures import build
from suggestmine.finetune.data import Datasets
from suggestmine.finetune.distillation import cached_embeddings, embeddings_of
from suggestmine.finetune.recipe import Recipe
from suggestmine.finetune.topics import Abae, TopicModel
from suggestmine.finetune.words import word_tokenizer
from suggestmine.runtime.model import Array
from suggestmine.themes.points import unit

_JUDGE = "sentence-transformers/all-MiniLM-L6-v2"
# The three scored categories come first. The rest keep topics that are none of them from voting.
_CATEGORIES = {
    "food": "food, dishes, drinks, taste, menu, chicken, dessert",
    "staff": "staff, service, waiter, manager, rude, friendly, waited, order",
    "ambience": "ambience, atmosphere, decor, music, seating, noisy, room",
    "price": "price, cost, money",
    "anecdotes": "years ago, visit, times",
    "miscellaneous": "things, really, maybe",
    "praise": "great, excellent, best, love, recommend",
    "blame": "terrible, worst, disappointed",
    "places": "town, location, shop, business",
    "ratings": "star, rating, review",
    "other trades": "car, repair, salon, doctor",
}
_SCORED = 3
_TOP_WORDS = 10
_SHARPNESS = 30


@dataclass(frozen=True)
class Lda:
    model: Any
    tokenizer: Any

    def top_words(self, count: int, corpus: list[str]) -> list[list[str]]:
        ids = np.argsort(-self.model.get_topics(), axis=1)[:, :count]
        return [self.tokenizer.convert_ids_to_tokens(row) for row in ids.tolist()]

    def weights(self, texts: list[str]) -> Array:
        found = self.model.inference(_bags(self.tokenizer, texts))[0]
        return np.asarray(found / found.sum(axis=1, keepdims=True))


@dataclass(frozen=True)
class SentenceClusters:
    """k-means on a sentence encoder's embeddings."""

    centres: Array
    embed: Callable[[list[str]], Array]

    def top_words(self, count: int, corpus: list[str]) -> list[list[str]]:
        vectorizer = CountVectorizer(stop_words="english", binary=True)
        members = (self.embed(corpus) @ self.centres.T).argmax(axis=1)
        counts = np.eye(len(self.centres))[members].T @ vectorizer.fit_transform(corpus)
        # A word's count in the topic, times the share of its uses that fall there.
        ranked = np.argsort(-(counts**2) / counts.sum(axis=0), axis=1, kind="stable")
        return list(vectorizer.get_feature_names_out()[ranked[:, :count]].tolist())

    def weights(self, texts: list[str]) -> Array:
        return np.asarray(softmax(_SHARPNESS * self.embed(texts) @ self.centres.T, axis=1))


def fit_topic_baseline(recipe: Recipe, datasets: Datasets, seed: int, cache: Path) -> TopicModel:
    corpus = datasets.pooled(recipe.train, recipe)["text"].tolist()
    set_seed(seed)
    aspects = recipe.config.get("aspects", 14)
    if recipe.architecture == "sentence-k-means":

        def embed(texts: list[str]) -> Array:
            return cached_embeddings(texts, recipe.base, cache).astype(np.float32)

        clusters = KMeans(aspects, max_iter=30, random_state=seed).fit(embed(corpus))
        return SentenceClusters(unit(clusters.cluster_centers_), embed)
    if recipe.architecture == "k-means":
        # Before its first step, ABAE is k-means: a sentence goes to the nearest cluster of words.
        return Abae(*build(replace(recipe, architecture="abae"), corpus, 0, cache))
    from gensim.models import LdaModel

    tokenizer = word_tokenizer(corpus, "content")
    model = LdaModel(
        _bags(tokenizer, corpus),
        num_topics=aspects,
        id2word={token: token for token in range(len(tokenizer))},
        passes=round(recipe.epochs),
        eval_every=None,
        random_state=seed,
    )
    return Lda(model, tokenizer)


def score_topics(
    model: TopicModel, names: tuple[str, ...], recipe: Recipe, datasets: Datasets
) -> dict[str, Any]:
    """A topic belongs to the category whose description is nearest to its top words."""
    corpus = datasets.pooled(recipe.train, recipe)["text"].tolist()
    words = model.top_words(_TOP_WORDS, corpus)
    described = embeddings_of([*_CATEGORIES.values(), *map(", ".join, words)], _JUDGE).astype(float)
    categories = (described[len(_CATEGORIES) :] @ described[: len(_CATEGORIES)].T).argmax(axis=1)
    scores: dict[str, dict[str, float]] = {}
    predictions = {}
    for name in names:
        table = datasets.read(name)
        texts = table["text"].tolist()
        found = {"coherence": coherence(words, corpus)}
        if "topic" in table:
            shares = model.weights(texts) @ (categories[:, None] == np.arange(_SCORED))
            predictions[name] = shares.argmax(axis=1).tolist()
            each = f1_score(table["topic"], predictions[name], average=None)
            found["weighted_f1"] = f1_score(table["topic"], predictions[name], average="weighted")
            found |= {f"{category}_f1": f1 for category, f1 in zip(_CATEGORIES, each, strict=False)}
        scores[name] = {key: round(float(value), 4) for key, value in found.items()}
    topics = [
        f"{list(_CATEGORIES)[c]}: {' '.join(w)}" for c, w in zip(categories, words, strict=True)
    ]
    return {
        "scores": scores,
        "intervals": {name: {} for name in names},
        "predictions": predictions,
        "topics": topics,
    }


def coherence(topics: list[list[str]], corpus: list[str]) -> float:
    """The mean normalised PMI of two top words of a topic, by the sentences that have both."""
    vocabulary = sorted({word for words in topics for word in words})
    present = CountVectorizer(vocabulary=vocabulary, binary=True).transform(corpus)
    together = ((present.T @ present).toarray() + 0.01) / len(corpus)
    alone = together.diagonal()
    npmi = np.log(together / np.outer(alone, alone)) / -np.log(together)
    places = [np.searchsorted(vocabulary, words) for words in topics]
    return float(
        np.mean([npmi[np.ix_(at, at)][np.triu_indices(len(at), 1)].mean() for at in places])
    )


def _bags(tokenizer: Any, texts: list[str]) -> list[list[tuple[int, int]]]:
    markers = set(tokenizer.all_special_ids)
    return [
        [(token, n) for token, n in Counter(ids).items() if token not in markers]
        for ids in tokenizer(texts)["input_ids"]
    ]
