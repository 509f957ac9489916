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
from pathlib import Path

import numpy as np
from made_up import Stretch, add_stretches
from pieces import moved

from shapeseek import Library, Mesh, read_shape
from shapeseek.demo.files import write_stl
from shapeseek.reports import check_report

_MOST_FACES = 5000  # of the parts that are stretched, to keep the vault under a gigabyte


def grow(library: Library, size: int, folder: Path) -> None:
    real = [entry for entry in library.entries(format="stl") if entry.faces <= _MOST_FACES]
    rng, stretches = np.random.default_rng(0), []
    for number in range(len(library), size):
        entry = real[rng.integers(len(real))]
        stretches.append(Stretch(number, entry.path, entry.id, path=folder / f"{number}.stl"))
    add_stretches(library, stretches, noise=0.2)


def write_incoming(library: Library, data: Path, folder: Path, count: int) -> dict[Path, str]:
    """The verdict that each file should get."""
    rng, expected = np.random.default_rng(1), {}
    parts = rng.permutation([entry.path for entry in library.entries(under=data, format="stl")])
    third = count // 3
    sources = [*parts[: count - third], *sorted(data.glob("objects/models/*"))[:third]]
    verdicts = ["copy"] * (count - 2 * third) + ["near"] * third + ["new"] * third
    for number, (source, verdict) in enumerate(zip(sources, verdicts, strict=True)):
        mesh = read_shape(source)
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
    parser.add_argument("--files", type=int, default=10_000, help="in the vault")
    parser.add_argument("--incoming", type=int, default=100)
    options = parser.parse_args()
    data, scratch = options.data, options.scratch
    scratch.mkdir(exist_ok=True)
    with Library(scratch / "library") as library:
        folders = [data / "parts", *data.glob("assemblies/*/parts")]
        library.add(*folders, exclude=["*.step", "*.stp", "*.3mf"])
        if len(library) < options.files:
            grow(library, options.files, scratch / "vault")
        expected = write_incoming(library, data, scratch / "incoming", options.incoming)

    started = time.perf_counter()
    with Library(scratch / "library") as library:
        findings = library.check(*expected)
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
