"""One encoder with heads for kind, sentiment, tagged terms and a sentence embedding."""

from dataclasses import dataclass
from typing import Any, ClassVar

import torch
from torch import nn
from transformers import AutoConfig, AutoModel, PreTrainedConfig
from transformers.utils import ModelOutput

from .layers import Classifier, encoder_config, label_loss, masked_max, masked_mean
from .terms import TermHead


class MultiHeadConfig(PreTrainedConfig):
    """``heads`` may hold ``sentiment``, ``terms`` and ``early``, a score from the first layer."""

    model_type = "suggestmine-multihead"
    sub_configs: ClassVar[dict[str, Any]] = {"encoder": AutoConfig}

    def __init__(
        self,
        encoder: PreTrainedConfig | dict[str, Any] | None = None,
        sentiments: tuple[str, ...] = ("negative", "neutral", "positive"),
        embedding_size: int = 0,
        heads: tuple[str, ...] = ("sentiment",),
        **kwargs: Any,
    ) -> None:
        self.encoder = encoder_config(encoder)
        self.sentiments = list(sentiments)
        self.embedding_size = embedding_size
        self.heads = list(heads)
        super().__init__(**kwargs)


@dataclass
class MultiHeadOutput(ModelOutput):
    loss: torch.Tensor | None = None
    logits: torch.Tensor | None = None
    sentiment_logits: torch.Tensor | None = None
    embeddings: torch.Tensor | None = None
    early_logits: torch.Tensor | None = None
    tag_logits: torch.Tensor | None = None
    scenario_logits: torch.Tensor | None = None
    polarity_logits: torch.Tensor | None = None
    link_logits: torch.Tensor | None = None


class MultiHeadModel(Classifier):
    """``logits`` are the kinds, so the model runs in a text-classification ``pipeline``.

    No head reads the last layer beyond its first token. The export skips the other tokens there,
    which makes that layer nearly free.
    """

    config_class = MultiHeadConfig

    def __init__(self, config: MultiHeadConfig) -> None:
        super().__init__(config)
        width = config.encoder.hidden_size
        self.encoder = AutoModel.from_config(config.encoder, add_pooling_layer=False)
        self.kind = nn.Linear(2 * width, self.classes)

        def head(name: str, size: int) -> nn.Linear | None:
            return nn.Linear(2 * width, size) if name in config.heads else None

        self.sentiment = head("sentiment", len(config.sentiments))
        self.early = head("early", 1)
        self.terms = TermHead(width) if "terms" in config.heads else None
        self.embedding = (
            nn.Linear(2 * width, config.embedding_size) if config.embedding_size else None
        )
        self.post_init()

    def forward(
        self,
        input_ids: torch.Tensor,
        attention_mask: torch.Tensor | None = None,
        labels: torch.Tensor | None = None,
        **kwargs: Any,
    ) -> MultiHeadOutput:
        mask = torch.ones_like(input_ids) if attention_mask is None else attention_mask
        states = self.encoder(input_ids, mask, output_hidden_states=True).hidden_states
        pooled = torch.cat([states[-1][:, 0], masked_mean(states[-2], mask)], dim=-1)
        logits = self.kind(pooled)
        glance = torch.cat([masked_max(states[1], mask), masked_mean(states[1], mask)], dim=-1)
        return MultiHeadOutput(
            loss=label_loss(logits, labels),
            logits=logits,
            sentiment_logits=self.sentiment(pooled) if self.sentiment else None,
            embeddings=self.embedding(pooled) if self.embedding else None,
            early_logits=self.early(glance) if self.early else None,
            **(self.terms(states[-2], pooled, mask) if self.terms else {}),
        )
