"""`--device cuda` beside the CPU: the time of the network and of indexing, and their agreement.

    python benchmarks/cuda.py MODELNET10 > benchmarks/results/cuda.json

It needs the [cuda] extra, and indexes the test meshes of MODELNET10 on each device.
`--device cpu` holds the CPU against itself, which shows how much the times vary.
"""

import argparse
import json
import tempfile
import time
import timeit
from pathlib import Path

import numpy as np

from shapeseek import Library, read_shape
from shapeseek.encoders import Model, l2_normalise, load_model
from shapeseek.encoders.runtime import DEVICES
from shapeseek.encoders.siglip.inputs import shape_views
from shapeseek.encoders.siglip.model import BuiltInSiglip
from shapeseek.machine import core_count
from shapeseek.render import draw_views


def network(models: dict[str, Model], inputs: list[np.ndarray]) -> dict[str, float]:
    """One caller's median time for an input, and the cosines between the devices' features."""
    figures, features = {}, []
    for side, model in models.items():
        features.append(l2_normalise(np.concatenate([model.view_features(x) for x in inputs])))
        seconds = [timeit.timeit(lambda: model.view_features(x), number=1) for x in inputs]  # noqa: B023
        figures[f"{side}_ms"] = round(1000 * float(np.median(seconds)), 2)
    cosines = (features[0] * features[1]).sum(axis=1)
    return figures | {"mean_cosine": float(cosines.mean()), "least_cosine": float(cosines.min())}


def indexing(devices: dict[str, str], folders: list[Path], queries: list[Path]) -> dict[str, float]:
    """The time to index, and how often a query on the CPU has the same first match after each."""
    figures, firsts = {}, []
    with tempfile.TemporaryDirectory() as scratch:
        for side, device in devices.items():
            start = time.perf_counter()
            with Library(Path(scratch, side), device=device) as library:
                library.add(*folders)
                figures[f"{side}_ms"] = round(
                    1000 * (time.perf_counter() - start) / len(library), 1
                )
            with Library(Path(scratch, side)) as library:
                firsts.append([library.search(query, k=1)[0].path for query in queries])
    return figures | {"same_first_match": float(np.mean(np.equal(*firsts)))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("modelnet10", type=Path)
    parser.add_argument("--device", choices=DEVICES, default="cuda")
    options = parser.parse_args()
    data, devices = options.modelnet10, {"cpu": "cpu", "device": options.device}
    queries = sorted(data.glob("*/train/*"))[::100]
    shapes = [read_shape(path) for path in queries]
    default = {side: load_model(device=device) for side, device in devices.items()}
    for_words: dict[str, Model] = {side: BuiltInSiglip(one) for side, one in devices.items()}
    results = {
        "device": options.device,
        "cores": core_count(),
        "twelve_views": network(default, [draw_views(s, default["cpu"].card.look) for s in shapes]),
        "a_view_for_words": network(for_words, [shape_views(s, "z")[0] for s in shapes]),
        "indexing_a_mesh": indexing(devices, sorted(data.glob("*/test")), queries),
    }
    print(json.dumps(results, indent=1))


if __name__ == "__main__":
    main()
