"""Search a library of up to a million shapes: time, memory, disk and recall.

usage: million.py DATA SCRATCH [--sizes N...] [--steps grow time recall rivals] [--kinds words...]

DATA holds library/CLASS/* and pictures/CLASS/*.jpg. Its shapes are indexed for real, with words.
The rest is made from them: each vector and meaning is a real one, moved part of the way
to another and given noise, and each row has the real shape's details and thumbnail. Every fourth is
a part of the file before it. A million take 14 GB. `rivals` needs faiss-cpu and usearch.
"""

import argparse
import hashlib
import json
import os
import shutil
import subprocess
import sys
import time
import timeit
from collections.abc import Callable, Iterable
from functools import partial
from itertools import product
from pathlib import Path
from sqlite3 import Connection
from unittest.mock import patch

import numpy as np
import psutil

from shapeseek import Library, read_shape
from shapeseek.demo.files import write_stl
from shapeseek.encoders import Encoding, Kind, l2_normalise
from shapeseek.encoders.siglip.model import BuiltInSiglip
from shapeseek.geometry.sampling import sample_points
from shapeseek.geometry.solids import moved
from shapeseek.library.indexing.saving import update_codes
from shapeseek.library.search.picker import Picker
from shapeseek.library.search.queries import Query
from shapeseek.library.store import encoders, meanings, names, vectors
from shapeseek.library.store.filters import Filters
from shapeseek.library.store.vectors import SINGLE, VECTOR, ShapeArrays
from shapeseek.ranking import strategy_for
from shapeseek.workers.blas import one_blas_thread

QUERIES = 20  # meshes, as many pictures, and half as many scans
FOLDER = Path("/invented").absolute()
FIRST_ID = 8192  # of the invented shapes, above those of the real ones
FILTERS = {
    "none": {},
    "a tenth by folder": {"under": FOLDER / "3"},
    "a thousandth by folder": {"under": FOLDER / "3" / "14"},
    "a tenth by size": {"min_size": 10, "max_size": 20},
}


def invent(db: Connection, real: ShapeArrays, meant: np.ndarray, numbers: range) -> None:
    """Write rows in bulk, just as indexing would leave them."""
    rng, count = np.random.default_rng(numbers.start), len(numbers)
    base, other = rng.integers(len(real.ids), size=(2, count))
    share = rng.uniform(0, 0.4, (count, 1)).astype(np.float32)

    def blend(rows: np.ndarray) -> np.ndarray:
        way = rows[other] - rows[base]
        noise = rng.standard_normal(way.shape, np.float32) * np.abs(way).mean(1, keepdims=True)
        return rows[base] + share * way + 0.15 * noise

    is_part = np.array(numbers) % 4 == 3
    is_part[0] = False
    ids, stretch = FIRST_ID + np.array(numbers), rng.uniform(0.5, 2, (count, 3))
    sides = real.dimensions[base] * stretch
    sides = np.sort(sides / sides.max(1, keepdims=True))[:, ::-1] * rng.uniform(0, 100, (count, 1))
    columns = {
        "id": ids.tolist(),
        "file": (ids - is_part).tolist(),
        "number": is_part.tolist(),
        "source": real.ids[base].tolist(),
        "key": [hashlib.sha256(b"%d" % n).hexdigest() for n in numbers],
        "size": sides[:, 0],
        "dimensions": map(bytes, np.ascontiguousarray(sides)),
        "spread": map(bytes, real.spreads[base] * stretch),
        "vector": map(bytes, blend(real.vectors).astype(VECTOR)),
        "signature": map(bytes, blend(real.signatures).astype(SINGLE)),
        "meaning": map(bytes, l2_normalise(blend(meant)).astype(VECTOR)),
        "name": [f"part-{n}.stl" for n in numbers],
        "path": [bytes(FOLDER / f"{n // 4 % 10}/{n // 40 % 100}/part-{n}.stl") for n in numbers],
    }
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    for statement in [
        """INSERT INTO shapes (id, key, version, kind, faces, size, dimensions, axes, radius, area,
            spread, measures)
        SELECT :id, :key, version, kind, faces, :size, :dimensions, axes, radius, area, :spread,
            measures FROM shapes WHERE id = :source""",
        """INSERT INTO vectors (id, shape, encoder, vector, signature)
        SELECT 4 * :id, :id, id, :vector, :signature FROM encoders WHERE role = 'shape'""",
        """INSERT INTO vectors (id, shape, encoder, vector)
        SELECT 4 * :id + 1, :id, id, :meaning FROM encoders WHERE role = 'words'""",
        """INSERT INTO details SELECT 4 * :id, arrays FROM vectors JOIN details USING (id)
        WHERE shape = :source""",
        "INSERT INTO thumbnails SELECT :id, webp FROM thumbnails WHERE id = :source",
        """INSERT INTO files (id, path, member, folded_name, format, stamp, reader, file_size,
            modified, inode, mount, transient, digest, points, extents, is_supported,
            parts_left_out)
        SELECT :id, :path, member, :name, 'stl', stamp, reader, file_size, modified, :id, mount, 0,
            :key, points, :dimensions, 0, 0 FROM files WHERE NOT :number ORDER BY id LIMIT 1""",
        "INSERT INTO occurrences VALUES (:file, :number, :id, '[]', 1, :dimensions, NULL)",
    ]:
        db.executemany(statement, rows)
    for row in rows:
        if not row["number"]:
            names.save(db, row["id"], os.fsdecode(row["path"]), [()])


def grow(library: Library, size: int) -> None:
    with library._store.reading() as db:
        real = vectors.in_range(db, encoders.current(db).id, range(FIRST_ID))
        meant = meanings.of_shapes(db, encoders.current(db, encoders.WORDS_ROLE).id, real.ids)
    for start in range(library.info().shapes, size, 20_000):
        with library._store.writing() as db:
            invent(db, real, meant, range(start, min(start + 20_000, size)))
    update_codes(library._store)


def milliseconds(job: Callable[[Query], object], queries: list[Query]) -> list[float]:
    return [1000 * timeit.timeit(partial(job, query), number=1) for query in queries]


def warm_search(
    library: Library, queries: list[Query], filters: Iterable[str]
) -> dict[str, object]:
    """Milliseconds from an encoded query to its ten matches, and to its candidates alone."""
    looks, figures = library._searcher.looks, {}
    for query in queries:  # from the disk into memory
        looks.rank(query, library.model, 10, Filters())
    for name in filters:
        rank = partial(looks.rank, model=library.model, k=10, filters=Filters(**FILTERS[name]))
        with one_blas_thread():  # as in a search
            times = milliseconds(rank, queries)
        figures[name] = {"first": round(times[0], 1), "median": round(np.median(times), 1)}
    if picker := picker_for(library, queries[0]):
        with library._store.reading() as db, one_blas_thread():
            times = milliseconds(lambda q: picker.pick(db, q.encoding, Filters(), 10), queries)
        figures["first_stage"] = {
            "median": round(np.median(times), 1),
            "most": round(max(times), 1),
        }
    return figures


def picker_for(library: Library, query: Query) -> Picker | None:
    source = library._searcher.looks._source
    return source._meaning_picker if strategy_for(query.encoding).BY_MEANING else source._picker


def recall(library: Library, queries: list[Query]) -> dict[str, float]:
    """Of the best ten, against the same ranking of 20,000 candidates."""

    def best(query: Query, filters: Filters) -> set[int]:
        return {one.entry.id for one in library._searcher.rank(query, library.model, 10, filters)}

    shares = {name: [] for name in FILTERS}
    for query, name in product(queries[::2], FILTERS):
        ours = best(query, filters := Filters(**FILTERS[name]))
        with (
            patch.object(strategy_for(query.encoding), "CANDIDATES", 20_000),
            patch("shapeseek.library.search.picker._FILTERED", 2000),
        ):
            wanted = best(query, filters)
        shares[name].append(len(ours & wanted) / len(wanted))
    return {name: round(np.mean(some), 3) for name, some in shares.items()}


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


def main(
    data: Path, scratch: Path, sizes: list[int], steps: list[str], kinds: list[str]
) -> dict[int, object]:
    rng = np.random.default_rng(0)
    meshes, pictures = (
        [*rng.permutation(np.array(sorted(data.glob(pattern))))[:QUERIES]]
        for pattern in ("library/*/*", "pictures/*/*.jpg")
    )
    meshes = turned_copies(meshes, scratch / "queries")
    results = {}
    with Library(scratch / "library") as library:
        if len(library) < FIRST_ID:
            library.add(data / "library", words=True)
        words = BuiltInSiglip()
        classes = sorted(folder.name for folder in (data / "library").iterdir())[:QUERIES]
        meant = [
            Encoding(Kind.WORDS, np.zeros(0), meaning=words.of_words(kind)) for kind in classes
        ]
        queries = {
            "meshes": [library.read_query(file) for file in meshes],
            "scans": [library.read_query(scan_of(file)) for file in meshes[: QUERIES // 2]],
            "pictures": [library.read_query(file) for file in pictures],
            "words": [Query(encoding, []) for encoding in meant],
        }
        queries = {kind: queries[kind] for kind in kinds}
        for size in sizes:
            figures = results[size] = {}
            if "grow" in steps:
                grow(library, size)
                figures["bytes_a_shape"] = library.path.stat().st_size // size
            if "time" in steps:
                at = "--library", library.path
                figures["ranking_ms"] = {
                    kind: warm_search(library, some, FILTERS if kind == "meshes" else ["none"])
                    for kind, some in queries.items()
                }
                write_stl(scratch / "new.stl", moved(read_shape(meshes[0]), scale=(1.4, 1, 0.7)))
                figures["cold_search"] = command("search", scratch / "new.stl", *at)
                figures["cold_find"] = command("find", "office", "chair", *at)
                added = shutil.copy(meshes[1], scratch / "added.stl")
                figures["adding_one_file"] = command("index", added, *at)
                library.remove(added)
            if "recall" in steps:
                figures["recall_at_10"] = {k: recall(library, some) for k, some in queries.items()}
            if "rivals" in steps and size == max(sizes):
                from million_rivals import compare

                figures["rivals"] = compare(
                    library, {k: queries[k] for k in ("meshes", "pictures")}
                )
    return results


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[10**6])
    parser.add_argument("--steps", nargs="+", default=["grow", "time", "recall", "rivals"])
    parser.add_argument("--kinds", nargs="+", default=["meshes", "scans", "pictures", "words"])
    print(json.dumps(main(**vars(parser.parse_args())), indent=1))
