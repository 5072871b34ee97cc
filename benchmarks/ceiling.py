"""How much of the machine's int8 arithmetic the bundled model puts to use."""

import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from onnx import TensorProto, helper, numpy_helper
from onnxruntime import InferenceSession, SessionOptions

from benchmarks.measuring import timed
from suggestmine.runtime import BUNDLED, Model
from suggestmine.runtime.onnx_backend import usable_cores

_SIZE, _PRODUCTS = 1024, 100


def ceiling() -> float:
    """Operations a second, with every core doing nothing but large int8 products."""
    describe = helper.make_tensor_value_info
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["x", "w"], ["y"])],
        "product",
        [describe("x", TensorProto.UINT8, None)],
        [describe("y", TensorProto.INT32, None)],
        [numpy_helper.from_array(np.ones((_SIZE, _SIZE), np.int8), "w")],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=9)
    options = SessionOptions()
    options.intra_op_num_threads = 1
    session = InferenceSession(model.SerializeToString(), options)
    inputs = [{"x": np.ones((_SIZE, _SIZE), np.uint8)}] * _PRODUCTS
    with ThreadPoolExecutor(usable_cores()) as pool:
        seconds, _ = timed(lambda: list(pool.map(lambda x: len(session.run(None, x)), inputs)))
    return 2 * _SIZE**3 * _PRODUCTS / seconds


def operations(model: Model, sentences: list[str]) -> float:
    """The int8 operations of the bundled encoder's layers, for the average sentence."""
    encoder = json.loads((BUNDLED / "config.json").read_text(encoding="utf-8"))["encoder"]
    width = encoder["hidden_size"]
    layer = 4 * width**2 + 2 * width * encoder["intermediate_size"]
    keys_and_values = 2 * width**2
    windows = model.windower.split(sentences).ids
    each_token = (encoder["num_hidden_layers"] - 1) * layer + keys_and_values
    total = sum(map(len, windows)) * each_token + len(windows) * (layer - keys_and_values)
    return float(2 * total / len(sentences))
