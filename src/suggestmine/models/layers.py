"""What the architectures share."""

from typing import Any

import torch
from transformers import AutoConfig, PreTrainedConfig, PreTrainedModel


class Classifier(PreTrainedModel):
    """The base of every architecture here. Inputs are padded on the right."""

    base_model_prefix = "encoder"
    # Otherwise Trainer multiplies the loss under gradient accumulation, because of **kwargs.
    accepts_loss_kwargs = False
    _supports_sdpa = True

    @property
    def classes(self) -> int:
        return int(self.config.num_labels or 2)


def masked_mean(states: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    """Average ``[batch, tokens, width]`` over the real tokens. No tokens give zeros."""
    weights = mask.unsqueeze(-1).to(states.dtype)
    return (states * weights).sum(1) / weights.sum(1).clamp(min=1)


def masked_max(states: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    return states.masked_fill(mask.unsqueeze(-1) == 0, torch.finfo(states.dtype).min).amax(1)


def label_loss(logits: torch.Tensor, labels: torch.Tensor | None) -> Any:
    return None if labels is None else torch.nn.functional.cross_entropy(logits, labels)


def encoder_config(encoder: PreTrainedConfig | dict[str, Any] | None) -> PreTrainedConfig:
    """A nested config, whether it was given as an object or read from JSON."""
    if isinstance(encoder, PreTrainedConfig):
        return encoder
    return AutoConfig.for_model(**(encoder or {"model_type": "bert"}))
