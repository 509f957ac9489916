"""What parts cost: in a large assembly, in a large library, and on supports. Prints JSON.

    python benchmarks/assemblies.py index 5000      # occurrences of 200 parts, in one GLB
    python benchmarks/assemblies.py used 100000     # parts in the library
    python benchmarks/assemblies.py fused DATA/objects/models

Each part is a drilled plate with a boss, of about 2,500 faces.
"""

import argparse
import json
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil
import trimesh
from made_up import add_assemblies
from manifold3d import Manifold

from shapeseek import Library, read_shape

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "helpers"))
from prints import at, fused, lifted, mesh_of, pose, save, save_scene, supports_under


def part(number: int, sides: int = 96):
    rng = np.random.default_rng(number)
    x, y, z = rng.uniform((30, 20, 3), (90, 50, 12))
    boss = Manifold.cylinder(z + rng.uniform(2, 25), y / 4, -1, sides)
    solid = Manifold.cube((x, y, z)) + boss.translate((x * rng.uniform(0.4, 0.6), y / 2, 0))
    for place in [(a, b, 0) for a in (4, x - 4) for b in (4, y - 4)] + [(x / 2, y / 2, 0)]:
        solid -= Manifold.cylinder(50, rng.uniform(1, 2.5), -1, sides).translate(place)
    return mesh_of(solid)


def write_assembly(path: Path, occurrences: int, parts: int) -> Path:
    rng, side = np.random.default_rng(0), round(occurrences ** (1 / 3)) + 1
    cells = rng.permutation(list(np.ndindex(side, side, side)))[:occurrences]
    poses = [pose(*250 * cell, rng.uniform(0, 360, 3)) for cell in cells]
    return save_scene(path, [(f"part {n}", part(n), poses[n::parts]) for n in range(parts)])


def index(scratch: Path, occurrences: int, parts: int) -> dict:
    path, peak, done = write_assembly(scratch / "a.glb", occurrences, parts), [0], threading.Event()

    def watch() -> None:
        while not done.wait(0.1):
            with suppress(psutil.Error):
                everyone = [psutil.Process(), *psutil.Process().children(recursive=True)]
                peak[0] = max(peak[0], sum(one.memory_info().rss for one in everyone))

    with Library(scratch / "library") as library:
        threading.Thread(target=watch, daemon=True).start()
        report = library.add(path)
        done.set()
        (entry,) = library.entries()
        counts = [one.count for one in library.parts(path)]
    return {
        "occurrences": sum(counts),
        "parts": len(counts),
        "placed_faces": entry.faces,
        "encoded": report.encoded,
        "seconds": round(report.seconds, 1),
        "megabytes": peak[0] // 10**6,
    }


def used(scratch: Path, count: int, parts: int) -> dict:
    """One real assembly. The other parts are its own with other measures, in absent files."""
    with Library(scratch / "library") as library:
        library.add(write_assembly(scratch / "a.glb", 5 * parts, parts))
        add_assemblies(library, count // parts - 1)
        figures = {"shapes": library.info().shapes}
        for name, sides in (("same_mesh", 96), ("other_facets", 60)):
            times, found = [], 0
            for number in range(min(21, parts)):
                save(
                    query := scratch / "query.stl",
                    at(part(number, sides), pose(9, turn=(9, 50, 0))),
                )
                started = time.perf_counter()
                found += [use.count for use in library.where_used(query)] == [5]
                times.append(time.perf_counter() - started)
            median, most = np.quantile(times[1:], [0.5, 1]).round(2).tolist()
            figures[name] = {
                f"found_of_{len(times)}": found,
                "median_seconds": median,
                "most_seconds": most,
            }
    return figures


def fused_supports(scratch: Path, folder: str) -> dict:
    """Each watertight model, in one solid with its supports, looks for itself among all."""
    tried = recognised = first = proved = 0
    areas = []
    with Library(scratch / "library") as library:
        library.add(folder)
        for entry in library.entries():
            held = lifted(read_shape(entry.path))
            if not trimesh.Trimesh(held.vertices, held.faces).is_volume:
                continue
            save(query := scratch / "query.stl", fused(held, *supports_under(held)))
            parts = library.parts(query)
            tried, recognised = tried + 1, recognised + parts.is_supported
            areas += [parts[0].area / held.area] if parts.is_supported else []
            first += library.search(query, k=1)[0].id == entry.id
            proved += entry.id in {use.id for use in library.where_used(query)}
    counts = {"tried": tried, "recognised": recognised, "found_first": first, "proved": proved}
    return counts | {"area_kept": np.quantile(areas, [0, 0.5, 1]).round(3).tolist()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=["index", "used", "fused"])
    parser.add_argument("argument", help="a count, or for `fused` a folder")
    parser.add_argument("--parts", type=int, default=200, help="different ones in an assembly")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder).resolve()
        if options.what == "fused":
            figures = fused_supports(scratch, options.argument)
        else:
            trial = index if options.what == "index" else used
            figures = trial(scratch, int(options.argument), options.parts)
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
