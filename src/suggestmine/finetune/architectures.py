"""Build the untrained model and tokenizer that a recipe names."""

import inspect
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer

from suggestmine.errors import SuggestmineError
from suggestmine.finetune.cache import cached
from suggestmine.finetune.frozen import remember_features
from suggestmine.finetune.recipe import Recipe
from suggestmine.finetune.words import word_tokenizer, word_vectors
from suggestmine.labels import KINDS, SUGGESTION_LABELS
from suggestmine.models import MultiHeadConfig, MultiHeadModel, PoolingModel, RecurrentModel
from suggestmine.reading.content import file_hash


def build(recipe: Recipe, corpus: list[str], embedding_size: int, cache: Path) -> tuple[Any, Any]:
    """``corpus`` gives a word-level model its vocabulary and vectors."""
    if recipe.vectors:
        return _on_word_vectors(recipe, corpus, cache)
    if recipe.architecture == "encoder":
        network = AutoModelForSequenceClassification.from_pretrained(
            recipe.base, **label_names(SUGGESTION_LABELS), **recipe.config
        )
        _keep_layers(network.base_model, recipe.keep_layers)
    elif recipe.architecture == "multihead":
        network = _multihead(recipe, embedding_size)
    else:
        encoder = AutoModel.from_pretrained(recipe.base, add_pooling_layer=False)
        network = _configured(PoolingModel, recipe, encoder=encoder.config)
        network.encoder.load_state_dict(encoder.state_dict())
        remember_features(network, recipe.base)
    return network, AutoTokenizer.from_pretrained(recipe.base)


def label_names(names: tuple[str, ...]) -> dict[str, Any]:
    return {"id2label": dict(enumerate(names)), "label2id": {n: i for i, n in enumerate(names)}}


def _configured(model: Any, recipe: Recipe, **settings: Any) -> Any:
    if unknown := set(recipe.config) - set(inspect.signature(model.config_class).parameters):
        raise SuggestmineError(f"config: {min(unknown)} is not a setting of {model.__name__}.")
    return model(model.config_class(**settings, **recipe.config, **label_names(SUGGESTION_LABELS)))


def _on_word_vectors(recipe: Recipe, corpus: list[str], cache: Path) -> tuple[Any, Any]:
    tokenizer = word_tokenizer(corpus)
    model = RecurrentModel if recipe.architecture == "recurrent" else PoolingModel
    network = _configured(model, recipe, vocab_size=len(tokenizer))
    size, file = network.config.embedding_size, Path(recipe.vectors)
    vectors = cached(
        cache,
        [file_hash(file) if file.is_file() else recipe.vectors, size, corpus],
        lambda: {"vectors": word_vectors(recipe.vectors, tokenizer, corpus, size)},
    )
    # After construction, because post_init overwrites the embeddings.
    network.embed_tokens.weight.data.copy_(torch.from_numpy(vectors["vectors"]))
    return network, tokenizer


def _multihead(recipe: Recipe, embedding_size: int) -> MultiHeadModel:
    encoder = AutoModel.from_pretrained(recipe.base, add_pooling_layer=False, **recipe.config)
    _keep_layers(encoder, recipe.keep_layers)
    config = MultiHeadConfig(encoder.config, embedding_size=embedding_size, **label_names(KINDS))
    network = MultiHeadModel(config)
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
