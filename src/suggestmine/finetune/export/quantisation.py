"""Static int8: every scale is fixed at export, so no sentence's answer depends on its batch."""

import random
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import torch

from suggestmine.runtime.model import Array
from suggestmine.runtime.torch_backend import wrap

Ranges = dict[str, tuple[Array, Array]]
_CALIBRATION_TEXTS = 600


@dataclass(frozen=True)
class InputScale:
    """How a layer's input becomes uint8: ``round(x * smoothing / scale) + zero_point``."""

    smoothing: Array
    scale: Array
    zero_point: Array


def input_ranges(network: Any, tokenizer: Any, texts: list[str]) -> Ranges:
    """The lowest and highest value in each input channel of each linear layer."""
    ranges: Ranges = {}

    def record(name: str, _: Any, inputs: tuple[torch.Tensor]) -> None:
        low, high = (bound.numpy() for bound in inputs[0].flatten(0, -2).aminmax(dim=0))
        lowest, highest = ranges.get(name, (low, high))
        ranges[name] = np.minimum(low, lowest), np.maximum(high, highest)

    hooks = [
        module.register_forward_pre_hook(partial(record, name))
        for name, module in network.named_modules()
        if isinstance(module, torch.nn.Linear)
    ]
    sample = random.Random(0).sample(texts, min(len(texts), _CALIBRATION_TEXTS))
    wrap(network, tokenizer).run(sample)
    for hook in hooks:
        hook.remove()
    return ranges


def input_scale(low: Array, high: Array, weights: Array) -> InputScale:
    """Shrink the few very wide channels, and let the weights take up the difference.

    This is SmoothQuant (Xiao et al., 2023). Otherwise those channels use up the 256 levels.
    """
    widest = np.maximum(np.maximum(-low, high), 1e-3)
    smoothing = np.sqrt(np.maximum(np.abs(weights).max(axis=0), 1e-3) / widest)
    lowest, highest = min(0, (low * smoothing).min()), max(1e-6, (high * smoothing).max())
    scale = (highest - lowest) / 255
    return InputScale(
        smoothing.astype(np.float32),
        np.array(scale, np.float32),
        np.array(round(-lowest / scale), np.uint8),
    )


def quantise_rows(weights: Array) -> tuple[Array, Array]:
    scales = np.maximum(np.abs(weights).max(axis=1), 1e-8) / 127
    return np.rint(weights / scales[:, None]).astype(np.int8), scales.astype(np.float32)


def dequantise(name: str, stored: dict[str, Array]) -> Array:
    """A parameter's float values, from the graph's tensors of that name."""
    values = stored[name]
    if f"{name}.smoothing" in stored:
        return values.T * stored[f"{name}.scale"][:, None] * stored[f"{name}.smoothing"]
    return values * stored[f"{name}.scale"] if values.dtype == np.int8 else values
