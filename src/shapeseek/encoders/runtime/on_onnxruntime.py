"""ONNX Runtime, which runs graphs on Arm processors and on GPUs."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from shapeseek.encoders.runtime.sources import graph_bytes, unloadable
from shapeseek.errors import ModelError
from shapeseek.machine import core_count

_CUDA = "CUDAExecutionProvider"
_GPU_FAULTS = {
    "no ?kernel ?image|arch_mismatch|unsupported ?ptx": (
        "this ONNX Runtime does not support this graphics card: install a release of "
        "onnxruntime-gpu that does"
    ),
    "driver version is insufficient": "no usable CUDA GPU: install or update the NVIDIA driver",
    "out of memory|failed to allocate": "the GPU is out of memory: close what else uses it",
}


def _onnxruntime() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    onnxruntime.set_default_logger_severity(4)
    return onnxruntime


def check_cuda() -> None:
    try:
        providers = _onnxruntime().get_available_providers()
    except ImportError:
        raise ModelError("running on a GPU needs shapeseek's [cuda] extra") from None
    if _CUDA not in providers:
        raise ModelError("this ONNX Runtime has no CUDA support: install shapeseek's [cuda] extra")


def for_cpu(graph: Path | bytes, parallel: bool) -> Callable[[np.ndarray], np.ndarray]:
    runtime = _onnxruntime()
    options = runtime.SessionOptions()
    options.intra_op_num_threads = 1 if parallel else core_count()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # readers need cores
    try:
        session = runtime.InferenceSession(graph_bytes(graph), options, ["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's exception types have no common base
        raise unloadable(graph, error) from None
    return _runner(session, RuntimeError)


def for_gpu(graph: Path | bytes) -> Callable[[np.ndarray], np.ndarray]:
    from shapeseek.encoders.runtime.half_precision import in_half_precision  # onnx is slow

    runtime = _onnxruntime()
    runtime.preload_dlls()
    half = in_half_precision(graph_bytes(graph))
    with _raised_as(gpu_error):
        session = runtime.InferenceSession(half, providers=[_CUDA], enable_fallback=False)
    if _CUDA not in session.get_providers():
        raise gpu_error("ONNX Runtime could not load CUDA")
    return _runner(session, gpu_error)  # a card without kernels fails only when it runs


def _runner(session: Any, error: Callable[[str], Exception]) -> Callable[[np.ndarray], np.ndarray]:
    name = session.get_inputs()[0].name

    def run(values: np.ndarray) -> np.ndarray:
        with _raised_as(error):
            return session.run(None, {name: values})[0]

    return run


@contextmanager
def _raised_as(error: Callable[[str], Exception]) -> Iterator[None]:
    try:
        yield
    except Exception as cause:
        raise error(str(cause)) from cause


def gpu_error(report: str) -> ModelError:
    """What ONNX Runtime reported, as its cause and a remedy."""
    for signs, cause in _GPU_FAULTS.items():
        if re.search(signs, report, re.IGNORECASE):
            return ModelError(f"{cause}, or use the CPU")
    detail = " ".join(report.split())[:200]
    return ModelError(f"no usable CUDA GPU ({detail}): check the NVIDIA driver, or use the CPU")
