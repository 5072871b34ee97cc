"""Build the untrained model and tokenizer that a recipe names."""

import inspect
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer

from suggestmine import models
from suggestmine.errors import SuggestmineError
from suggestmine.finetune.cache import cached
from suggestmine.finetune.frozen import remember_features
from suggestmine.finetune.narrowing import narrowed
from suggestmine.finetune.recipe import Recipe
from suggestmine.finetune.topics import start_from_k_means
from suggestmine.finetune.vectors import known_words, word_vectors
from suggestmine.finetune.words import word_tokenizer
from suggestmine.labels import CLASSES, KINDS, TAGS
from suggestmine.reading.content import file_hash

_ON_WORDS = {
    "recurrent": models.RecurrentModel,
    "pooling": models.PoolingModel,
    "rncrf": models.RncrfModel,
    "cmla": models.CmlaModel,
    "abae": models.AbaeModel,
}


def build(recipe: Recipe, corpus: list[str], embedding_size: int, cache: Path) -> tuple[Any, Any]:
    """``corpus`` gives a word-level model its vocabulary and vectors."""
    if recipe.vectors:
        return _on_word_vectors(recipe, corpus, cache)
    if recipe.architecture == "encoder":
        network = AutoModelForSequenceClassification.from_pretrained(
            recipe.base, **label_names(recipe), **recipe.config
        )
        _keep_layers(network.base_model, recipe.keep_layers)
    elif recipe.architecture == "multihead":
        network = _multihead(recipe, embedding_size)
    else:
        encoder = AutoModel.from_pretrained(recipe.base, add_pooling_layer=False)
        _keep_layers(encoder, recipe.keep_layers)
        # A copy: nesting a config unsets its attention, and the encoder would then ignore padding.
        config = _config(models.PoolingModel, recipe, encoder=encoder.config.to_dict())
        network = models.PoolingModel(config, encoder)
        remember_features(network)
    return network, AutoTokenizer.from_pretrained(recipe.base)


def label_names(recipe: Recipe) -> dict[str, Any]:
    names: tuple[str, ...] = CLASSES[recipe.labels]
    if recipe.architecture in ("rncrf", "cmla"):
        names = TAGS
    elif recipe.architecture == "abae":
        count = recipe.config.get("aspects", models.AbaeModel.config_class().aspects)
        names = tuple(f"aspect_{number}" for number in range(count))
    elif recipe.architecture == "multihead" and recipe.labels == "suggestion":
        names = KINDS
    return {"id2label": dict(enumerate(names)), "label2id": {n: i for i, n in enumerate(names)}}


def _config(model: Any, recipe: Recipe, **settings: Any) -> Any:
    if unknown := set(recipe.config) - set(inspect.signature(model.config_class).parameters):
        raise SuggestmineError(f"config: {min(unknown)} is not a setting of {model.__name__}.")
    return model.config_class(**settings, **recipe.config, **label_names(recipe))


def _on_word_vectors(recipe: Recipe, corpus: list[str], cache: Path) -> tuple[Any, Any]:
    style = {"rncrf": "whole", "cmla": "whole", "abae": "content"}.get(recipe.architecture, "clean")
    # Topics are named by their words, so their vocabulary is the corpus's own.
    extra = known_words(recipe.vectors) if style == "whole" else []
    tokenizer = word_tokenizer(corpus, style, extra)
    model = _ON_WORDS[recipe.architecture]
    network = model(_config(model, recipe, vocab_size=len(tokenizer)))
    size, file = network.config.embedding_size, Path(recipe.vectors)
    vectors = cached(
        cache,
        [file_hash(file) if file.is_file() else recipe.vectors, size, corpus, style],
        lambda: {"vectors": word_vectors(recipe.vectors, tokenizer, corpus, size)},
    )
    # After construction, because post_init overwrites the embeddings.
    network.embed_tokens.weight.data.copy_(torch.from_numpy(vectors["vectors"]))
    if recipe.architecture == "abae":
        start_from_k_means(network, tokenizer, corpus)
    return network, tokenizer


def _multihead(recipe: Recipe, embedding_size: int) -> Any:
    encoder = AutoModel.from_pretrained(recipe.base, add_pooling_layer=False, **recipe.config)
    _keep_layers(encoder, recipe.keep_layers)
    encoder = narrowed(encoder, recipe.width, recipe.feed_forward_width)
    config = models.MultiHeadConfig(
        encoder.config, embedding_size=embedding_size, heads=recipe.heads, **label_names(recipe)
    )
    network = models.MultiHeadModel(config)
    network.encoder.load_state_dict(encoder.state_dict())
    if network.embedding and embedding_size == encoder.config.hidden_size:
        # Sentence encoders average their tokens, so the head starts as that average.
        with torch.no_grad():
            network.embedding.weight.zero_()[:, embedding_size:] = torch.eye(embedding_size)
    return network


def _keep_layers(encoder: Any, layers: tuple[int, ...]) -> None:
    if layers:
        encoder.encoder.layer = torch.nn.ModuleList(encoder.encoder.layer[i] for i in layers)
        encoder.config.num_hidden_layers = len(layers)
