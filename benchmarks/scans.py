"""Search by scans and pieces: accuracy, false alarms and time, as the library grows.

usage: scans.py DATA SCRATCH [--sizes N...] [--queries N]

DATA holds objects/{models,frames}, assemblies/*/parts, parts and library/CLASS/*. The first three
are indexed for real. The rest of the library is made of all four's meshes, each stretched by up to
a third along its axes and given a size from 20 to 400 mm. No query's own model is used.
"""

import argparse
import json
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from made_up import Stretch, add_stretches
from pieces import broken_piece, moved, open_piece

from shapeseek import Library, Mesh, PointCloud, read_shape
from shapeseek.demo.files import write_stl
from shapeseek.demo.scans import depth_view
from shapeseek.geometry import Shape

Question = tuple[str, Shape, Path]  # its kind, and the file that it should find


def distinct_parts(library: Library, folder: Path) -> list[Path]:
    """The STL parts that have no twin, such as a mirror image, within 8% of area and size."""
    found = library.entries(under=folder, format="stl")
    keys = np.log([(e.area, e.size**2) for e in found])
    twins = (np.abs(keys[:, None] - keys).max(2) < 0.08).sum(1) - 1
    return [entry.path for entry, count in zip(found, twins, strict=True) if not count]


def questions(data: Path, parts: list[Path], rng: np.random.Generator) -> Iterator[Question]:
    for path in sorted(data.glob("objects/frames/*")):
        kind = "real, cluttered" if path.stem.endswith("_table") else "real, cropped"
        model = data / "objects/models" / f"{path.stem.split('__')[0]}.obj"
        yield kind, PointCloud(read_shape(path).points * 1000), model
    for path in parts:
        mesh, noise = read_shape(path), rng.uniform(0.002, 0.012)
        yield "one side", depth_view(mesh, rng, noise=noise), path
        yield "on a table", depth_view(mesh, rng, table=True, noise=noise), path
        yield "open piece", open_piece(mesh, rng), path
        if broken := broken_piece(mesh, rng):
            yield "broken piece", broken, path


def grow(library: Library, size: int, sources: list[Path], data: Path) -> None:
    """Each made-up shape has the looks of some real one, with noise."""
    real, rng = [e.id for e in library.entries(under=data)], np.random.default_rng(len(library))
    stretches = [
        Stretch(
            number,
            sources[rng.integers(len(sources))],
            like=real[rng.integers(len(real))],
            diagonal=20 * 20 ** rng.random(),
        )
        for number in range(len(library), size)
    ]
    add_stretches(library, stretches, noise=0.4)


def ask(library: Library, scratch: Path, shape: Shape) -> tuple[list, float]:
    path = scratch / ("query.stl" if isinstance(shape, Mesh) else "query.npy")
    write_stl(path, shape) if isinstance(shape, Mesh) else np.save(path, shape.points)
    started = time.perf_counter()
    return library.search(path, k=3), time.perf_counter() - started


def score(library: Library, scratch: Path, asked: list[Question], any_scale: bool) -> dict:
    """Each query is turned and shifted. Clouds are in metres, unless their scale is random."""
    rng, results = np.random.default_rng(1), {}
    ask(library, scratch, asked[0][1])
    for kind, shape, wanted in asked:
        usual = 1 if isinstance(shape, Mesh) else 0.001
        scale = 10 ** rng.uniform(-2, 2) if any_scale else usual
        matches, seconds = ask(library, scratch, moved(shape, rng, scale))
        right = [match.path == wanted for match in matches]
        row = right[0], any(right), right[0] and matches[0].is_close, seconds
        results.setdefault(kind, []).append(row)
    return {
        kind: dict(
            zip(("top1", "top3", "close"), np.sum(rows, 0)[:3].astype(int).tolist(), strict=True),
            of=len(rows),
            seconds=np.quantile(np.array(rows)[:, 3], [0.5, 1]).round(2).tolist(),
        )
        for kind, rows in results.items()
    }


def false_alarms(library: Library, scratch: Path, asked: list[Question]) -> dict:
    """How often a fit is close with the right model left out: at all, and at its own size."""
    rng, results = np.random.default_rng(2), {}
    for wanted in dict.fromkeys(question[2] for question in asked):
        library.remove(wanted)
        for kind, shape, path in asked:
            if path == wanted and kind != "real, cluttered":
                matches, _ = ask(library, scratch, moved(shape, rng, 1))
                scales = [match.fit.scale for match in matches if match.is_close and match.fit]
                results.setdefault(kind, []).append((bool(scales), 1 in scales))
        library.add(wanted)
    return {
        kind: dict(zip(("alarms", "at_size"), np.sum(rows, 0).tolist(), strict=True), of=len(rows))
        for kind, rows in results.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=lambda text: Path(text).resolve())
    parser.add_argument("scratch", type=lambda text: Path(text).resolve())
    parser.add_argument("--sizes", type=int, nargs="+", default=[1000, 10_000, 100_000])
    parser.add_argument("--queries", type=int, default=10, help="parts that are scanned and cut")
    options, rng = parser.parse_args(), np.random.default_rng(0)
    data, scratch = options.data, options.scratch
    scratch.mkdir(exist_ok=True)
    with Library(scratch / "library") as library:
        folders = [data / "objects/models", data / "parts", *data.glob("assemblies/*/parts")]
        library.add(*folders, exclude=["*.step", "*.STEP", "*.stp", "*.3mf"])
        parts = distinct_parts(library, data / "assemblies")
        asked = list(questions(data, list(rng.permutation(parts)[: options.queries]), rng))
        wanted = {question[2] for question in asked}
        others = [e.path for e in library.entries(under=data) if e.path not in wanted]
        others += sorted(data.glob("library/*/*"))
        for size in options.sizes:
            if len(library) < size:
                grow(library, size, others, data)
            figures = {"files": len(library), "true size": score(library, scratch, asked, False)}
            if size <= 1000:
                figures["any scale"] = score(library, scratch, asked, True)
                figures["left out"] = false_alarms(library, scratch, asked)
            print(json.dumps(figures), flush=True)


if __name__ == "__main__":
    main()
