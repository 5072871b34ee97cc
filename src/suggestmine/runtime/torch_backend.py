"""The back end for models that are not exported: a ``transformers`` classifier or tagger."""

from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer
from transformers import (
    AutoConfig,
    AutoModelForSequenceClassification,
    AutoModelForTokenClassification,
    AutoTokenizer,
)

import suggestmine.models  # noqa: F401  (registers the architectures, so no remote code runs)
from suggestmine.labels import SENTIMENTS, TAGS
from suggestmine.runtime.model import HEADS, Array, Model


class TorchBackend:
    streams = 1
    batch_tokens = 2048

    def __init__(self, network: Any, bf16: bool) -> None:
        use_fastest_attention(network)
        self._network = network.eval()
        self._bf16 = bf16

    def __call__(self, input_ids: Array, cut: float) -> dict[str, Array]:
        device = next(self._network.parameters()).device
        inputs = model_inputs(torch.from_numpy(input_ids).to(device))
        mask = torch.ones_like(inputs["input_ids"])
        with torch.no_grad(), torch.autocast(device.type, torch.bfloat16, enabled=self._bf16):
            outputs = self._network(**inputs, attention_mask=mask)
        heads = named_heads(outputs, self._network.config)
        return {name: values.cpu().numpy() for name, values in heads.items()}


def model_inputs(ids: torch.Tensor) -> dict[str, torch.Tensor]:
    """Take apart what ``token_ids`` put together."""
    return (
        {"input_ids": ids[..., 0], "parse": ids[..., 1:]} if ids.dim() == 3 else {"input_ids": ids}
    )


def main_head(config: Any) -> str:
    """Which of the ``HEADS`` a model's ``logits`` are."""
    labels: tuple[str, ...] = tuple(config.id2label.values())
    return {SENTIMENTS: "sentiment_logits", TAGS: "tag_logits"}.get(labels, "logits")


def named_heads(outputs: Any, config: Any) -> dict[str, torch.Tensor]:
    heads = {name: outputs[name].float() for name in HEADS if name in outputs}
    heads[main_head(config)] = heads.pop("logits")
    return heads


def use_fastest_attention(network: Any) -> None:
    """On a CPU, the fused attention kernel is much slower than plain products for short text."""
    encoder = getattr(network, "encoder", None) or getattr(network, "base_model", network)
    if hasattr(encoder, "set_attn_implementation") and not torch.cuda.is_available():
        encoder.set_attn_implementation("eager")


def load_network(folder: Path | str, **settings: Any) -> tuple[Any, Any]:
    """The ``PreTrainedModel`` and tokenizer in a folder. Code in the folder is never run."""
    config = AutoConfig.from_pretrained(folder, trust_remote_code=False, **settings)
    tags = main_head(config) == "tag_logits"
    auto = AutoModelForTokenClassification if tags else AutoModelForSequenceClassification
    network = auto.from_pretrained(
        folder, config=config, trust_remote_code=False, use_safetensors=True
    )
    return network, AutoTokenizer.from_pretrained(folder, trust_remote_code=False)


def wrap(network: Any, tokenizer: Any, *, bf16: bool = False) -> Model:
    """``bf16`` is faster where the hardware has it, but lets a batch move a score slightly."""
    copy = Tokenizer.from_str(tokenizer.backend_tokenizer.to_str())
    parser = getattr(network, "parse", None)
    if parser:
        parser([])  # A missing parser is an error at loading, and not in the middle of a job.
    return Model.from_config(TorchBackend(network, bf16), copy, network.config.to_dict(), parser)
