"""The time to check 100 parts against 10,000, and of `search_many` beside a loop.

    python benchmarks/check.py DATA SCRATCH > benchmarks/results/check.json

DATA holds parts and assemblies/*/parts, which are indexed for real. The rest of the vault is files
of those parts, each stretched by up to a third along its axes and scaled by 0.5 to 2. They are
measured for real, but borrow their part's looks, with noise. A third of the incoming files are
copies, a third are lengthened, and a third are the household objects of DATA/objects.
"""

import argparse
import json
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
from pieces import moved
from scans import stretched

from shapeseek import Library, Mesh, read_shape
from shapeseek.demo.files import write_stl
from shapeseek.geometry.surfels import surfels_of
from shapeseek.library.indexing.tasks import describe, reader_version
from shapeseek.library.store import encoders, files, shapes, stamps
from shapeseek.readers import load
from shapeseek.reports import check_report

_MOST_FACES = 5000  # of the parts that are stretched, to keep the vault under a gigabyte


def make_variant(source: Path, path: Path) -> tuple[str, shapes.ShapeFacts, bytes]:
    mesh, rng = read_shape(source), np.random.default_rng(int(path.stem))
    factors = np.exp(rng.uniform(-0.3, 0.3, 3)) * 2 ** rng.uniform(-1, 1)
    write_stl(path, Mesh(mesh.vertices * factors, mesh.faces))
    whole = (loaded := load(path)).whole()
    described = describe(whole.shape, whole.key, None)
    return loaded.digest, described.facts, described.thumbnail


def grow(library: Library, size: int, folder: Path) -> None:
    real = [entry for entry in library.entries(format="stl") if entry.faces <= _MOST_FACES]
    rng, first = np.random.default_rng(0), len(library)
    sources = [real[n] for n in rng.integers(len(real), size=size - first)]
    paths = [folder / f"{number}.stl" for number in range(first, size)]
    surfels = {entry.id: surfels_of(read_shape(entry.path)) for entry in real}
    folder.mkdir(exist_ok=True)
    with ProcessPoolExecutor() as pool, library._store.writing() as db:
        encoder = encoders.current(db).id
        made = pool.map(make_variant, [entry.path for entry in sources], paths, chunksize=50)
        for source, path, (digest, facts, thumbnail) in zip(sources, paths, made, strict=True):
            content, (whole, *_) = files.holdings(db, source.id)
            looks = shapes.load(db, whole.key, encoder).encoding
            noise = rng.normal(0, 0.2 * looks.vector.std(), looks.vector.shape)
            looks = replace(looks, vector=looks.vector + noise)
            proxy = stretched(surfels[source.id], rng)
            shapes.save(
                db, shapes.EncodedShape(facts, thumbnail, looks, None, None, proxy), encoder
            )
            stamp = stamps.current_stamp(str(path))
            state = files.FileState(
                str(path), "", stamp, None, reader_version(), 0, 0, 0, "/", None, False
            )
            files.save(db, state, replace(content, digest=digest), [replace(whole, key=facts.key)])


def write_incoming(library: Library, data: Path, folder: Path) -> dict[Path, str]:
    """The verdict that each file should get."""
    rng, expected = np.random.default_rng(1), {}
    parts = rng.permutation([entry.path for entry in library.entries(under=data, format="stl")])
    folder.mkdir(exist_ok=True)
    for number, source in enumerate([*parts[:67], *sorted(data.glob("objects/models/*"))[:33]]):
        mesh = read_shape(source)
        verdict = "copy" if number < 34 else "near" if number < 67 else "new"
        if verdict == "near":
            along = mesh.vertices[:, mesh.extents.argmax()]
            shift = np.eye(3)[mesh.extents.argmax()] * np.ptp(along) * rng.uniform(0.02, 0.08)
            is_moved = along > (along.min() + along.max()) / 2
            mesh = Mesh(mesh.vertices + np.outer(is_moved, shift), mesh.faces)
        write_stl(folder / f"{number}.stl", moved(mesh, rng, 1))
        expected[folder / f"{number}.stl"] = verdict
    return expected


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=lambda text: Path(text).resolve())
    parser.add_argument("scratch", type=lambda text: Path(text).resolve())
    options = parser.parse_args()
    data, scratch = options.data, options.scratch
    scratch.mkdir(exist_ok=True)
    with Library(scratch / "library") as library:
        folders = [data / "parts", *data.glob("assemblies/*/parts")]
        library.add(*folders, exclude=["*.step", "*.stp", "*.3mf"])
        if len(library) < 10_000:
            grow(library, 10_000, scratch / "vault")
        expected = write_incoming(library, data, scratch / "incoming")

    started = time.perf_counter()
    with Library(scratch / "library") as library:
        findings = library.check(scratch / "incoming")
        check_report(library, findings)
        figures = {
            "files": len(library),
            "checked_with_report_seconds": round(time.perf_counter() - started, 1),
            "expected, found": Counter(f"{expected[f.path]}, {f.verdict}" for f in findings),
        }
        queries, seconds = list(expected)[::3], []
        for run in (
            lambda: list(map(library.search, queries)),
            lambda: library.search_many(queries),
        ):
            started = time.perf_counter()
            run()
            seconds.append(time.perf_counter() - started)
        figures["loop_seconds"], figures["search_many_seconds"] = np.round(seconds, 1).tolist()
    print(json.dumps(figures | {"queries": len(queries)}, indent=1))


if __name__ == "__main__":
    main()
