"""Run an ONNX graph: OpenVINO on the CPU, ONNX Runtime on a GPU."""

import functools
import os
import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import numpy as np

from shapeseek.errors import ModelError
from shapeseek.machine import core_count

DEVICES = ("cpu", "cuda")
Graph = Callable[[np.ndarray], np.ndarray]

_CUDA = "CUDAExecutionProvider"
_GPU_FAULTS = {
    "no ?kernel ?image|arch_mismatch|unsupported ?ptx": (
        "this ONNX Runtime does not support this graphics card: install a release of "
        "onnxruntime-gpu that does"
    ),
    "driver version is insufficient": "no usable CUDA GPU: install or update the NVIDIA driver",
    "out of memory|failed to allocate": "the GPU is out of memory: close what else uses it",
}

_starting = threading.Lock()
_has_run = threading.Event()


@functools.cache
def _core() -> Any:
    with _starting:
        # OpenVINO reports each import, unless its telemetry package fails to load. Hiding that
        # package for the moment leaves the user's own consent setting alone.
        hidden = "openvino_telemetry" not in sys.modules
        if hidden:
            sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]
        try:
            import openvino
        finally:
            if hidden:
                del sys.modules["openvino_telemetry"]
    return openvino.Core()


def check_device(device: str) -> None:
    """Raise a ModelError that says what is missing, unless graphs can run on this device."""
    if device not in DEVICES:
        raise ModelError(f"the device must be 'cpu' or 'cuda', not {device!r}")
    if device == "cuda" and _CUDA not in _onnxruntime().get_available_providers():
        raise ModelError("this ONNX Runtime has no CUDA support: install shapeseek's [cuda] extra")


def compile_graph(
    graph: Path | bytes, device: str = "cpu", parallel: bool = False, cache: Path | None = None
) -> Graph:
    """A function from the graph's one input to its one output, safe to call from any thread.

    With `parallel`, each call keeps to one core, which is quicker when every core has a caller.
    A `cache` folder keeps the compiled graph, which then loads a second sooner.
    """
    check_device(device)
    return _on_gpu(graph) if device == "cuda" else _on_cpu(graph, parallel, cache)


def _on_cpu(graph: Path | bytes, parallel: bool, cache: Path | None) -> Graph:
    settings: dict[str, Any] = {
        # Left alone, OpenVINO picks bf16 or f16 on some processors, and vectors would differ.
        "INFERENCE_PRECISION_HINT": "f32",
        "DYNAMIC_QUANTIZATION_GROUP_SIZE": 0,
        "ENABLE_CPU_PINNING": False,
    }
    if parallel:
        cores = core_count()
        settings |= {"NUM_STREAMS": cores, "INFERENCE_NUM_THREADS": cores}
    if cache and os.access(cache.parent, os.W_OK):
        settings["CACHE_DIR"] = str(cache)
    core = _core()
    try:
        source = str(graph) if isinstance(graph, Path) else core.read_model(graph)
        compiled = core.compile_model(source, "CPU", settings)
    except RuntimeError as error:
        name = graph if isinstance(graph, Path) else "a graph"
        raise ModelError(f"cannot load {name}: {str(error).strip().splitlines()[-1]}") from None
    idle: list[Any] = []

    def run(values: np.ndarray) -> np.ndarray:
        try:
            request = idle.pop()
        except IndexError:
            request = compiled.create_infer_request()
        # The bindings set up their NumPy bridge during the first call. Two first calls at once
        # deadlock, between a C++ guard and the interpreter's lock.
        with nullcontext() if _has_run.is_set() else _starting:
            result: np.ndarray = request.infer([values])[0]
            _has_run.set()
        idle.append(request)
        return result

    return run


def _onnxruntime() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        import onnxruntime
    except ImportError:
        raise ModelError("running on a GPU needs shapeseek's [cuda] extra") from None
    onnxruntime.disable_telemetry_events()
    return onnxruntime


def _on_gpu(graph: Path | bytes) -> Graph:
    from shapeseek.encoders.half_precision import in_half_precision  # onnx is slow to import

    runtime = _onnxruntime()
    runtime.set_default_logger_severity(4)
    runtime.preload_dlls()
    half = in_half_precision(graph.read_bytes() if isinstance(graph, Path) else graph)
    with _explained():
        session = runtime.InferenceSession(half, providers=[_CUDA], enable_fallback=False)
    if _CUDA not in session.get_providers():
        raise gpu_error("ONNX Runtime could not load CUDA")
    name = session.get_inputs()[0].name

    def run(values: np.ndarray) -> np.ndarray:
        with _explained():  # a card without kernels fails only now
            return session.run(None, {name: values})[0]

    return run


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # ONNX Runtime's exception types have no common base
        raise gpu_error(str(error)) from error


def gpu_error(report: str) -> ModelError:
    """What ONNX Runtime reported, as its cause and a remedy."""
    for signs, cause in _GPU_FAULTS.items():
        if re.search(signs, report, re.IGNORECASE):
            return ModelError(f"{cause}, or use the CPU")
    detail = " ".join(report.split())[:200]
    return ModelError(f"no usable CUDA GPU ({detail}): check the NVIDIA driver, or use the CPU")
