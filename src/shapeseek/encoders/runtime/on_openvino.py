"""OpenVINO, which runs graphs on x86 processors."""

import functools
import os
import sys
import threading
from collections.abc import Callable
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any

import numpy as np

from shapeseek.disk import write_whole
from shapeseek.encoders.runtime.sources import graph_bytes, unloadable
from shapeseek.machine import core_count

_SETTINGS = {
    # Left alone, OpenVINO picks bf16 or f16 on some processors, and vectors would differ.
    "INFERENCE_PRECISION_HINT": "f32",
    "DYNAMIC_QUANTIZATION_GROUP_SIZE": 0,
    "ENABLE_CPU_PINNING": False,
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


def for_cpu(
    graph: Path | bytes, parallel: bool, cache: Path | None
) -> Callable[[np.ndarray], np.ndarray]:
    settings = dict(_SETTINGS)
    if parallel:
        cores = core_count()
        settings |= {"NUM_STREAMS": cores, "INFERENCE_NUM_THREADS": cores}
    cache = cache if cache and os.access(cache.parent, os.W_OK) else None
    if cache:
        settings["CACHE_DIR"] = str(cache)
    core = _core()
    try:
        form = _without_products(graph, cache) if has_slow_products() else graph
        source = str(form) if isinstance(form, Path) else core.read_model(form)
        compiled = core.compile_model(source, "CPU", settings)
    except Exception as error:  # OpenVINO's and protobuf's have no common base
        raise unloadable(graph, error) from None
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


@functools.cache
def has_slow_products() -> bool:
    """Whether int8 matrix products fall to oneDNN's general kernel, as they do without VNNI.

    OpenVINO is asked and not the processor, since the environment can hold it back. Use the
    convolutions nowhere else: its kernels for VNNI and AVX-512 get a single view of them wrong.
    """
    core = _core()
    from openvino import Model, opset13

    with _starting:  # the NumPy bridge again
        rows = opset13.parameter([-1, 64], np.float32)
        low, high, step = (opset13.constant(value, np.float32) for value in (0, 255, 0.5))
        rounded = opset13.fake_quantize(rows, low, high, low, high, levels=256)
        weights = opset13.convert(opset13.constant(np.eye(64, dtype=np.int8)), np.float32)
        product = opset13.matmul(rounded, opset13.multiply(weights, step), False, False)
        probe = Model([product], [rows])
        compiled = core.compile_model(probe, "CPU", _SETTINGS | {"PERF_COUNT": True})
        (request := compiled.create_infer_request()).infer([np.ones((64, 64), np.float32)])
    return any(step.exec_type.startswith(("jit_gemm", "gemm")) for step in request.profiling_info)


def _without_products(graph: Path | bytes, cache: Path | None) -> Path | bytes:
    """The graph with convolutions in place of its int8 products, if it has any."""
    kept = cache / graph.name if cache and isinstance(graph, Path) else None
    if kept and kept.exists():
        return kept
    if b"DequantizeLinear" not in (data := graph_bytes(graph)):
        return graph
    from shapeseek.encoders.runtime.convolutions import as_convolutions  # onnx is slow to import

    data = as_convolutions(data)
    if kept:
        with suppress(OSError):  # another process may have been first, and have the file open
            kept.parent.mkdir(exist_ok=True)
            write_whole(kept, lambda unfinished: unfinished.write_bytes(data))
            return kept
    return data
