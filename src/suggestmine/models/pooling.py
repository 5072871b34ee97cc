"""A deep averaging network or a CNN, over word vectors or a frozen encoder."""

import itertools
from typing import Any, ClassVar

import torch
from torch import nn
from transformers import AutoConfig, AutoModel, PreTrainedConfig
from transformers.modeling_outputs import SequenceClassifierOutput

from .layers import Classifier, encoder_config, label_loss, masked_max, masked_mean


class PoolingConfig(PreTrainedConfig):
    """No ``filter_widths`` gives the averaging network. No ``encoder`` gives word vectors."""

    model_type = "suggestmine-pooling"
    sub_configs: ClassVar[dict[str, Any]] = {"encoder": AutoConfig}

    def __init__(
        self,
        encoder: PreTrainedConfig | dict[str, Any] | None = None,
        vocab_size: int = 4,
        embedding_size: int = 300,
        filter_widths: tuple[int, ...] = (),
        filters: int = 192,
        hidden_sizes: tuple[int, ...] = (300, 150),
        dropout: float = 0.2,
        **kwargs: Any,
    ) -> None:
        self.encoder = encoder and encoder_config(encoder)
        self.vocab_size = vocab_size
        self.embedding_size = embedding_size
        self.filter_widths = list(filter_widths)
        self.filters = filters
        self.hidden_sizes = list(hidden_sizes)
        self.dropout = dropout
        super().__init__(**kwargs)


class PoolingModel(Classifier):
    config_class = PoolingConfig

    def __init__(self, config: PoolingConfig, encoder: nn.Module | None = None) -> None:
        """``encoder`` is a loaded one that fits ``config.encoder``, in place of a new one."""
        super().__init__(config)
        if config.encoder:
            self.encoder = encoder or AutoModel.from_config(config.encoder, add_pooling_layer=False)
            self.encoder.requires_grad_(False)
            width = config.encoder.hidden_size
        else:
            self.embed_tokens = nn.Embedding(config.vocab_size, config.embedding_size)
            width = config.embedding_size
        # A convolution as one matrix product and a shifted sum: far quicker than Conv1d on a CPU.
        self.filters = nn.ModuleList(
            nn.Linear(width, config.filters * n) for n in config.filter_widths
        )
        sizes = [config.filters * len(self.filters) or width, *config.hidden_sizes]
        self.classifier = nn.Sequential()
        for inputs, outputs in itertools.pairwise(sizes):
            self.classifier.extend(
                [nn.Dropout(config.dropout), nn.Linear(inputs, outputs), nn.ReLU()]
            )
        self.classifier.append(nn.Linear(sizes[-1], self.classes))
        self.post_init()

    def token_features(self, input_ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        if not self.config.encoder:
            return torch.as_tensor(self.embed_tokens(input_ids))
        with torch.no_grad():
            return torch.as_tensor(self.encoder.eval()(input_ids, mask).last_hidden_state)

    def forward(
        self,
        input_ids: torch.Tensor,
        attention_mask: torch.Tensor | None = None,
        labels: torch.Tensor | None = None,
        **kwargs: Any,
    ) -> SequenceClassifierOutput:
        mask = torch.ones_like(input_ids) if attention_mask is None else attention_mask
        features = self.token_features(input_ids, mask)
        if self.filters:
            maps = [self._convolve(layer(features) * mask.unsqueeze(-1)) for layer in self.filters]
            pooled = masked_max(torch.cat(maps, dim=-1), mask).relu()
        else:
            pooled = masked_mean(features, mask)
        logits = self.classifier(pooled)
        return SequenceClassifierOutput(loss=label_loss(logits, labels), logits=logits)

    def _convolve(self, products: torch.Tensor) -> torch.Tensor:
        taps = products.split(self.config.filters, dim=-1)
        shifted = [nn.functional.pad(tap, (0, 0, 0, n))[:, n:] for n, tap in enumerate(taps)]
        return torch.stack(shifted).sum(0)
