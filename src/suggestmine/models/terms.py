"""The head that tags aspects, opinions and scenarios, and links opinions to aspects."""

from typing import ClassVar

import torch
from torch import nn

from .layers import with_neighbours


class TermHead(nn.Module):
    """``link_logits[b, i, j]`` says whether an opinion at token j judges an aspect at token i."""

    hidden_size = 128
    reach = 16
    """Links get a learned bias for each distance up to this many tokens."""
    gain = 10
    """Lets those few biases learn as fast as the encoder's many weights."""
    sizes: ClassVar = {"tag": 5, "scenario": 3, "polarity": 3, "aspect": 24, "opinion": 24}

    def __init__(self, width: int) -> None:
        super().__init__()
        self.narrow = nn.Linear(width, self.hidden_size)
        self.sentence = nn.Linear(2 * width, self.hidden_size)
        self.mix = nn.Linear(3 * self.hidden_size, self.hidden_size)
        self.out = nn.ModuleDict(
            {name: nn.Linear(width + self.hidden_size, size) for name, size in self.sizes.items()}
        )
        self.distance = nn.Embedding(2 * self.reach + 1, 1)

    def forward(
        self, tokens: torch.Tensor, pooled: torch.Tensor, mask: torch.Tensor
    ) -> dict[str, torch.Tensor]:
        local = self.mix(with_neighbours(self.narrow(tokens), mask))
        context = nn.functional.gelu(local + self.sentence(pooled).unsqueeze(1))
        states = torch.cat([tokens, context], dim=-1)
        out = {name: layer(states) for name, layer in self.out.items()}
        places = torch.arange(tokens.shape[1], device=tokens.device)
        apart = (places - places.unsqueeze(1)).clamp(-self.reach, self.reach) + self.reach
        links = out.pop("aspect") @ out.pop("opinion").transpose(1, 2)
        out["link"] = links + self.gain * self.distance(apart).squeeze(-1)
        return {f"{name}_logits": logits for name, logits in out.items()}
