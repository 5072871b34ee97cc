"""Write a BERT or RoBERTa classifier as an ONNX graph of ONNX Runtime's fused int8 operators.

The graph is written and not traced, for three reasons. Batches are unpadded, so it needs no mask.
The last layer runs on the first token only. Tensors keep their parameter names, so that the
``PreTrainedModel`` can be rebuilt from the file.
"""

from typing import Any

import numpy as np
from onnx import ModelProto

from suggestmine.errors import SuggestmineError
from suggestmine.finetune.export.operators import Graph
from suggestmine.finetune.export.quantisation import Sample
from suggestmine.models import MultiHeadModel
from suggestmine.models.terms import TermHead
from suggestmine.runtime.torch_backend import main_head

# The dense layer and the output layer of each stock classification head.
_STOCK_HEADS = {
    "bert": ("bert.pooler.dense", "classifier"),
    "roberta": ("classifier.dense", "classifier.out_proj"),
}


def encoder_graph(network: Any, samples: dict[str, Sample]) -> ModelProto:
    config = network.base_model.config
    if config.model_type not in _STOCK_HEADS or config.hidden_act != "gelu":
        raise SuggestmineError(
            f"Only BERT and RoBERTa encoders export to int8, and this one is {config.model_type}."
        )
    graph = Graph(network, samples)
    prefix = network.base_model_prefix
    *full_layers, last_layer = (
        f"{prefix}.encoder.layer.{index}" for index in range(config.num_hidden_layers)
    )
    outputs = {}
    tokens = graph.embeddings(f"{prefix}.embeddings")
    for layer in full_layers:
        tokens = graph.layer(layer, tokens, first_token_only=False)
        if layer == full_layers[0] and getattr(network, "early", None):
            outputs["early_logits"], tokens = _early_exit(graph, tokens)
    first = graph.layer(last_layer, tokens, first_token_only=True)
    if isinstance(network, MultiHeadModel):
        pooled = graph.op("Concat", first, graph.op("ReduceMean", tokens, axes=[1]), axis=2)
        names = {"logits": "kind", "sentiment_logits": "sentiment", "embeddings": "embedding"}
        heads = {output: name for output, name in names.items() if getattr(network, name)}
        outputs |= _terms(graph, tokens, pooled) if network.terms else {}
    else:
        dense, output = _STOCK_HEADS[config.model_type]
        pooled = graph.op("Tanh", *graph.linear(first, dense))
        heads = {main_head(network.config): output}
    for name, head in zip(heads, graph.linear(pooled, *heads.values()), strict=True):
        outputs[name] = graph.op("Flatten", head)
    return graph.finish(outputs)


def _early_exit(graph: Graph, tokens: str) -> tuple[str, str]:
    """The early logits, and the rows at or above the input ``cut``. One row always goes on."""
    pools = [graph.op(pool, tokens, axes=[1]) for pool in ("ReduceMax", "ReduceMean")]
    logits = graph.op("Flatten", *graph.linear(graph.op("Concat", *pools, axis=2), "early"))
    cut = graph.op("Min", "cut", graph.op("ReduceMax", logits, keepdims=0))
    row = graph.op("Reshape", logits, graph.constant([-1]))
    return logits, graph.op("Compress", tokens, graph.op("GreaterOrEqual", row, cut), axis=0)


def _terms(graph: Graph, tokens: str, pooled: str) -> dict[str, str]:
    """``TermHead``, step by step."""
    op, constant = graph.op, graph.constant
    padded = op("Pad", *graph.linear(tokens, "terms.narrow"), constant([0, 1, 0, 0, 1, 0]))
    shifted = [
        op("Slice", padded, constant([start]), constant([end]), constant([1]))
        for start, end in ((0, -2), (1, -1), (2, 2**31))
    ]
    local = graph.linear(op("Concat", *shifted, axis=2), "terms.mix")
    context = op("Gelu", op("Add", *local, *graph.linear(pooled, "terms.sentence")))
    layers = graph.linear(
        op("Concat", tokens, context, axis=2), *(f"terms.out.{name}" for name in TermHead.sizes)
    )
    out = dict(zip(TermHead.sizes, layers, strict=True))
    places, reach = graph.positions(0), TermHead.reach
    apart = op("Sub", places, op("Unsqueeze", places, constant([1])))
    apart = op("Add", op("Clip", apart, constant(-reach), constant(reach)), constant(reach))
    bias = op("Gather", graph.parameter("terms.distance.weight"), apart)
    bias = op(
        "Mul", op("Squeeze", bias, constant([2])), constant(np.array(TermHead.gain, np.float32))
    )
    links = op("MatMul", out.pop("aspect"), op("Transpose", out.pop("opinion"), perm=[0, 2, 1]))
    out["link"] = op("Add", links, bias)
    return {f"{name}_logits": logits for name, logits in out.items()}
