"""Static int8: every scale is fixed at export, so no sentence's answer depends on its batch."""

import random
from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import torch

from suggestmine.runtime.model import Array
from suggestmine.runtime.torch_backend import wrap

_CALIBRATION_TEXTS = 400
_TRIAL_ROWS = 1500
# Without VNNI, x86 adds two products in 16 bits. 2 x 255 x 64 is the most that cannot overflow.
_LARGEST_WEIGHT = 64
# How much of a channel's width moves into the weights (SmoothQuant's alpha; Xiao et al., 2023).
_SMOOTHING = (0.0, 0.25, 0.5, 0.75)


@dataclass(frozen=True)
class Sample:
    """What a linear layer saw of the calibration texts, a row for each token."""

    tokens: Array
    first_tokens: Array


@dataclass(frozen=True)
class Quantised:
    """A linear layer whose input becomes ``round(x * smoothing / scale) + zero_point``."""

    smoothing: Array
    scale: Array
    zero_point: Array
    weights: Array
    weight_scales: Array
    correction: Array
    """The mean error of rounding, to add to the bias."""
    error: float


def sample_inputs(network: Any, tokenizer: Any, texts: list[str]) -> dict[str, Sample]:
    seen: dict[str, list[torch.Tensor]] = defaultdict(list)

    def record(name: str, _: Any, inputs: tuple[torch.Tensor]) -> None:
        seen[name].append(inputs[0] if inputs[0].dim() == 3 else inputs[0].unsqueeze(1))

    hooks = [
        module.register_forward_pre_hook(partial(record, name))
        for name, module in network.named_modules()
        if isinstance(module, torch.nn.Linear)
    ]
    wrap(network, tokenizer).run(
        random.Random(0).sample(texts, min(len(texts), _CALIBRATION_TEXTS))
    )
    for hook in hooks:
        hook.remove()
    return {
        name: Sample(
            torch.cat([batch.flatten(0, 1) for batch in batches]).numpy(),
            torch.cat([batch[:, 0] for batch in batches]).numpy(),
        )
        for name, batches in seen.items()
    }


def quantise_layer(weights: Array, inputs: Array) -> Quantised:
    """A few very wide channels would use up the 256 levels. Try several ways of narrowing them."""
    low, high = inputs.min(axis=0), inputs.max(axis=0)
    widest = np.maximum(np.maximum(-low, high), 0.2)
    trial = inputs[np.random.default_rng(0).permutation(len(inputs))[:_TRIAL_ROWS]]
    exact = trial @ weights.T

    def attempt(alpha: float) -> Quantised:
        smoothing = (widest**-alpha).astype(np.float32)
        lowest, highest = min(0, (low * smoothing).min()), max(1e-6, (high * smoothing).max())
        scale = np.array((highest - lowest) / 255, np.float32)
        zero_point = np.array(round(-lowest / float(scale)), np.uint8)
        values, scales = quantise_rows(weights / smoothing, _LARGEST_WEIGHT)
        errors = exact - (np.rint(trial * smoothing / scale) * scale) @ (values * scales[:, None]).T
        error = float(errors.var(axis=0).mean())
        return Quantised(smoothing, scale, zero_point, values, scales, errors.mean(axis=0), error)

    return min(map(attempt, _SMOOTHING), key=lambda layer: layer.error)


def quantise_rows(weights: Array, largest: int = 127) -> tuple[Array, Array]:
    scales = np.maximum(np.abs(weights).max(axis=1), 1e-8) / largest
    return np.rint(weights / scales[:, None]).astype(np.int8), scales.astype(np.float32)


def dequantise(name: str, stored: dict[str, Array]) -> Array:
    """A parameter's float values, from the graph's tensors of that name."""
    values = stored[name]
    if f"{name}.smoothing" in stored:
        return values.T * stored[f"{name}.scale"][:, None] * stored[f"{name}.smoothing"]
    return values * stored[f"{name}.scale"] if values.dtype == np.int8 else values
