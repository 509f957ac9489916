"""How well and how fast `Library.duplicates` finds copies. Prints JSON.

    python benchmarks/duplicates.py parts DATA/parts
    python benchmarks/duplicates.py parts DATA/exports
    python benchmarks/duplicates.py edits DATA/parts
    python benchmarks/duplicates.py boxes 1000
    python benchmarks/duplicates.py copies DATA/library --shapes 40

`--library` names a library that has the folder indexed already. It is copied, not changed.
"""

import argparse
import json
import shutil
import tempfile
import time
from collections import Counter
from itertools import combinations
from pathlib import Path

import fast_simplification
import numpy as np
from made_up import forget_verdicts
from scipy.spatial.transform import Rotation

from shapeseek import Library, Mesh, read_shape
from shapeseek.demo.files import write_stl
from shapeseek.geometry.solids import box
from shapeseek.geometry.topology import weld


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


def edits(library: Library, folder: Path, seed: int) -> dict:
    """Each STL with one small edit, turned, is checked against the STEP files. None is a copy."""
    rng, called_same, called_near = np.random.default_rng(seed), Counter(), Counter()
    paths = sorted(folder.rglob("*.step"))
    library.add(folder, exclude="*.stl")
    for path in paths:
        mesh = read_shape(path.with_suffix(".stl"))
        gap, axis = np.linalg.norm(mesh.extents) / 1000, np.eye(3)[mesh.extents.argmax()]
        along = mesh.vertices @ axis
        moves = {
            "lengthened": np.outer(along > (along.min() + along.max()) / 2, gap * axis),
            "stretched": np.outer(along / np.ptp(along), 2 * gap * axis),
        }
        for kind, move in moves.items():
            turned = Rotation.random(rng=rng).apply(mesh.vertices + move)
            (finding,) = library.check(Mesh(turned, mesh.faces), pictures=False)
            called_same[kind] += finding.verdict == "copy"
            called_near[kind] += finding.verdict == "near"
    return {"parts": len(paths), "called_same": called_same, "called_near": called_near}


def boxes(library: Library, count: int) -> dict:
    """The worst case: boxes within 2% of each other on every side. Few are copies, by chance."""
    folder = library.path.with_name("boxes")
    for n, sides in enumerate(np.random.default_rng(0).uniform(1, 1.02, (count, 3))):
        write_stl(folder / f"{n}.stl", box(*sides * (30, 20, 10)))
    library.add(folder)
    result = {"files": count}
    for name, near in (("copies", False), ("then_near", True), ("again", True)):
        start = time.perf_counter()
        groups = library.duplicates(near=near)
        seconds = round(time.perf_counter() - start, 1)
        result[name] = {"seconds": seconds, "groups": len(groups)}
    return result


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


def write_copies(source: Path, folder: Path, rng: np.random.Generator) -> None:
    """All but the converted one are also turned at random."""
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


def copies(library: Library, folder: Path, shapes: int, seed: int) -> dict:
    """By kind of change, how many join their original's group, without and with `near`."""
    rng, made = np.random.default_rng(seed), library.path.parent / "copies"
    sources = sorted(folder.rglob("*.obj"))
    for n in rng.choice(len(sources), shapes, replace=False):
        write_copies(sources[n], made / sources[n].stem, rng)
    library.add(made)

    def found(groups: list) -> Counter:
        return Counter(
            path.stem
            for group in groups
            for path in group.paths
            if path.with_name("original.obj") in group.paths and path.stem != "original"
        )

    groups = library.duplicates(variants=True)
    return {
        "shapes": shapes,
        "verified": found(groups),
        "verified_or_near": found(library.duplicates(variants=True, near=True)),
        "groups_of_several_shapes": sum(len({p.parent for p in g.paths}) > 1 for g in groups),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=["parts", "edits", "copies", "boxes"])
    parser.add_argument("folder", type=Path, help="or the number of boxes")
    parser.add_argument("--library", type=Path)
    parser.add_argument("--shapes", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    folder = options.folder.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch).resolve() / "library"
        if options.library:
            shutil.copy(options.library, path)
        with Library(path) as library:
            forget_verdicts(library)
            if options.what == "copies":
                result = copies(library, folder, options.shapes, options.seed)
            elif options.what == "edits":
                result = edits(library, folder, options.seed)
            elif options.what == "boxes":
                result = boxes(library, int(folder.name))
            else:
                if not options.library:
                    library.add(folder)
                result = parts(library, folder)
    print(json.dumps(result, indent=2))


if __name__ == "__main__":
    main()
