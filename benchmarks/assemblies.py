"""What parts cost: in a large assembly, in a large library, and on supports. Prints JSON.

    python benchmarks/assemblies.py index 5000      # occurrences of 200 parts, in one GLB
    python benchmarks/assemblies.py used 100000     # parts in the library
    python benchmarks/assemblies.py fused DATA/objects/models

Each part is a drilled plate with a boss, of about 2,500 faces.
"""

import argparse
import hashlib
import json
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import psutil
import trimesh
from manifold3d import Manifold

from shapeseek import Library, read_shape
from shapeseek.library.store import encoders, files, shapes
from shapeseek.readers import load

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "helpers"))
from prints import at, fused, lifted, mesh_of, pose, save, save_scene, supports_under

PARTS = 200


def part(number: int, sides: int = 96):
    rng = np.random.default_rng(number)
    x, y, z = rng.uniform((30, 20, 3), (90, 50, 12))
    boss = Manifold.cylinder(z + rng.uniform(2, 25), y / 4, -1, sides)
    solid = Manifold.cube((x, y, z)) + boss.translate((x * rng.uniform(0.4, 0.6), y / 2, 0))
    for place in [(a, b, 0) for a in (4, x - 4) for b in (4, y - 4)] + [(x / 2, y / 2, 0)]:
        solid -= Manifold.cylinder(50, rng.uniform(1, 2.5), -1, sides).translate(place)
    return mesh_of(solid)


def write_assembly(path: Path, occurrences: int) -> Path:
    rng, side = np.random.default_rng(0), round(occurrences ** (1 / 3)) + 1
    cells = rng.permutation(list(np.ndindex(side, side, side)))[:occurrences]
    poses = [pose(*250 * cell, rng.uniform(0, 360, 3)) for cell in cells]
    return save_scene(path, [(f"part {n}", part(n), poses[n::PARTS]) for n in range(PARTS)])


def index(scratch: Path, occurrences: str) -> dict:
    path, peak, done = write_assembly(scratch / "a.glb", int(occurrences)), [0], threading.Event()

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


def used(scratch: Path, count: str) -> dict:
    """One real assembly. The other parts are its own with other measures, in absent files."""
    with Library(scratch / "library") as library:
        library.add(write_assembly(scratch / "a.glb", 1000))
        invent(library, scratch / "away", int(count) // PARTS - 1)
        figures = {"shapes": library.info().shapes}
        for name, sides in (("same_mesh", 96), ("other_facets", 60)):
            times, found = [], 0
            for number in range(21):
                save(
                    query := scratch / "query.stl",
                    at(part(number, sides), pose(9, turn=(9, 50, 0))),
                )
                started = time.perf_counter()
                found += [use.count for use in library.where_used(query)] == [5]
                times.append(time.perf_counter() - started)
            median, most = np.quantile(times[1:], [0.5, 1]).round(2).tolist()
            figures[name] = {"found_of_21": found, "median_seconds": median, "most_seconds": most}
    return figures


def invent(library: Library, folder: Path, assemblies: int) -> None:
    rng = np.random.default_rng(0)
    with library._store.writing() as db:
        encoder, (entry,) = encoders.current(db).id, library.entries()
        content, occurrences = files.holdings(db, entry.id)
        real = [shapes.load(db, one.key, encoder) for one in occurrences]
        for number in range(assemblies):
            held = []
            for one, shape in zip(occurrences, real, strict=True):
                key = hashlib.sha256(f"{number} {one.key}".encode()).hexdigest()
                measures = shape.facts.measures + rng.normal(0, [0.5] + [0.05] * 9)
                facts = replace(shape.facts, key=key, measures=measures, radius=np.exp(measures[0]))
                shapes.save(db, replace(shape, facts=facts, fingerprint=None), encoder)
                held.append(replace(one, key=key))
            state = files.FileState(
                str(folder / f"{number}.glb"), "", "", None, "", 0, 0, 0, "/", None, False
            )
            files.save(db, state, replace(content, digest=held[0].key), held)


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
            contents = load(query).whole().contents
            tried, recognised = tried + 1, recognised + contents.is_supported
            areas += [contents.parts[0].shape.area / held.area] if contents.is_supported else []
            first += library.search(query, k=1)[0].id == entry.id
            proved += entry.id in {use.id for use in library.where_used(query)}
    counts = {"tried": tried, "recognised": recognised, "found_first": first, "proved": proved}
    return counts | {"area_kept": np.quantile(areas, [0, 0.5, 1]).round(3).tolist()}


def main() -> None:
    trials = {"index": index, "used": used, "fused": fused_supports}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=trials)
    parser.add_argument("argument")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps(trials[options.what](Path(scratch).resolve(), options.argument), indent=2))


if __name__ == "__main__":
    main()
