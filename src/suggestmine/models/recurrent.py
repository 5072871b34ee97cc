"""A plain (tanh) RNN, an LSTM or a GRU over word vectors."""

from typing import Any

import torch
from torch import nn
from transformers import PreTrainedConfig
from transformers.modeling_outputs import SequenceClassifierOutput

from .layers import Classifier, backwards, label_loss, masked_max

_CELLS = {"rnn": nn.RNN, "lstm": nn.LSTM, "gru": nn.GRU}


class RecurrentConfig(PreTrainedConfig):
    model_type = "suggestmine-recurrent"

    def __init__(
        self,
        cell: str = "lstm",
        vocab_size: int = 4,
        embedding_size: int = 300,
        hidden_size: int = 1000,
        num_hidden_layers: int = 3,
        dropout: float = 0.3,
        bidirectional: bool = False,
        max_pooling: bool = False,
        **kwargs: Any,
    ) -> None:
        self.cell = cell
        self.vocab_size = vocab_size
        self.embedding_size = embedding_size
        self.hidden_size = hidden_size
        self.num_hidden_layers = num_hidden_layers
        self.dropout = dropout
        self.bidirectional = bidirectional
        self.max_pooling = max_pooling
        super().__init__(**kwargs)


class RecurrentModel(Classifier):
    """Classifies from the last state, or from each unit's largest value with ``max_pooling``."""

    config_class = RecurrentConfig

    def __init__(self, config: RecurrentConfig) -> None:
        super().__init__(config)
        layers = config.num_hidden_layers
        self.embed_tokens = nn.Embedding(config.vocab_size, config.embedding_size)
        self.dropout = nn.Dropout(config.dropout)
        # One stack a direction needs no packed sequences, which are slow on a CPU.
        self.stacks = nn.ModuleList(
            _CELLS[config.cell](
                config.embedding_size,
                config.hidden_size,
                layers,
                batch_first=True,
                dropout=config.dropout if layers > 1 else 0,
            )
            for _ in range(1 + config.bidirectional)
        )
        self.classifier = nn.Linear(len(self.stacks) * config.hidden_size, self.classes)
        self.post_init()

    def forward(
        self,
        input_ids: torch.Tensor,
        attention_mask: torch.Tensor | None = None,
        labels: torch.Tensor | None = None,
        **kwargs: Any,
    ) -> SequenceClassifierOutput:
        mask = torch.ones_like(input_ids) if attention_mask is None else attention_mask
        last = mask.sum(1, keepdim=True) - 1
        steps = torch.arange(input_ids.shape[1], device=input_ids.device)
        pooled = []
        for stack, ids in zip(self.stacks, (input_ids, backwards(input_ids, mask)), strict=False):
            states, _ = stack(self.dropout(self.embed_tokens(ids)))
            pooled.append(masked_max(states, mask if self.config.max_pooling else steps == last))
        logits = self.classifier(self.dropout(torch.cat(pooled, dim=-1)))
        return SequenceClassifierOutput(loss=label_loss(logits, labels), logits=logits)
