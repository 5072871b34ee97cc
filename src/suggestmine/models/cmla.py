"""CMLA (Wang et al., 2017): coupled aspect and opinion attentions over a GRU, in several layers."""

from typing import Any

import torch
from torch import nn
from transformers import PreTrainedConfig
from transformers.modeling_outputs import TokenClassifierOutput

from .layers import Classifier, backwards, label_loss, with_neighbours


class CmlaConfig(PreTrainedConfig):
    model_type = "suggestmine-cmla"

    def __init__(
        self,
        vocab_size: int = 4,
        embedding_size: int = 300,
        hidden_size: int = 64,
        slices: int = 20,
        num_hidden_layers: int = 2,
        dropout: float = 0.3,
        initializer_range: float = 0.1,
        **kwargs: Any,
    ) -> None:
        self.vocab_size = vocab_size
        self.embedding_size = embedding_size
        self.hidden_size = hidden_size
        self.slices = slices
        self.num_hidden_layers = num_hidden_layers
        self.dropout = dropout
        # At the usual 0.02, the tensor products start too near zero to learn.
        self.initializer_range = initializer_range
        super().__init__(**kwargs)


class _Attention(nn.Module):
    """Scores each word against both prototypes, then moves its own prototype to the best words."""

    def __init__(self, width: int, slices: int) -> None:
        super().__init__()
        self.tensors = nn.ModuleList(nn.Linear(width, slices * width) for _ in range(2))
        self.context = nn.GRU(2 * slices, 2 * slices, batch_first=True)
        self.relevance = nn.Linear(2 * slices, 1, bias=False)
        self.carry = nn.Linear(width, width)
        self.tags = nn.Linear(2 * slices, 3)

    def forward(
        self, words: torch.Tensor, own: torch.Tensor, other: torch.Tensor, mask: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        products = [
            words @ tensor(prototype).view(len(words), words.shape[2], -1)
            for tensor, prototype in zip(self.tensors, (own, other), strict=True)
        ]
        features, _ = self.context(torch.cat(products, dim=-1).tanh().float())
        weights = self.relevance(features).masked_fill(mask.unsqueeze(-1) == 0, -1e4).softmax(1)
        return self.tags(features), self.carry(own).tanh() + (weights * words).sum(1)


class CmlaModel(Classifier):
    config_class = CmlaConfig

    def __init__(self, config: CmlaConfig) -> None:
        super().__init__(config)
        size = config.hidden_size
        self.embed_tokens = nn.Embedding(config.vocab_size, config.embedding_size)
        self.dropout = nn.Dropout(config.dropout)
        self.word = nn.Linear(config.embedding_size, 2 * size)
        self.readers = nn.ModuleList(nn.GRU(6 * size, size, batch_first=True) for _ in range(2))
        self.prototypes = nn.Embedding(2, 2 * size)
        self.attentions = nn.ModuleList(_Attention(2 * size, config.slices) for _ in range(2))
        self.post_init()

    def forward(
        self,
        input_ids: torch.Tensor,
        attention_mask: torch.Tensor | None = None,
        labels: torch.Tensor | None = None,
        **kwargs: Any,
    ) -> TokenClassifierOutput:
        mask = torch.ones_like(input_ids) if attention_mask is None else attention_mask
        windows = with_neighbours(self.word(self.dropout(self.embed_tokens(input_ids))), mask)
        forth, back = self.readers[0](windows)[0], self.readers[1](backwards(windows, mask))[0]
        words = self.dropout(torch.cat([forth, backwards(back, mask)], dim=-1))
        prototypes = list(self.prototypes.weight.unsqueeze(1).expand(-1, len(words), -1))
        layers = []
        for _ in range(self.config.num_hidden_layers):
            steps = [
                attend(words, prototypes[n], prototypes[1 - n], mask)
                for n, attend in enumerate(self.attentions)
            ]
            layers.append(torch.stack([tags for tags, _ in steps]))
            prototypes = [prototype for _, prototype in steps]
        # Each side scores outside, beginning and inside. A word is outside at least one of them.
        aspect, opinion = torch.stack(layers).sum(0)
        logits = torch.cat([aspect + opinion[..., :1], opinion[..., 1:] + aspect[..., :1]], dim=-1)
        return TokenClassifierOutput(loss=label_loss(logits.transpose(1, 2), labels), logits=logits)
