"""Time and memory for very large meshes and scans, at two sizes to show how they grow.

    python benchmarks/big_files.py FOLDER > benchmarks/results/big_files.json

The files (2 GB) are generated in FOLDER unless they are there already. They are read by
`read_shape` and indexed by `Library.add`, each in a fresh process that has handled one small file.
Processor time and peak memory are those of that process and its workers together. The time to
index is what the file takes beyond a small one, so it leaves out start-up and the network.
"""

import argparse
import itertools
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil

INDEXED = ("stl", "obj", "xyz")  # after reading, all formats of a kind cost the same


def ring(u: np.ndarray, v: np.ndarray) -> np.ndarray:
    """(N, 3) on a rippled torus, from angles (N,). All coordinates are between 0 and 100."""
    tube = 10 + 2 * np.sin(9 * u)
    radius = 30 + tube * np.cos(v)
    return np.stack([radius * np.cos(u), radius * np.sin(u), tube * np.sin(v)], axis=1) + 50


def mesh(faces: int) -> tuple[np.ndarray, np.ndarray]:
    columns = 500
    rows = faces // (2 * columns)
    i, j = np.divmod(np.arange(rows * columns), columns)
    a, b, c, d = (
        (i + di) % rows * columns + (j + dj) % columns
        for di, dj in ((0, 0), (1, 0), (1, 1), (0, 1))
    )
    triangles = np.stack([a, b, c, a, c, d], axis=1).reshape(-1, 3)
    return ring(2 * np.pi * i / rows, 2 * np.pi * j / columns), triangles


def text_rows(lead: bytes, numbers: np.ndarray, pattern: bytes) -> bytes:
    """Whole numbers (N, 3) spelled into the zeros of `pattern`, far faster than `np.savetxt`."""
    line = np.frombuffer(lead + b" ".join([pattern] * 3) + b"\n", np.uint8)
    table = np.tile(line, (len(numbers), 1))
    numbers = numbers.astype(np.uint32)
    for place in np.flatnonzero(line == ord("0")).reshape(3, -1).T[::-1]:
        numbers, digits = np.divmod(numbers, 10)
        table[:, place] += digits.astype(np.uint8)
    return table.tobytes()


def ply(vertices: np.ndarray, triangles: np.ndarray) -> bytes:
    header = (
        f"ply\nformat binary_little_endian 1.0\nelement vertex {len(vertices)}\n"
        "property float x\nproperty float y\nproperty float z\n"
        f"element face {len(triangles)}\nproperty list uchar int vertex_indices\nend_header\n"
    )
    faces = np.empty(len(triangles), [("size", "u1"), ("corners", "<i4", 3)])
    faces["size"], faces["corners"] = 3, triangles
    return header.encode() + vertices.astype("<f4").tobytes() + faces.tobytes()


def content(kind: str, count: int, suffix: str) -> bytes:
    if kind == "scan":
        points = ring(*np.random.default_rng(0).random((2, count), np.float32) * 2 * np.pi)
        if suffix == "ply":
            return ply(points, np.empty((0, 3)))
        return text_rows(b"", points * 1e5, b"00.00000")
    vertices, triangles = mesh(count)
    if suffix == "ply":
        return ply(vertices, triangles)
    if suffix == "obj":
        corners = text_rows(b"f ", triangles + 1, b"0000000")
        return text_rows(b"v ", vertices * 1e6, b"00.000000") + corners
    records = np.zeros(count, [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
    records["corners"] = vertices[triangles]
    return bytes(80) + count.to_bytes(4, "little") + records.tobytes()


def generated(folder: Path, kind: str, count: int, suffix: str) -> Path:
    path = folder / f"{kind}-{count}.{suffix}"
    if not path.exists():
        path.write_bytes(content(kind, count, suffix))
    return path


def cpu_seconds() -> float:
    """User and system time of this process and its workers, living or ended."""
    me = psutil.Process()
    return sum(sum(member.cpu_times()[:4]) for member in [me, *me.children(recursive=True)])


def spent(job: Callable[..., object], path: str) -> float:
    start = cpu_seconds()
    job(path)
    return cpu_seconds() - start


def run_job(job: str, small: str, large: str) -> float:
    from shapeseek import Library, read_shape

    if job == "read":
        read_shape(small)
        return spent(read_shape, large)
    with tempfile.TemporaryDirectory() as scratch, Library(Path(scratch, "library")) as library:
        library.add(small)
        library.remove(small)
        seconds = -spent(library.add, small) + spent(library.add, large)
        if len(library) != 2:
            raise SystemExit(f"not indexed: {library.failures()}")
        return seconds


def measure(job: str, small: Path, large: Path) -> dict[str, float]:
    command = [sys.executable, __file__, str(large.parent), "--job", job, str(small), str(large)]
    process = psutil.Popen(command, stdout=subprocess.PIPE)
    peak, ticks = 0, itertools.count()
    while process.poll() is None:
        with suppress(psutil.Error):
            if next(ticks) % 25 == 0:  # listing processes is slow
                family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.02)
    seconds = float(process.communicate()[0])
    return {f"{job}_cpu_seconds": round(seconds, 2), f"{job}_peak_mb": round(peak / 1e6)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--faces", type=int, nargs="*", default=[1_250_000, 5_000_000], help="in whole thousands"
    )
    parser.add_argument("--points", type=int, nargs="*", default=[5_000_000, 20_000_000])
    parser.add_argument("--formats", nargs="+", default=["stl", "ply", "obj", "xyz"])
    parser.add_argument("--job", nargs=3, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.job:
        print(run_job(*arguments.job))
        return

    arguments.folder.mkdir(parents=True, exist_ok=True)
    results = {}
    for kind, counts, suffixes in (
        ("mesh", arguments.faces, ("stl", "ply", "obj")),
        ("scan", arguments.points, ("ply", "xyz")),
    ):
        for suffix in [one for one in suffixes if one in arguments.formats]:
            small = generated(arguments.folder, kind, 10_000, suffix)
            for count in counts:
                large = generated(arguments.folder, kind, count, suffix)
                results[large.name] = {
                    "file_mb": round(large.stat().st_size / 1e6),
                    **measure("read", small, large),
                }
                if suffix in INDEXED:
                    figures = results[large.name]
                    figures |= measure("index", small, large)
                    ratio = figures["index_cpu_seconds"] / max(figures["read_cpu_seconds"], 0.01)
                    figures["index_over_read"] = round(ratio, 1)
    print(json.dumps(results, indent=2))


if __name__ == "__main__":
    main()
