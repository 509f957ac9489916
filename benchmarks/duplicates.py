"""How well and how fast `Library.duplicates` finds copies. Prints JSON.

    python benchmarks/duplicates.py parts DATA/parts
    python benchmarks/duplicates.py copies DATA/library --shapes 40
    python benchmarks/duplicates.py growth DATA/modelnet10

`--library` names a library that has the folder indexed already. It is copied, not changed.
"""

import argparse
import json
import shutil
import sqlite3
import tempfile
import time
from collections import Counter
from contextlib import closing
from itertools import combinations
from pathlib import Path

import fast_simplification
import numpy as np
from scipy.spatial.transform import Rotation

from shapeseek import Library, Mesh, read_shape
from shapeseek.demo.files import write_stl
from shapeseek.geometry.topology import weld
from shapeseek.matching.proximity import build_tree, closest_points

LIGHT = 0.01  # a decimation is light if it moves no vertex by more than this share of the diagonal


def parts(library: Library, folder: Path) -> dict:
    """Each part is there as STEP and as STL. Other pairs in a group are listed for a look."""
    groups = library.duplicates()
    pairs = {frozenset(pair) for group in groups for pair in combinations(group.paths, 2)}
    wanted = {frozenset([path, path.with_suffix(".stl")]) for path in folder.rglob("*.step")}
    return {
        "pairs": len(wanted),
        "grouped": len(wanted & pairs),
        "missed": sorted(min(pair).stem for pair in wanted - pairs),
        "other_pairs": sorted(sorted(path.name for path in pair) for pair in pairs - wanted),
    }


def growth(library: Library, folder: Path) -> dict:
    """Time over the whole folder, then again with the verdicts stored."""
    seconds = []
    for _ in range(2):
        start = time.perf_counter()
        groups = library.duplicates()
        seconds.append(round(time.perf_counter() - start, 1))
    with closing(sqlite3.connect(library.path)) as db:
        proofs = db.execute("SELECT count(*) FROM verdicts").fetchone()[0]
    twins = Counter(entry.digest for entry in library.entries())
    return {
        "files": len(library),
        "seconds": seconds[0],
        "seconds_again": seconds[1],
        "pairs_compared": proofs,
        "groups": len(groups),
        "relations": Counter(m.relation for group in groups for m in group.copies),
        "identical_files": sum(twins.values()) - len(twins),
        "identical_files_found": sum(bool(m.identical_to) for g in groups for m in g.members),
        "groups_across_classes": [
            [path.name for path in group.paths]
            for group in groups
            if len({path.relative_to(folder).parts[0] for path in group.paths}) > 1
        ],
        "unchecked": len(groups.unchecked),
        "largest_deviation_by_size": round(
            max(m.deviation / g.reference.size for g in groups for m in g.members), 4
        ),
    }


def subdivided(mesh: Mesh) -> Mesh:
    a, b, c = mesh.triangles.transpose(1, 0, 2)
    ab, bc, ca = (a + b) / 2, (b + c) / 2, (c + a) / 2
    corners = np.stack([a, ab, ca, ab, b, bc, ca, bc, c, ab, bc, ca], 1).reshape(-1, 3)
    return Mesh(corners, np.arange(len(corners)).reshape(-1, 3))


def clustered(mesh: Mesh, cells: int = 500) -> Mesh:
    """Vertices that share a cell of a grid become their mean."""
    size = np.linalg.norm(mesh.extents) / cells
    _, cell = np.unique(np.floor(mesh.vertices / size), axis=0, return_inverse=True)
    sums = np.stack([np.bincount(cell, column) for column in mesh.vertices.T], 1)
    faces = cell[mesh.faces]
    return Mesh(sums / np.bincount(cell)[:, None], faces[(faces != np.roll(faces, 1, 1)).all(1)])


def is_light(original: Mesh, copy: Mesh) -> bool:
    size = np.linalg.norm(original.extents)
    return all(
        closest_points(
            build_tree(b.vertices / size, b.faces), a.used_vertices / size
        ).distances.max()
        < LIGHT
        for a, b in ((original, copy), (copy, original))
    )


def write_copies(source: Path, folder: Path, rng: np.random.Generator) -> list[str]:
    """Write a shape and its copies, and return the kinds that changed it more than lightly."""
    shape = read_shape(source)
    mesh = Mesh(*weld(shape.vertices, shape.faces))
    folder.mkdir(parents=True)
    shutil.copy(source, folder / f"original{source.suffix}")
    write_stl(folder / "converted.stl", mesh)
    copies = {
        "turned": mesh,
        "rescaled": Mesh(mesh.vertices * rng.choice([25.4, 0.1, 1.7]), mesh.faces),
        "subdivided": subdivided(mesh),
        "clustered": clustered(mesh),
        "collapsed": Mesh(*fast_simplification.simplify(mesh.vertices, mesh.faces, 0.1)),
        "stretched": Mesh(mesh.vertices * (1 + np.eye(3)[rng.integers(3)] / 10), mesh.faces),
    }
    for kind, copy in copies.items():
        turned = Rotation.random(rng=rng).apply(np.array(copy.vertices))
        write_stl(folder / f"{kind}.stl", Mesh(turned, copy.faces))
    return [kind for kind in ("clustered", "collapsed") if not is_light(mesh, copies[kind])]


def copies(library: Library, folder: Path, shapes: int, seed: int) -> dict:
    """Recall by kind of copy. All but the converted one are also turned at random."""
    rng, made = np.random.default_rng(seed), library.path.parent / "copies"
    sources = sorted(folder.rglob("*.obj"))
    chosen = [sources[n] for n in rng.choice(len(sources), shapes, replace=False)]
    heavy = {s.stem: write_copies(s, made / s.stem, rng) for s in chosen}
    library.add(made)
    groups = library.duplicates(variants=True)
    found = {
        (path.parent.name, path.stem)
        for group in groups
        for path in group.paths
        if path.with_name("original.obj") in group.paths
    }
    kinds = ("turned", "rescaled", "subdivided", "converted", "clustered", "collapsed")
    light = {(name, kind) for name in heavy for kind in kinds if kind not in heavy[name]}
    return {
        "shapes": shapes,
        "found": {kind: sum((name, kind) in found for name in heavy) for kind in kinds},
        "light": {kind: sum((name, kind) in light for name in heavy) for kind in kinds},
        "recall_of_light": round(len(light & found) / len(light), 4),
        "recall_of_all": round(np.mean([(n, k) in found for n in heavy for k in kinds]), 4),
        "light_but_missed": sorted(light - found),
        "stretched_in_a_group": sum(p.stem == "stretched" for g in groups for p in g.paths),
        "groups_of_several_shapes": sum(len({p.parent for p in g.paths}) > 1 for g in groups),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=["parts", "copies", "growth"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--library", type=Path)
    parser.add_argument("--shapes", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    folder = options.folder.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch).resolve() / "library"
        if options.library:
            with closing(sqlite3.connect(shutil.copy(options.library, path))) as db, db:
                db.execute("DELETE FROM verdicts")
        with Library(path) as library:
            if options.what == "copies":
                result = copies(library, folder, options.shapes, options.seed)
            else:
                if not options.library:
                    library.add(folder)
                result = (parts if options.what == "parts" else growth)(library, folder)
    print(json.dumps(result, indent=2))


if __name__ == "__main__":
    main()
