"""A run folder to an int8 ONNX file that needs no torch, and back."""

from pathlib import Path
from typing import Any

import onnx
import torch
from transformers import AutoConfig, AutoModelForSequenceClassification, AutoTokenizer

from suggestmine.finetune.export.graph import encoder_graph
from suggestmine.finetune.export.quantisation import dequantise, sample_inputs
from suggestmine.runtime import BUNDLED
from suggestmine.runtime.loading import INT8_FILE, SCORES_FILE
from suggestmine.runtime.torch_backend import load_network

RUNTIME_FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", SCORES_FILE, INT8_FILE)


def export(folder: Path, calibration_texts: list[str]) -> None:
    """Add the int8 file to a model folder. The texts should be like those it will see."""
    network, tokenizer = load_network(folder)
    graph = encoder_graph(network, sample_inputs(network, tokenizer, calibration_texts))
    onnx.save(graph, folder / INT8_FILE)


def restore(folder: Path | str = BUNDLED) -> tuple[Any, Any]:
    """Rebuild the ``PreTrainedModel`` and tokenizer from an int8 file, to fine-tune or publish."""
    config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
    network = AutoModelForSequenceClassification.from_config(config, trust_remote_code=False)
    tensors = onnx.load(Path(folder) / INT8_FILE).graph.initializer
    stored = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in tensors}
    network.load_state_dict(
        {name: torch.tensor(dequantise(name, stored)) for name in network.state_dict()}
    )
    return network.eval(), AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
