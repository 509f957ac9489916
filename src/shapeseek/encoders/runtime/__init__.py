"""Run an ONNX graph in the quickest way that this machine has."""

import platform
from collections.abc import Callable
from pathlib import Path

import numpy as np

from shapeseek.encoders.runtime import on_onnxruntime, on_openvino
from shapeseek.errors import ModelError

DEVICES = ("cpu", "cuda")
Graph = Callable[[np.ndarray], np.ndarray]


def check_device(device: str) -> None:
    """Raise a ModelError that says what is missing, unless graphs can run on this device."""
    if device not in DEVICES:
        raise ModelError(f"the device must be 'cpu' or 'cuda', not {device!r}")
    if device == "cuda":
        on_onnxruntime.check_cuda()


def compile_graph(
    graph: Path | bytes, device: str = "cpu", parallel: bool = False, cache: Path | None = None
) -> Graph:
    """A function from the graph's one input to its one output, safe to call from any thread.

    With `parallel`, each call keeps to one core, which is quicker when every core has a caller.
    A `cache` folder keeps the compiled graph of a file that never changes, which then loads a
    second sooner.
    """
    check_device(device)
    if device == "cuda":
        return on_onnxruntime.for_gpu(graph)
    # On Arm, OpenVINO would work int8 out in float. pyproject.toml installs by the same rule.
    if platform.machine().lower() in ("arm64", "aarch64"):
        return on_onnxruntime.for_cpu(graph, parallel)
    return on_openvino.for_cpu(graph, parallel, cache)
