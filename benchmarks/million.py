"""Search a library of up to a million shapes: time, memory, disk and recall.

usage: million.py DATA SCRATCH [--sizes N...] [--steps time commands recall] [--kinds words...]

DATA holds library/CLASS/* and pictures/CLASS/*.jpg. Its shapes are indexed for real, with words.
The rest are blends of them: see made_up.py. A million take 14 GB, which stay in SCRATCH.
"""

import argparse
import json
import shutil
import subprocess
import sys
import time
import timeit
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import numpy as np
import psutil
from made_up import FOLDER, add_blends

from shapeseek import Library, Match, read_shape
from shapeseek.demo.files import write_stl
from shapeseek.geometry.sampling import sample_points
from shapeseek.geometry.solids import moved

STEPS = ["time", "commands", "recall"]
KINDS = ["meshes", "scans", "pictures", "words"]
DEEP = 10_000  # a search for so many ranks over twice as many in full
FILTERS = {
    "none": {},
    "a tenth by folder": {"under": FOLDER / "3"},
    "a thousandth by folder": {"under": FOLDER / "3" / "14"},
    "a tenth by size": {"min_size": 10, "max_size": 20},
}


def ask(library: Library, query: object, k: int, name: str) -> list[Match]:
    ranking = library.find if isinstance(query, str) else library.search
    return ranking(query, k, **FILTERS[name])


def warm_search(library: Library, queries: list, filters: Iterable[str]) -> dict[str, object]:
    """Milliseconds from a query that has been read, or from words, to its ten matches."""
    figures = {}
    for query in queries:  # from the disk into memory
        ask(library, query, 10, "none")
    for name in filters:
        times = [
            1000 * timeit.timeit(partial(ask, library, q, 10, name), number=1) for q in queries
        ]
        figures[name] = {"first": round(times[0], 1), "median": round(np.median(times), 1)}
    return figures


def recall(library: Library, queries: list) -> dict[str, float | None]:
    """Of the best ten, against the first ten of a deep search. None if a filter passes nothing."""
    figures = {}
    for name in FILTERS:
        shares = []
        for query in queries[::2]:
            ours, wanted = ({m.id for m in ask(library, query, k, name)[:10]} for k in (10, DEEP))
            shares += [len(ours & wanted) / len(wanted)] if wanted else []
        figures[name] = round(np.mean(shares), 3) if shares else None
    return figures


def command(*arguments: object) -> dict[str, float]:
    """The time of a fresh `shapeseek`, and the peak memory of all its processes together."""
    line = [sys.executable, "-m", "shapeseek.cli", *map(str, arguments)]
    started, peak = time.perf_counter(), 0
    with psutil.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            try:
                family = [process, *process.children()]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            except psutil.Error:
                pass
            time.sleep(0.05)
        assert process.wait() == 0
    return {"seconds": round(time.perf_counter() - started, 2), "megabytes": round(peak / 1e6)}


def turned_copies(files: list[Path], folder: Path) -> list[Path]:
    copies = [folder / f"{n}.stl" for n in range(len(files))]
    for n, (file, copy) in enumerate(zip(files, copies, strict=True)):
        write_stl(copy, moved(read_shape(file), turn=(20 + n, 50, 70), scale=(1.05, 1, 0.95)))
    return copies


def scan_of(mesh: Path) -> Path:
    np.save(mesh.with_suffix(".npy"), sample_points(read_shape(mesh), 2048))
    return mesh.with_suffix(".npy")


def read_queries(library: Library, data: Path, scratch: Path, count: int) -> dict[str, list]:
    rng = np.random.default_rng(0)
    meshes, pictures = (
        [*rng.permutation(np.array(sorted(data.glob(pattern))))[:count]]
        for pattern in ("library/*/*", "pictures/*/*.jpg")
    )
    meshes = turned_copies(meshes, scratch / "queries")
    return {
        "meshes": [library.read_query(file) for file in meshes],
        "scans": [library.read_query(scan_of(file)) for file in meshes[::2]],
        "pictures": [library.read_query(file) for file in pictures],
        # A class's bare name would be found as that of its folder.
        "words": [f"a {one.name}" for one in sorted((data / "library").iterdir())[:count]],
    }


def commands(library: Library, scratch: Path) -> dict[str, object]:
    at, mesh = ("--library", library.path), scratch / "queries/0.stl"
    write_stl(scratch / "new.stl", moved(read_shape(mesh), scale=(1.4, 1, 0.7)))
    added = shutil.copy(mesh, scratch / "added.stl")
    figures = {
        "cold_search": command("search", scratch / "new.stl", *at),
        "cold_find": command("find", "office", "chair", *at),
        "adding_one_file": command("index", added, *at),
    }
    library.remove(added)
    return figures


def main(
    data: Path, scratch: Path, sizes: list[int], steps: list[str], kinds: list[str], queries: int
) -> dict[int, object]:
    scratch.mkdir(exist_ok=True)
    results = {}
    with Library(scratch / "library") as library:
        if not library.count(under=FOLDER):
            library.add(data / "library", words=True)
        asked = read_queries(library, data, scratch, queries)
        for size in sizes:
            add_blends(library, size)
            info = library.info()
            figures = {"shapes": info.shapes, "bytes_a_shape": info.disk_bytes // info.shapes}
            if "time" in steps:
                figures["search_ms"] = {
                    kind: warm_search(
                        library, asked[kind], FILTERS if kind == "meshes" else ["none"]
                    )
                    for kind in kinds
                }
            if "commands" in steps:
                figures |= commands(library, scratch)
            if "recall" in steps:
                figures["recall_at_10"] = {kind: recall(library, asked[kind]) for kind in kinds}
            results[size] = figures
    return results


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=lambda text: Path(text).resolve())
    parser.add_argument("scratch", type=lambda text: Path(text).resolve())
    parser.add_argument("--sizes", type=int, nargs="+", default=[10**6])
    parser.add_argument("--steps", nargs="+", choices=STEPS, default=STEPS)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--queries", type=int, default=20, help="of a kind; half as many scans")
    print(json.dumps(main(**vars(parser.parse_args())), indent=1))
