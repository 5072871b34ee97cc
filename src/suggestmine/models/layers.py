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


def with_neighbours(states: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    """Each token's state, beside the one before it and the one after it."""
    padded = torch.nn.functional.pad(states * mask.unsqueeze(-1), (0, 0, 1, 1))
    return torch.cat([padded[:, :-2], padded[:, 1:-1], padded[:, 2:]], dim=-1)


def backwards(states: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    """Reverse the real tokens of each row. Packed sequences would do, but are slow on a CPU."""
    steps = torch.arange(mask.shape[1], device=mask.device)
    order = (mask.sum(1, keepdim=True) - 1 - steps).clamp(min=0)
    return states[torch.arange(len(mask), device=mask.device).unsqueeze(1), order]


def label_loss(logits: torch.Tensor, labels: torch.Tensor | None) -> Any:
    return None if labels is None else torch.nn.functional.cross_entropy(logits, labels)


def encoder_config(encoder: PreTrainedConfig | dict[str, Any] | None) -> PreTrainedConfig:
    """A nested config, whether it was given as an object or read from JSON."""
    if isinstance(encoder, PreTrainedConfig):
        return encoder
    return AutoConfig.for_model(**(encoder or {"model_type": "bert"}))
