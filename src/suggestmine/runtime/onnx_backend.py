"""The int8 back end: ONNX Runtime, one single-threaded stream for each core."""

import os
from functools import cache
from pathlib import Path

import numpy as np

from suggestmine.runtime.model import Array


class OnnxBackend:
    # A batch of this size keeps a layer's activations in a core's own cache.
    batch_tokens = 384

    def __init__(self, path: Path) -> None:
        # ONNX Runtime reports usage to Microsoft unless this is set before it is imported.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        # The graph is already fused by hand. The optimiser would swap in SkipLayerNormalization,
        # which is several times slower than Add and LayerNormalization.
        disabled = ["SkipLayerNormFusion"]
        self._session = onnxruntime.InferenceSession(
            str(path), options, ["CPUExecutionProvider"], disabled_optimizers=disabled
        )
        self._names = [output.name for output in self._session.get_outputs()]
        self._exits = "early_logits" in self._names

    @property
    def streams(self) -> int:
        return usable_cores()

    def __call__(self, input_ids: Array, cut: float) -> dict[str, Array]:
        inputs = {"input_ids": input_ids}
        if self._exits:
            inputs["cut"] = np.array([cut], np.float32)
        values = self._session.run(self._names, inputs)
        return dict(zip(self._names, values, strict=True))


@cache
def usable_cores() -> int:
    """The cores that this process may use, within any container quota."""
    from joblib import cpu_count

    return int(cpu_count())
