"""Search a library of up to a million shapes: time, memory, disk, and recall against exact search.

usage: million.py DATA SCRATCH [--sizes N...] [--steps grow time recall]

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
from collections.abc import Iterable
from pathlib import Path
from sqlite3 import Connection

import numpy as np
import psutil

from shapeseek import Library, read_shape
from shapeseek.demo.files import write_stl
from shapeseek.geometry.sampling import sample_points
from shapeseek.geometry.solids import moved
from shapeseek.library.indexing.saving import update_codes
from shapeseek.library.search.queries import Query
from shapeseek.library.store import encoders, entries, vectors
from shapeseek.library.store.filters import Filters
from shapeseek.library.store.vectors import SINGLE, VECTOR, ShapeArrays
from shapeseek.ranking import strategy_for

QUERIES = 20  # meshes, as many pictures, and half as many scans
FOLDER = Path("/invented").absolute()
FIRST_ID = 2048  # of the invented shapes, above those of the real ones
FILTERS = {
    "none": {},
    "a tenth by folder": {"under": FOLDER / "3"},
    "a thousandth by folder": {"under": FOLDER / "3" / "14"},
    "a tenth by size": {"min_size": 10, "max_size": 20},
}


def invent(db: Connection, real: ShapeArrays, numbers: range) -> None:
    """Write rows in bulk, just as indexing would leave them."""
    rng, count = np.random.default_rng(numbers.start), len(numbers)
    base, other = rng.integers(len(real.ids), size=(2, count))
    share = rng.uniform(0, 0.4, (count, 1)).astype(np.float32)

    def blend(rows: np.ndarray, dtype: np.dtype) -> Iterable[bytes]:
        way = rows[other] - rows[base]
        noise = rng.standard_normal(way.shape, np.float32) * np.abs(way).mean(1, keepdims=True)
        return map(bytes, (rows[base] + share * way + 0.15 * noise).astype(dtype))

    ids = range(FIRST_ID + numbers.start, FIRST_ID + numbers.stop)
    names = [f"part-{n}.stl" for n in numbers]
    columns = {
        "id": ids,
        "source": real.ids[base].tolist(),
        "key": [hashlib.sha256(b"%d" % n).hexdigest() for n in numbers],
        "size": rng.uniform(0, 100, count),
        "spread": map(bytes, real.spreads[base] * rng.uniform(0.5, 2, (count, 3))),
        "vector": blend(real.vectors, VECTOR),
        "signature": blend(real.signatures, SINGLE),
        "name": names,
        "path": [bytes(FOLDER / f"{n % 10}/{n // 10 % 100}/part-{n}.stl") for n in numbers],
    }
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    for statement in [
        """INSERT INTO shapes (id, key, version, kind, faces, size, radius, area, spread,
            measures)
        SELECT :id, :key, version, kind, faces, :size, radius, area, :spread, measures
        FROM shapes WHERE id = :source""",
        """INSERT INTO vectors (id, shape, encoder, vector, signature)
        SELECT :id, :id, id, :vector, :signature FROM encoders""",
        """INSERT INTO details SELECT :id, arrays FROM vectors JOIN details USING (id)
        WHERE shape = :source""",
        "INSERT INTO thumbnails SELECT :id, webp FROM thumbnails WHERE id = :source",
        """INSERT INTO files (id, path, member, folded_name, format, stamp, reader, file_size,
            modified, inode, mount, transient, digest, points, extents, is_supported)
        SELECT :id, :path, member, :name, 'stl', stamp, reader, file_size, modified, :id, mount, 0,
            :key, points, extents, 0 FROM files ORDER BY id LIMIT 1""",
        "INSERT INTO occurrences SELECT :id, 0, :id, '[]', 1, extents, NULL FROM files LIMIT 1",
    ]:
        db.executemany(statement, rows)


def grow(library: Library, size: int) -> None:
    with library._store.reading() as db:
        real = vectors.in_range(db, encoders.current(db).id, range(FIRST_ID))
    for start in range(len(library), size, 20_000):
        with library._store.writing() as db:
            invent(db, real, range(start, min(start + 20_000, size)))
    update_codes(library._store)


def warm_search(library: Library, queries: list[Query], names: Iterable[str]) -> dict[str, object]:
    """Milliseconds from an encoded query to its ten matches."""
    for query in queries[-5:]:
        library.search(query)
    figures = {}
    for name in names:
        times = []
        for query in queries:
            started = time.perf_counter()
            library._searcher.rank(query, library.model, 10, Filters(**FILTERS[name]))
            times.append(1000 * (time.perf_counter() - started))
        figures[name] = {"first": round(times[0], 1), "median": round(np.median(times), 1)}
    return figures


def recall(library: Library, queries: dict[str, list[Query]]) -> dict[str, dict[str, float]]:
    """Against the same ranking, given every shape. That takes 10 GB for a million."""
    shares = {kind: {name: [] for name in FILTERS} for kind in queries}
    with library._store.reading() as db:
        encoder = encoders.current(db).id
        shapes = vectors.in_use(db, encoder)
        gallery = shapes.gallery(vectors.fit_projection(db, encoder, vectors.sample_ids(db)))
        passing = {
            name: np.isin(shapes.ids, entries.passing_shapes(db, Filters(**filters)))
            for name, filters in FILTERS.items()
        }
        for kind, query in [(k, q) for k, group in queries.items() for q in group]:
            strategy = strategy_for(query.encoding)(gallery, query.encoding)
            wanted = strategy.wanted_rows()
            details = vectors.details(db, encoder, shapes.ids[wanted].tolist())
            order = strategy.rank(dict(zip(wanted, details, strict=True))).rows
            for name, filters in FILTERS.items():
                exact = {shapes.keys[row] for row in order[passing[name][order]][:10]}
                ours = library._searcher.rank(query, library.model, 10, Filters(**filters))
                found = {entry.key for entry, _, _ in ours}
                shares[kind][name].append(len(exact & found) / len(exact))
    return {kind: {n: round(np.mean(s), 4) for n, s in by.items()} for kind, by in shares.items()}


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


def main(data: Path, scratch: Path, sizes: list[int], steps: list[str]) -> dict[int, object]:
    rng = np.random.default_rng(0)
    meshes, pictures = (
        [*rng.permutation(np.array(sorted(data.glob(pattern))))[:QUERIES]]
        for pattern in ("library/*/*", "pictures/*/*.jpg")
    )
    meshes = turned_copies(meshes, scratch / "queries")
    results = {}
    with Library(scratch / "library") as library:
        if len(library) < min(sizes):
            library.add(data / "library")
        queries = {
            "meshes": [library.read_query(file) for file in meshes],
            "scans": [library.read_query(scan_of(file)) for file in meshes[: QUERIES // 2]],
            "pictures": [library.read_query(file) for file in pictures],
        }
        for size in sizes:
            figures = results[size] = {}
            if "grow" in steps:
                grow(library, size)
                figures["bytes_a_shape"] = library.path.stat().st_size // size
            if "time" in steps:
                at = "--library", library.path
                figures["ranking_ms"] = {
                    "meshes": warm_search(library, queries["meshes"], FILTERS),
                    "pictures": warm_search(library, queries["pictures"], ["none"]),
                    "scans": warm_search(library, queries["scans"], ["none"]),
                }
                write_stl(scratch / "new.stl", moved(read_shape(meshes[0]), scale=(1.4, 1, 0.7)))
                figures["cold_search"] = command("search", scratch / "new.stl", *at)
                figures["cold_search_of_a_near_copy"] = command("search", meshes[0], *at)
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
