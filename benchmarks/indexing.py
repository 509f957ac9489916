"""Indexing speed beside a bare ResNet-34, its memory, and where the time goes. Needs [train].

    python benchmarks/indexing.py MODELNET10 --step PARTS > benchmarks/results/indexing.json

The test meshes of MODELNET10 are indexed by the `shapeseek` command, start-up included, and so are
the STEP files of PARTS. Stages are timed on one core. Run it on an idle machine.
"""

import argparse
import contextlib
import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import numpy as np
import psutil
from onnx import TensorProto, helper, numpy_helper

from shapeseek import Library, read_shape
from shapeseek.encoders import load_model
from shapeseek.encoders.dinov2.folder import PATCHES_KEPT
from shapeseek.encoders.dinov2.network import DEPTH, WIDTH
from shapeseek.encoders.runtime import compile_graph
from shapeseek.library.indexing.tasks import describe
from shapeseek.machine import core_count
from shapeseek.render import draw_views, thumbnail


def median_seconds(job: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats + 1):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return float(np.median(times[1:]))


def resnet_seconds() -> float:
    """PyTorch's float32 ResNet-34 on 12 views of 224 px, on every core."""
    import timm
    import torch

    network, views = timm.create_model("resnet34").eval(), torch.rand(12, 3, 224, 224)
    with torch.inference_mode():
        return median_seconds(lambda: network(views), 8)


def index(paths: list[Path]) -> dict[str, float]:
    """Wall time, and the peak of the resident memory of all processes added up."""
    with tempfile.TemporaryDirectory() as scratch:
        library, peak = Path(scratch, "library"), 0
        command = [sys.executable, "-m", "shapeseek.cli", "index", "--library", library, *paths]
        start = time.perf_counter()
        run = psutil.Popen(command, stdout=subprocess.DEVNULL)
        while run.poll() is None:
            with contextlib.suppress(psutil.Error):
                family = [run, *run.children(recursive=True)]
                peak = max(peak, sum(process.memory_info().rss for process in family))
            time.sleep(0.2)
        seconds = time.perf_counter() - start
        with Library(library) as indexed:
            files, shapes = len(indexed), indexed.info().shapes
    return {
        "files": files,
        "distinct": shapes,
        "ms_per_shape": round(1000 * seconds / shapes, 1),
        "peak_mb": round(peak / 1e6),
    }


def stages(paths: list[Path]) -> dict[str, float]:
    """Mean milliseconds of one core for each stage."""
    model, spent = load_model(parallel=True), Counter()
    card = model.card
    model.encode(describe(read_shape(paths[0]), "", model.preprocessing).prepared)

    def timed(name: str, job: Callable, *arguments: object) -> object:
        start = time.perf_counter()
        result = job(*arguments)
        spent[name] += 1000 * (time.perf_counter() - start) / len(paths)
        return result

    for path in paths:
        shape = timed("read", read_shape, path)
        timed("pose_and_views", draw_views, shape, card.look)
        timed("thumbnail", thumbnail, shape)
        timed("network", model.encode, model.preprocessing.shape(shape))
        timed("signature_and_measures", describe, read_shape(path), "", model.preprocessing)
    spent["signature_and_measures"] -= spent["pose_and_views"] + spent["thumbnail"]
    return {name: round(ms, 1) for name, ms in spent.items()}


def int8_peak() -> float:
    """Multiply-adds a second of one core, on a chain of large int8 products and nothing else."""
    side, layers, node = 1024, 8, helper.make_node
    weights = np.random.default_rng(0).integers(-63, 64, (side, side), dtype=np.int8)
    constants = {"w": weights, "s": np.float32(0.01), "z": np.uint8(0)}
    nodes = [node("DequantizeLinear", ["w", "s"], ["m"])]
    for n in range(layers):
        nodes.append(node("QuantizeLinear", [f"x{n}", "s", "z"], [f"q{n}"]))
        nodes.append(node("DequantizeLinear", [f"q{n}", "s", "z"], [f"d{n}"]))
        nodes.append(node("MatMul", [f"d{n}", "m"], [f"x{n + 1}"]))
    ends = [
        helper.make_tensor_value_info(f"x{n}", TensorProto.FLOAT, [side] * 2) for n in (0, layers)
    ]
    tensors = [numpy_helper.from_array(np.asarray(v), name) for name, v in constants.items()]
    graph = helper.make_graph(nodes, "peak", ends[:1], ends[1:], tensors)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=9)
    run, values = (
        compile_graph(model.SerializeToString(), parallel=True),
        np.ones((side, side), "f4"),
    )
    return layers * side**3 / median_seconds(lambda: run(values), 15)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("modelnet", type=Path)
    parser.add_argument("--step", type=Path)
    arguments = parser.parse_args()
    folders = sorted(arguments.modelnet.glob("*/test"))

    # First, so that the one-off costs, building the model and compiling kernels, are behind us.
    profile = stages([path for folder in folders for path in sorted(folder.glob("*.off"))[::12]])
    before = resnet_seconds()
    meshes = index(folders)
    resnet = 1000 * (before + resnet_seconds()) / 2
    # The last block works out keys and values for every token, and the rest for one.
    products = 12 * (PATCHES_KEPT + 1) * WIDTH**2 * (12 * (DEPTH - 1) + 3)
    rate, peak = products / profile["network"] * 1000, int8_peak()
    results = {
        "cores": core_count(),
        "resnet34_ms": round(resnet),
        "meshes": meshes,
        "times_as_fast": round(resnet / meshes["ms_per_shape"], 2),
        "stage_ms_of_one_core": profile,
        "int8_gmacs_of_one_core": {"network": round(rate / 1e9), "peak": round(peak / 1e9)},
    }
    if arguments.step:
        results["step"] = index(sorted(arguments.step.rglob("*.step")))
    print(json.dumps(results, indent=1))


if __name__ == "__main__":
    main()
