"""How long `shapeseek --help` and `shapeseek search` take in a new process, and a warm search.

    python benchmarks/startup.py FOLDER > benchmarks/results/startup.json

FOLDER is indexed first (`--library` keeps that work). Each kind of query is made from meshes of
two sizes in it, and asked once. The disk's cache is warm, as it is for a second command.
"""

import argparse
import json
import statistics
import subprocess
import sysconfig
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

from shapeseek import Library, read_shape
from shapeseek.demo.files import write_stl
from shapeseek.geometry.sampling import sample_points
from shapeseek.geometry.solids import moved
from shapeseek.render import portrait, random_cameras

COMMAND = Path(sysconfig.get_path("scripts"), "shapeseek")


def seconds(*arguments: object) -> float:
    start = time.perf_counter()
    subprocess.run([COMMAND, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def make_queries(source: Path, scratch: Path) -> dict[str, list[Path]]:
    mesh = read_shape(source)
    write_stl(scratch / "new.stl", moved(mesh, turn=(10, 20, 30), scale=(1, 1.15, 1.3)))
    write_stl(scratch / "copy.stl", moved(mesh, turn=(10, 20, 30)))
    np.savetxt(scratch / "scan.xyz", sample_points(mesh, 2048))
    pictures = [scratch / f"picture{n}.png" for n in range(3)]
    for path, camera in zip(pictures, random_cameras(3, np.random.default_rng(0)), strict=True):
        portrait(mesh, 400, camera=camera).save(path)
    photo = Image.effect_noise((400, 400), 30).convert("RGBA")
    Image.alpha_composite(photo, portrait(mesh, 400)).save(scratch / "photo.png")
    return {
        "indexed_file": [source],
        "new_mesh": [scratch / "new.stl"],
        "turned_copy": [scratch / "copy.stl"],
        "scan": [scratch / "scan.xyz"],
        "picture": pictures[:1],
        "three_pictures": pictures,
        "photo": [scratch / "photo.png"],
    }


def measure(folder: Path, store: Path, scratch: Path, count: int) -> dict[str, object]:
    with Library(store) as library:
        library.add(folder)
        meshes = sorted((e for e in library.entries() if e.faces), key=lambda entry: entry.faces)
        files = len(library)
    sources = [meshes[n * len(meshes) // (count + 1)] for n in range(1, count + 1)]
    times = {"help": [seconds("--help") for _ in range(7)]}
    for source in sources:
        for kind, query in make_queries(source.path, scratch).items():
            times.setdefault(kind, []).append(seconds("search", *query, "--library", store))
    warm: dict[str, list[float]] = {}
    with Library(store) as library:
        # The first round loads everything. The others use meshes that have no stored verdicts.
        for source in [meshes[0], *(meshes[meshes.index(source) + 2] for source in sources)]:
            for kind, query in make_queries(source.path, scratch).items():
                start = time.perf_counter()
                library.search(query)
                warm.setdefault(kind, []).append(time.perf_counter() - start)
    return {
        "files": files,
        "query_faces": [source.faces for source in sources],
        "median_seconds": {kind: round(statistics.median(t), 2) for kind, t in times.items()},
        "longest_seconds": {kind: round(max(t), 2) for kind, t in times.items()},
        "warm_seconds": {kind: round(statistics.median(t[1:]), 2) for kind, t in warm.items()},
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--library", type=Path, help="keep the library here")
    parser.add_argument("--meshes", type=int, default=2, help="that the queries are made from")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        store = options.library or Path(scratch, "library.shapeseek")
        print(json.dumps(measure(options.folder, store, Path(scratch), options.meshes), indent=2))
