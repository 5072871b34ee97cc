"""What the machine offers for training."""

import ctypes
import os
import platform

import torch

from suggestmine.runtime.onnx_backend import usable_cores

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def precision() -> str:
    """The fastest precision that the hardware computes natively."""
    if torch.cuda.is_available():
        return "bf16" if torch.cuda.is_bf16_supported(including_emulation=False) else "fp16"
    return "bf16" if torch.cpu._is_avx512_bf16_supported() else "fp32"


def device() -> str:
    return "cuda" if torch.cuda.is_available() else "cpu"


def tune_process() -> None:
    """Set the process up for CPU training. This is global, so only commands call it."""
    # `accelerate launch` would leave each process one thread, however many cores there are.
    torch.set_num_threads(max(1, usable_cores() // int(os.environ.get("LOCAL_WORLD_SIZE", 1))))
    # glibc would hand each step's tensors back to the kernel, only to fault them in again.
    if platform.libc_ver()[0] == "glibc":
        for setting in (_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD):
            ctypes.CDLL(None).mallopt(setting, 2**31 - 1)


def describe() -> dict[str, str | int]:
    return {
        "device": torch.cuda.get_device_name() if torch.cuda.is_available() else "cpu",
        "machine": platform.machine(),
        "cpu_capability": torch.backends.cpu.get_cpu_capability(),
        "cores": usable_cores(),
        "precision": precision(),
    }
