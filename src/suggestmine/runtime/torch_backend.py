"""The back end for models that are not exported: any ``transformers`` sequence classifier."""

from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer
from transformers import AutoModelForSequenceClassification, AutoTokenizer

import suggestmine.models  # noqa: F401  (registers the architectures, so no remote code runs)
from suggestmine.runtime.model import HEADS, Array, Model


class TorchBackend:
    streams = 1
    batch_tokens = 2048

    def __init__(self, network: Any, bf16: bool) -> None:
        use_fastest_attention(network)
        self._network = network.eval()
        self._bf16 = bf16

    def __call__(self, input_ids: Array) -> dict[str, Array]:
        device = next(self._network.parameters()).device
        ids = torch.from_numpy(input_ids).to(device)
        with torch.no_grad(), torch.autocast(device.type, torch.bfloat16, enabled=self._bf16):
            outputs = self._network(input_ids=ids, attention_mask=torch.ones_like(ids))
        return {name: outputs[name].float().cpu().numpy() for name in HEADS if name in outputs}


def use_fastest_attention(network: Any) -> None:
    """On a CPU, the fused attention kernel is much slower than plain products for short text."""
    encoder = getattr(network, "encoder", None) or getattr(network, "base_model", network)
    if hasattr(encoder, "set_attn_implementation") and not torch.cuda.is_available():
        encoder.set_attn_implementation("eager")


def load_network(folder: Path | str) -> tuple[Any, Any]:
    """The ``PreTrainedModel`` and tokenizer in a folder. Code in the folder is never run."""
    network = AutoModelForSequenceClassification.from_pretrained(
        folder, trust_remote_code=False, use_safetensors=True
    )
    return network, AutoTokenizer.from_pretrained(folder, trust_remote_code=False)


def wrap(network: Any, tokenizer: Any, *, bf16: bool = False) -> Model:
    """``bf16`` is faster where the hardware has it, but lets a batch move a score slightly."""
    copy = Tokenizer.from_str(tokenizer.backend_tokenizer.to_str())
    return Model.from_config(TorchBackend(network, bf16), copy, network.config.to_dict())
