"""How often a cap screw's first match that is no copy is the nearest length of its thread.

    python benchmarks/screws.py PARTS SCRATCH

A few lengths of each ISO 4762 thread are generated, each in its own pose and facets, and indexed
beside the real parts in PARTS.
"""

import argparse
import json
from pathlib import Path

import manifold3d
import numpy as np
from pieces import moved

from shapeseek import Library, Mesh
from shapeseek.demo.files import write_stl

# By thread: the head's diameter, and the socket's width across its flats.
HEADS = {3: (5.5, 2.5), 4: (7, 3), 5: (8.5, 4), 10: (16, 8), 18: (27, 14), 20: (30, 17)}
HEADS |= {1.6: (3, 1.5), 2: (3.8, 1.5), 22: (33, 17), 27: (40, 19), 30: (45, 22), 36: (54, 27)}
LENGTHS = np.r_[3, 4, 5, 6, 8, 10, 12, 16, 20:70:5, 70:160:10, 160:301:20]


def screw(thread: float, length: float, facets: int) -> Mesh:
    (head, socket), cylinder = HEADS[thread], manifold3d.Manifold.cylinder
    shank = cylinder(length, thread / 2, -1, facets).translate((0, 0, -length))
    hollow = cylinder(thread, socket / 3**0.5, -1, 6).translate((0, 0, thread / 2))
    mesh = (cylinder(thread, head / 2, -1, facets) + shank - hollow).to_mesh()
    return Mesh(np.array(mesh.vert_properties, float), np.array(mesh.tri_verts, int))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", type=Path)
    parser.add_argument("scratch", type=lambda text: Path(text).resolve())
    options, rng, made = parser.parse_args(), np.random.default_rng(0), {}
    (folder := options.scratch / "screws").mkdir(parents=True, exist_ok=True)
    for thread in HEADS:
        usual = LENGTHS[(1.5 * thread <= LENGTHS) & (12 * thread >= LENGTHS)]
        for length in rng.choice(usual, 5, replace=False).tolist():
            made[path := folder / f"{len(made)}.stl"] = thread, length
            write_stl(path, moved(screw(thread, length, rng.choice([32, 48, 64])), rng, 1))
    right = 0
    with Library(options.scratch / "library") as library:
        library.add(folder, options.parts)
        for path, (thread, length) in made.items():
            gaps = {p: abs(n - length) for p, (d, n) in made.items() if d == thread and p != path}
            first = library.search(path, k=2)[1]
            right += gaps.get(first.path) == min(gaps.values())
        print(json.dumps({"files": len(library), "screws": len(made), "right": right}))


if __name__ == "__main__":
    main()
