"""ABAE (He et al., 2017): aspects without labels, as what best reconstructs a sentence."""

from typing import Any

import torch
from torch import nn
from transformers import PreTrainedConfig
from transformers.modeling_outputs import SequenceClassifierOutput

from .layers import Classifier, masked_mean


class AbaeConfig(PreTrainedConfig):
    """Ids below ``first_word`` are markers and unknown words, which the model passes over."""

    model_type = "suggestmine-abae"

    def __init__(
        self,
        vocab_size: int = 4,
        embedding_size: int = 200,
        aspects: int = 14,
        negatives: int = 20,
        orthogonality: float = 0.1,
        first_word: int = 4,
        **kwargs: Any,
    ) -> None:
        self.vocab_size = vocab_size
        self.embedding_size = embedding_size
        self.aspects = aspects
        self.negatives = negatives
        self.orthogonality = orthogonality
        self.first_word = first_word
        super().__init__(**kwargs)


class AbaeModel(Classifier):
    """``logits`` are a sentence's aspects. The loss needs no labels, and is given in training."""

    config_class = AbaeConfig

    def __init__(self, config: AbaeConfig) -> None:
        super().__init__(config)
        size = config.embedding_size
        self.embed_tokens = nn.Embedding(config.vocab_size, size)
        self.attention = nn.Linear(size, size, bias=False)
        self.classifier = nn.Linear(size, config.aspects)
        self.aspects = nn.Embedding(config.aspects, size)
        self.post_init()

    def forward(
        self, input_ids: torch.Tensor, attention_mask: torch.Tensor | None = None, **kwargs: Any
    ) -> SequenceClassifierOutput:
        known = input_ids >= self.config.first_word
        mask = known if attention_mask is None else known & attention_mask.bool()
        words = self.embed_tokens(input_ids)
        average = masked_mean(words, mask)
        relevance = (words @ self.attention(average).unsqueeze(-1)).squeeze(-1).tanh()
        weights = relevance.masked_fill(~mask, -1e4).softmax(1) * mask
        sentence = (weights.unsqueeze(-1) * words).sum(1)
        logits = self.classifier(sentence)
        loss = self._loss(sentence, average, logits) if self.training else None
        return SequenceClassifierOutput(loss=loss, logits=logits)

    def _loss(self, sentence: torch.Tensor, average: torch.Tensor, logits: torch.Tensor) -> Any:
        unit = nn.functional.normalize
        rebuilt = unit(logits.softmax(1) @ self.aspects.weight)
        own = (rebuilt * unit(sentence)).sum(1, keepdim=True)
        # The negatives are other sentences of the batch.
        rows = torch.arange(len(average), device=average.device).unsqueeze(1)
        steps = torch.randint(1, max(2, len(rows)), (len(rows), self.config.negatives))
        others = (rebuilt @ unit(average).T).gather(1, (rows + steps.to(rows)) % len(rows))
        aspects = unit(self.aspects.weight)
        overlap = aspects @ aspects.T - torch.eye(len(aspects), device=aspects.device)
        margins = (1 - own + others).relu().sum(1).mean()
        return margins + self.config.orthogonality * overlap.square().sum()
