"""Compute a frozen encoder's features once for each sentence, for every epoch, seed and round."""

from collections import defaultdict
from typing import Any

import torch

_FEATURES: dict[tuple[float, ...], dict[tuple[int, ...], torch.Tensor]] = defaultdict(dict)


def remember_features(network: Any) -> None:
    """Make ``network.token_features`` look in this process's store first."""
    # A saved run does not say which encoder it has, but one number of each tensor does.
    encoder = tuple(weights.flatten()[0].item() for weights in network.encoder.parameters())
    compute, store = network.token_features, _FEATURES[encoder]

    def token_features(input_ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        lengths = mask.sum(1).tolist()
        keys = [tuple(ids[:n]) for ids, n in zip(input_ids.tolist(), lengths, strict=True)]
        if missing := [row for row, key in enumerate(keys) if key not in store]:
            for row, states in zip(
                missing, compute(input_ids[missing], mask[missing]), strict=True
            ):
                store[keys[row]] = states[: lengths[row]].to(torch.float16)
        padded = torch.nn.utils.rnn.pad_sequence([store[key] for key in keys], batch_first=True)
        return torch.nn.functional.pad(padded, (0, 0, 0, mask.shape[1] - max(lengths))).float()

    network.token_features = token_features
