"""The systems that suggestmine is timed against. Each maps sentences to suggestion scores."""

import os
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from scipy.special import softmax
from transformers import AutoModelForSequenceClassification, AutoTokenizer, pipeline

from suggestmine.runtime.model import Array
from suggestmine.runtime.onnx_backend import usable_cores

Scorer = Callable[[list[str]], Array]
# OpenVINO, NNCF and ONNX Runtime each report usage unless told not to.
os.environ.update(CI="true", NNCF_CI="1", ORT_DISABLE_TELEMETRY="1")


def default_pipeline(name: str) -> Scorer:
    classify: Any = pipeline("text-classification", model=name, device="cpu")
    positive = classify.model.config.id2label[1]
    return lambda texts: np.array(
        [
            answer["score"] if answer["label"] == positive else 1 - answer["score"]
            for answer in classify(texts, truncation=True)
        ]
    )


def setfit(name: str, texts: list[str]) -> Scorer:
    """For timing only: its head is fitted to arbitrary labels."""
    from setfit import SetFitModel

    model = SetFitModel.from_pretrained(name, device="cpu")
    model.model_head.fit(model.encode(texts), np.arange(len(texts)) % 2)
    return lambda texts: np.asarray(model.predict_proba(texts, as_numpy=True)[:, 1])


def dynamic_int8(name: str, scratch: Path) -> Scorer:
    """ONNX Runtime's own recipe: fuse, quantise dynamically, and batch by length."""
    import onnxruntime
    from onnxruntime.quantization import quantize_dynamic
    from onnxruntime.transformers.optimizer import optimize_model

    plain, fused, quantised = (
        scratch / f"bert-{stage}.onnx" for stage in ("plain", "fused", "int8")
    )
    _to_onnx(name, plain, ["input_ids", "attention_mask"])
    optimize_model(str(plain), model_type="bert").save_model_to_file(str(fused))
    quantize_dynamic(fused, quantised, extra_options={"DefaultTensorType": 1})
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = usable_cores()
    session = onnxruntime.InferenceSession(quantised, options)
    tokenizer = AutoTokenizer.from_pretrained(name)

    def scores(texts: list[str]) -> Array:
        ids = tokenizer(texts, truncation=True)["input_ids"]
        order = np.argsort(list(map(len, ids)))
        logits = np.empty((len(texts), 2))
        for rows in np.array_split(order, max(1, len(texts) // 32)):
            batch = tokenizer.pad({"input_ids": [ids[row] for row in rows]}, return_tensors="np")
            logits[rows] = session.run(None, dict(batch))[0]
        return np.asarray(softmax(logits, axis=1)[:, 1])

    return scores


def tuned_openvino(name: str, scratch: Path, calibration: list[str]) -> dict[str, Scorer]:
    """Static int8 with no mask, a stream a core and equal-length batches, at several settings."""
    import nncf
    import openvino

    _to_onnx(name, scratch / "minilm.onnx", ["input_ids"])
    tokenizer = AutoTokenizer.from_pretrained(name).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.enable_truncation(128)
    samples = nncf.Dataset([np.array([each.ids]) for each in tokenizer.encode_batch(calibration)])
    core = openvino.Core()
    model = nncf.quantize(
        core.read_model(scratch / "minilm.onnx"), samples, model_type=nncf.ModelType.TRANSFORMER
    )

    def scorer(compiled: Any, batch_tokens: int) -> Scorer:
        queue = openvino.AsyncInferQueue(compiled, 2 * usable_cores())

        def scores(texts: list[str]) -> Array:
            ids = [each.ids for each in tokenizer.encode_batch_fast(texts)]
            logits = np.empty((len(texts), 2))
            queue.set_callback(
                lambda done, rows: logits.__setitem__(rows, done.get_output_tensor().data)
            )
            by_length = defaultdict(list)
            for row, each in enumerate(ids):
                by_length[len(each)].append(row)
            for length, rows in by_length.items():
                size = max(1, batch_tokens // length)
                for batch in (rows[at : at + size] for at in range(0, len(rows), size)):
                    queue.start_async([np.array([ids[row] for row in batch])], batch)
            queue.wait_all()
            return np.asarray(softmax(logits, axis=1)[:, 1])

        return scores

    scorers = {}
    for precision in ("f32", "bf16"):
        settings = {"NUM_STREAMS": usable_cores(), "INFERENCE_PRECISION_HINT": precision}
        compiled = core.compile_model(model, "CPU", settings)
        for tokens in (256, 512, 1024):
            scorers[f"{precision} between layers, {tokens} tokens a batch"] = scorer(
                compiled, tokens
            )
    return scorers


def _to_onnx(name: str, path: Path, inputs: list[str]) -> None:
    network = AutoModelForSequenceClassification.from_pretrained(name, attn_implementation="eager")
    torch.onnx.export(
        network.eval(),
        tuple(torch.ones((2, 9), dtype=torch.long) for _ in inputs),
        path,
        input_names=inputs,
        output_names=["logits"],
        dynamic_axes={each: {0: "batch", 1: "length"} for each in inputs},
        dynamo=False,
    )
