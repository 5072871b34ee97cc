"""The parts of an encoder, written as ONNX Runtime's fused int8 operators."""

from typing import Any

import numpy as np
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

from suggestmine.finetune.export.quantisation import Sample, quantise_layer, quantise_rows
from suggestmine.runtime.model import Array

_FUSED = {"Gelu", "MatMulIntegerToFloat", "MultiHeadAttention"}
_FUSED_DOMAIN = "com.microsoft"


class Graph:
    def __init__(self, network: Any, samples: dict[str, Sample]) -> None:
        self._config = network.base_model.config
        self._weights = {name: value.numpy() for name, value in network.state_dict().items()}
        self._samples = samples
        self._first_token_only = False
        self._nodes: list[NodeProto] = []
        self._tensors: list[TensorProto] = []

    def op(self, kind: str, *inputs: str, output: str = "", **attributes: Any) -> str:
        output = output or f"{kind}_{len(self._nodes)}"
        domain = _FUSED_DOMAIN if kind in _FUSED else ""
        self._nodes.append(helper.make_node(kind, inputs, [output], domain=domain, **attributes))
        return output

    def constant(self, value: Array | list[int] | int, name: str = "") -> str:
        name = name or f"constant_{len(self._tensors)}"
        array = np.asarray(value, np.int64) if isinstance(value, list | int) else value
        self._tensors.append(numpy_helper.from_array(array, name))
        return name

    def parameter(self, name: str) -> str:
        return self.constant(self._weights[name], name)

    def lookup(self, name: str, ids: str) -> str:
        values, scales = quantise_rows(self._weights[name])
        rows = self.op("Gather", self.constant(values, name), ids)
        scale = self.op("Gather", self.constant(scales[:, None], f"{name}.scale"), ids)
        return self.op("Mul", self.op("Cast", rows, to=TensorProto.FLOAT), scale)

    def linear(self, x: str, *names: str, first_token_for: str = "") -> list[str]:
        """Apply linear layers to one input, which is quantised once for all of them."""
        weights = [self._weights[f"{name}.weight"] for name in names]
        sample = self._samples[names[0]]
        first_only = self._first_token_only and ".layer." in names[0]
        inputs = sample.first_tokens if first_only else sample.tokens
        layer = quantise_layer(np.concatenate(weights), inputs)
        scale, zero = self.constant(layer.scale), self.constant(layer.zero_point)
        if (layer.smoothing != 1).any():
            x = self.op("Mul", x, self.constant(layer.smoothing))
        quantised = self.op("QuantizeLinear", x, scale, zero)
        outputs, end = [], 0
        for name, weight in zip(names, weights, strict=True):
            rows = slice(end, end := end + len(weight))
            # These two are stored only for rebuilding the PreTrainedModel.
            self.constant(layer.smoothing, f"{name}.weight.smoothing")
            self.parameter(f"{name}.bias")
            outputs.append(
                self.op(
                    "MatMulIntegerToFloat",
                    self.first_token(quantised) if name == first_token_for else quantised,
                    self.constant(layer.weights[rows].T, f"{name}.weight"),
                    scale,
                    self.constant(layer.weight_scales[rows], f"{name}.weight.scale"),
                    zero,
                    self.constant(np.zeros(len(weight), np.int8)),
                    self.constant(self._weights[f"{name}.bias"] + layer.correction[rows]),
                )
            )
        return outputs

    def first_token(self, x: str) -> str:
        return self.op("Gather", x, self.constant([0]), axis=1)

    def add_and_norm(self, x: str, y: str, name: str) -> str:
        gain, bias = (self.parameter(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        epsilon = self._config.layer_norm_eps
        return self.op("LayerNormalization", self.op("Add", x, y), gain, bias, epsilon=epsilon)

    def positions(self, first: int) -> str:
        length = self.op("Gather", self.op("Shape", "input_ids"), self.constant(1))
        start = self.constant(first)
        return self.op("Range", start, self.op("Add", length, start), self.constant(1))

    def embeddings(self, name: str) -> str:
        # RoBERTa counts positions from just after its padding id.
        offset = self._config.pad_token_id + 1 if self._config.model_type == "roberta" else 0
        places = self.op(
            "Add",
            self.lookup(f"{name}.position_embeddings.weight", self.positions(offset)),
            self.lookup(f"{name}.token_type_embeddings.weight", self.constant([0])),
        )
        words = self.lookup(f"{name}.word_embeddings.weight", "input_ids")
        return self.add_and_norm(words, places, name)

    def layer(self, name: str, x: str, *, first_token_only: bool) -> str:
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        projections = self.linear(x, *parts, first_token_for=parts[0] if first_token_only else "")
        self._first_token_only = first_token_only
        heads = self._config.num_attention_heads
        attended = self.op("MultiHeadAttention", *projections, num_heads=heads)
        (attended,) = self.linear(attended, f"{name}.attention.output.dense")
        x = self.first_token(x) if first_token_only else x
        x = self.add_and_norm(attended, x, f"{name}.attention.output")
        hidden = self.op("Gelu", *self.linear(x, f"{name}.intermediate.dense"))
        (output,) = self.linear(hidden, f"{name}.output.dense")
        return self.add_and_norm(output, x, f"{name}.output")

    def finish(self, heads: dict[str, str]) -> ModelProto:
        describe = helper.make_tensor_value_info
        for name, head in heads.items():
            self.op("Identity", head, output=name)
        inputs = [describe("input_ids", TensorProto.INT64, ["batch", "length"])]
        inputs += [describe("cut", TensorProto.FLOAT, [1])] if "early_logits" in heads else []
        graph = helper.make_graph(
            self._nodes,
            "suggestmine",
            inputs,
            [describe(name, TensorProto.FLOAT, None) for name in heads],
            self._tensors,
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED_DOMAIN, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=9)
