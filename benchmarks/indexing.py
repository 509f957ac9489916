"""Indexing speed beside a bare ResNet-34, its memory, and where the time goes. Needs [train,dev].

    python benchmarks/indexing.py MODELNET10 --step PARTS > benchmarks/results/indexing_vnni.json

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
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np
import psutil

from shapeseek import Library, read_shape
from shapeseek.encoders import load_model
from shapeseek.encoders.runtime import on_onnxruntime, on_openvino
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


def ways(path: Path) -> dict[str, float]:
    """One core's milliseconds for twelve views, by each way in which a processor may run them."""
    model = load_model()
    views, graph = draw_views(read_shape(path), model.card.look), model.folder / "view.onnx"
    runs = {"onnxruntime": on_onnxruntime.for_cpu(graph, parallel=True)}
    for name, is_slow in [("products", False), ("convolutions", True)]:
        with patch.object(on_openvino, "has_slow_products", return_value=is_slow):
            runs[name] = on_openvino.for_cpu(graph, parallel=True, cache=None)
    return {n: round(1000 * median_seconds(partial(run, views), 9), 1) for n, run in runs.items()}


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
    results = {
        "cores": core_count(),
        "resnet34_ms": round(resnet),
        "meshes": meshes,
        "times_as_fast": round(resnet / meshes["ms_per_shape"], 2),
        "stage_ms_of_one_core": profile,
        "has_slow_products": on_openvino.has_slow_products(),
        "network_ms_of_one_core": ways(next(folders[0].glob("*.off"))),
    }
    if arguments.step:
        results["step"] = index(sorted(arguments.step.rglob("*.step")))
    print(json.dumps(results, indent=1))


if __name__ == "__main__":
    main()
