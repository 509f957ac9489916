"""Search a library of up to a million shapes: time, memory, disk, and recall against exact search.

usage: million.py DATA SCRATCH [--sizes N...]

DATA holds library/CLASS/* and pictures/CLASS/*.jpg. Its shapes are indexed for real. The rest of
the library is made from them: each vector is a real one, moved part of the way to another and
given noise, and each row has the real shape's details and thumbnail. A million take 12 GB.
"""

import argparse
import hashlib
import json
import shutil
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import psutil

from shapeseek import Library, read_shape
from shapeseek.demo.files import write_stl
from shapeseek.geometry.solids import moved
from shapeseek.library import contents, records, sketch
from shapeseek.library.catalogue import Catalogue
from shapeseek.library.entries import Filters
from shapeseek.library.galleries import IN_USE, load_shapes
from shapeseek.library.queries import Query
from shapeseek.library.scan import Found, Root
from shapeseek.library.versions import Version

QUERIES = 20  # of each kind
FOLDER = Path("/invented").absolute()
FILTERS = {
    "none": {},
    "a tenth by folder": {"under": FOLDER / "3"},
    "a thousandth by folder": {"under": FOLDER / "3" / "14"},
    "a tenth by size": {"min_size": 10, "max_size": 20},
}


def invent(real: list[contents.Content], n: int) -> contents.Content:
    rng = np.random.default_rng(n)
    base, other = (real[row] for row in rng.integers(len(real), size=2))
    share = rng.uniform(0, 0.4)

    def blend(ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
        noise = rng.standard_normal(len(ours), np.float32) * (0.15 * np.abs(theirs - ours).mean())
        return ours + share * (theirs - ours) + noise

    encoding = replace(base.encoding, vector=blend(base.encoding.vector, other.encoding.vector))
    if encoding.signature is not None:
        encoding = replace(encoding, signature=blend(encoding.signature, other.encoding.signature))
    stretch = rng.uniform(0.5, 2, 3)
    return replace(
        base,
        digest=hashlib.sha256(b"%d" % n).hexdigest(),
        encoding=encoding,
        size=rng.uniform(0, 100),
        spread=base.spread * stretch,
        measures=base.measures * rng.uniform(0.5, 2, len(base.measures)),
    )


def grow(library: Library, real: list[contents.Content], size: int) -> float:
    """Add rows up to `size`, and return the seconds that the sketch then takes."""
    store, version = library._store, Version.of(library.model)
    for start in range(len(library), size, 50_000):
        with store.writing() as db:
            for n in range(start, min(start + 50_000, size)):
                path = str(FOLDER / str(n % 10) / str(n // 10 % 100) / f"part-{n}.stl")
                found = Found(path, "123456 " + "9" * 39, 123456, 1.7e9, 0, n, "/", Root(path))
                outcome = records.Outcome(records.Job(found, "", None), records.Reading())
                records.save(db, outcome, contents.insert(db, invent(real, n), version))
    started = time.perf_counter()
    sketch.keep_up(store, library.model.card)
    return time.perf_counter() - started


def warm_search(library: Library, queries: list[Query]) -> dict[str, dict[str, float]]:
    """Milliseconds from an encoded query to its ten matches."""
    library.search(queries[0])
    figures = {}
    for name, filters in FILTERS.items():
        times = []
        for query in queries:
            started = time.perf_counter()
            library._searcher.search(query, library.model, 10, Filters(**filters))
            times.append(1000 * (time.perf_counter() - started))
        figures[name] = {"first": round(times[0], 1), "median": round(np.median(times), 1)}
    return figures


def recall(library: Library, queries: dict[str, list[Query]]) -> dict[str, dict[str, float]]:
    """Against the same ranking, given every shape. That takes 10 GB for a million."""
    with library._store.reading() as db:
        whole = Catalogue(db, library.model.card, load_shapes(db, IN_USE))

        def share(query: Query, filters: Filters) -> float:
            exact = {match.id for match in whole.search(query, 10, filters)}
            ours = library._searcher.search(query, library.model, 10, filters)
            return len(exact & {match.id for match in ours}) / len(exact)

        return {
            kind: {
                name: round(np.mean([share(query, Filters(**filters)) for query in group]), 4)
                for name, filters in FILTERS.items()
            }
            for kind, group in queries.items()
        }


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
        write_stl(copy, moved(read_shape(file), turn=(20 + n, 50, 70), scale=(1.2, 1, 0.9)))
    return copies


def main(data: Path, scratch: Path, sizes: list[int], steps: list[str]) -> dict[int, object]:
    rng = np.random.default_rng(0)
    meshes, pictures = (
        [*rng.permutation(np.array(sorted(data.glob(pattern))))[:QUERIES]]
        for pattern in ("library/*/*", "pictures/*/*.jpg")
    )
    meshes = turned_copies(meshes, scratch / "queries")
    results = {}
    with Library(scratch / "library") as library:
        library.add(data / "library")
        real = [library.read_query(e.path).content for e in library.entries(under=data / "library")]
        queries = {
            "meshes": [library.read_query(file) for file in meshes],
            "pictures": [library.read_query(file) for file in pictures],
        }
        for size in sizes:
            figures = results[size] = {}
            if "grow" in steps:
                figures["sketch_seconds"] = round(grow(library, real, size), 1)
                figures["bytes_a_shape"] = library.path.stat().st_size // size
            if "time" in steps:
                at = "--library", library.path
                figures["ranking_ms"] = {k: warm_search(library, q) for k, q in queries.items()}
                figures["cold_search"] = command("search", meshes[0], *at)
                added = shutil.copy(meshes[1], scratch / "added.stl")
                figures["adding_one_file"] = command("index", added, *at)
                library.remove(added)
            if "recall" in steps:
                figures["recall_at_10"] = recall(library, queries)
    return results


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[10**4, 10**5, 10**6])
    parser.add_argument("--steps", nargs="+", default=["grow", "time", "recall"])
    print(json.dumps(main(**vars(parser.parse_args())), indent=1))
