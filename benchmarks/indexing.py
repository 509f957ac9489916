"""Indexing speed beside a bare ResNet-34, its memory, and the network's time. Needs [train,dev].

    python benchmarks/indexing.py MODELNET10 --step PARTS > benchmarks/results/indexing_vnni.json

The test meshes of MODELNET10 are indexed by the `shapeseek` command, start-up included, and so are
the STEP files of PARTS. The network is timed on one core. Run it on an idle machine.
"""

import argparse
import contextlib
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np
import psutil

from shapeseek import Library, read_shape
from shapeseek.encoders import load_model
from shapeseek.encoders.runtime import on_onnxruntime, on_openvino
from shapeseek.machine import core_count
from shapeseek.render import draw_views


def median_seconds(job: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats + 1):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return float(np.median(times[1:]))


def resnet_seconds(repeats: int) -> float:
    """PyTorch's float32 ResNet-34 on 12 views of 224 px, on every core."""
    import timm
    import torch

    network, views = timm.create_model("resnet34").eval(), torch.rand(12, 3, 224, 224)
    with torch.inference_mode():
        return median_seconds(lambda: network(views), repeats)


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


def ways(path: Path, repeats: int) -> dict[str, float]:
    """One core's milliseconds for twelve views, by each way in which a processor may run them."""
    model = load_model()
    views, graph = draw_views(read_shape(path), model.card.look), model.folder / "view.onnx"
    runs = {"onnxruntime": on_onnxruntime.for_cpu(graph, parallel=True)}
    for name, is_slow in [("products", False), ("convolutions", True)]:
        with patch.object(on_openvino, "has_slow_products", return_value=is_slow):
            runs[name] = on_openvino.for_cpu(graph, parallel=True, cache=None)
    return {
        name: round(1000 * median_seconds(partial(run, views), repeats), 1)
        for name, run in runs.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("modelnet", type=Path)
    parser.add_argument("--step", type=Path)
    parser.add_argument("--repeats", type=int, default=9, help="of each network's timing")
    arguments = parser.parse_args()
    folders = sorted(arguments.modelnet.glob("*/test"))

    # First, so that the one-off costs, building the model and compiling kernels, are behind us.
    first = min(folders[0].iterdir())
    with tempfile.TemporaryDirectory() as scratch, Library(Path(scratch, "library")) as library:
        library.add(first)
    before = resnet_seconds(arguments.repeats)
    meshes = index(folders)
    resnet = 1000 * (before + resnet_seconds(arguments.repeats)) / 2
    results = {
        "cores": core_count(),
        "resnet34_ms": round(resnet),
        "meshes": meshes,
        "times_as_fast": round(resnet / meshes["ms_per_shape"], 2),
        "has_slow_products": on_openvino.has_slow_products(),
        "network_ms_of_one_core": ways(first, arguments.repeats),
    }
    if arguments.step:
        results["step"] = index(sorted(arguments.step.rglob("*.step")))
    print(json.dumps(results, indent=1))


if __name__ == "__main__":
    main()
