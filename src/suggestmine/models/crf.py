"""A linear-chain conditional random field."""

import torch
from torch import nn


class Crf(nn.Module):
    def __init__(self, tags: int) -> None:
        super().__init__()
        # An embedding, so that PreTrainedModel initialises it. Row i scores the tags after tag i.
        self.transitions = nn.Embedding(tags, tags)

    def loss(self, emissions: torch.Tensor, tags: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        """The mean negative log-likelihood of ``tags``."""
        moves = self.transitions.weight
        gold = (emissions.gather(2, tags.unsqueeze(2)).squeeze(2) * mask).sum(1)
        gold = gold + (moves[tags[:, :-1], tags[:, 1:]] * mask[:, 1:]).sum(1)
        totals, *steps = emissions.unbind(1)
        for step, real in zip(steps, mask.bool().unsqueeze(2).unbind(1)[1:], strict=True):
            totals = torch.where(real, (totals.unsqueeze(2) + moves).logsumexp(1) + step, totals)
        return (totals.logsumexp(1) - gold).mean()

    def best_paths(self, emissions: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        """For each token and tag, the score of the best path through it.

        The largest at each token is the Viterbi path, so these decode like any other logits.
        """
        moves, real = self.transitions.weight, mask.bool().unsqueeze(2)
        before, after = [emissions[:, 0]], [torch.zeros_like(emissions[:, 0])]
        for at in range(1, emissions.shape[1]):
            before.append((before[-1].unsqueeze(2) + moves).amax(1) + emissions[:, at])
            ahead = (moves + (emissions[:, -at] + after[-1]).unsqueeze(1)).amax(2)
            after.append(ahead * real[:, -at])
        return torch.stack(before, 1) + torch.stack(after[::-1], 1)
