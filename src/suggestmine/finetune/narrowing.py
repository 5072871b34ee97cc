"""Make a pretrained encoder narrower, keeping what can be kept of its weights."""

from copy import deepcopy
from typing import Any

import torch
from transformers import AutoModel

_HEAD_WIDTH = 32


def narrowed(encoder: Any, width: int, feed_forward_width: int) -> Any:
    """A width of 0 stays as it is."""
    if not width and not feed_forward_width:
        return encoder
    config = deepcopy(encoder.config)
    config.intermediate_size = feed_forward_width or 4 * width
    if width:
        config.hidden_size, config.num_attention_heads = width, max(1, width // _HEAD_WIDTH)
    narrow = AutoModel.from_config(config, add_pooling_layer=False)
    with torch.no_grad():
        if width:
            _project_embeddings(encoder.embeddings, narrow.embeddings, width)
        else:
            narrow.load_state_dict(_strongest_units(encoder, feed_forward_width))
    return narrow


def _project_embeddings(wide: Any, narrow: Any, width: int) -> None:
    """The layers start afresh. Words and positions keep their principal components."""
    words = wide.word_embeddings.weight - wide.word_embeddings.weight.mean(0)
    axes = torch.linalg.eigh(words.T @ words).eigenvectors[:, -width:]
    narrow.word_embeddings.weight.copy_(words @ axes)
    places = wide.position_embeddings.weight - wide.position_embeddings.weight.mean(0)
    axes = torch.linalg.eigh(places.T @ places).eigenvectors[:, -width:]
    narrow.position_embeddings.weight.copy_(
        places @ axes @ torch.linalg.qr(torch.randn(width, width)).Q
    )


def _strongest_units(encoder: Any, count: int) -> dict[str, torch.Tensor]:
    weights = dict(encoder.state_dict())
    for number in range(encoder.config.num_hidden_layers):
        up, down = (f"encoder.layer.{number}.{part}.dense" for part in ("intermediate", "output"))
        strength = weights[f"{up}.weight"].norm(dim=1) * weights[f"{down}.weight"].norm(dim=0)
        kept = strength.topk(count).indices
        weights[f"{down}.weight"] = weights[f"{down}.weight"][:, kept]
        weights |= {name: weights[name][kept] for name in (f"{up}.weight", f"{up}.bias")}
    return weights
