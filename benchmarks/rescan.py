"""Time `shapeseek index` on an unchanged folder of many files.

usage: rescan.py SCRATCH [FILES]

The files are small copies of 100 boxes, 100 to a folder: a run that finds nothing changed opens no
model, so their content does not matter. SCRATCH is filled on the first call, and can be used again.
"""

import json
import subprocess
import sys
import time
from pathlib import Path

from shapeseek import Library
from shapeseek.demo.files import write_stl
from shapeseek.geometry.solids import box


def fill(folder: Path, files: int) -> None:
    for n in range(files):
        path = folder / f"project-{n // 2000}" / f"assembly-{n // 100}" / f"part-{n}.stl"
        if n < 100:
            write_stl(path, box(10 + n, 20, 30))
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes((folder / f"project-0/assembly-0/part-{n % 100}.stl").read_bytes())


def main(scratch: Path, files: int) -> dict[str, float]:
    folder, path = scratch / "models", scratch / "library"
    if not path.exists():
        fill(folder, files)
    with Library(path) as library:
        library.add(folder)
        assert library.add(folder).unchanged == files
    started = time.perf_counter()
    command = [sys.executable, "-m", "shapeseek.cli", "index", folder, "--library", path]
    subprocess.run(command, check=True, capture_output=True)
    seconds = time.perf_counter() - started
    started = time.perf_counter()
    for file in folder.rglob("*.stl"):
        file.stat()
    walk = time.perf_counter() - started
    return {"files": files, "seconds": round(seconds, 2), "bare_walk_seconds": round(walk, 2)}


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    print(json.dumps(main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 100_000)))
