"""Build the untrained model and tokenizer that a recipe names."""

from typing import Any

import torch
from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer

from suggestmine.finetune.recipe import Recipe
from suggestmine.labels import KINDS, SUGGESTION_LABELS
from suggestmine.models import MultiHeadConfig, MultiHeadModel


def build(recipe: Recipe, embedding_size: int = 0) -> tuple[Any, Any]:
    tokenizer = AutoTokenizer.from_pretrained(recipe.base)
    if recipe.architecture == "encoder":
        network = AutoModelForSequenceClassification.from_pretrained(
            recipe.base, **label_names(SUGGESTION_LABELS), **recipe.config
        )
        _keep_layers(network.base_model, recipe.keep_layers)
    else:
        network = _multihead(recipe, embedding_size)
    return network, tokenizer


def label_names(names: tuple[str, ...]) -> dict[str, Any]:
    return {"id2label": dict(enumerate(names)), "label2id": {n: i for i, n in enumerate(names)}}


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
