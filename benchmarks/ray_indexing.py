"""Index a folder on this machine and on a Ray cluster, and compare the times and the vectors.

usage: ray_indexing.py FOLDER ADDRESS

The cluster must be running already. Both times include starting up.
"""

import json
import sys
import tempfile
from pathlib import Path

import numpy as np

from shapeseek import Library


def main(folder: str, address: str) -> dict[str, float]:
    with (
        tempfile.TemporaryDirectory() as scratch,
        Library(Path(scratch, "local")) as local,
        Library(Path(scratch, "cluster")) as cluster,
    ):
        here, there = local.add(folder), cluster.add(folder, ray=address)
        assert (here.added, here.failures) == (there.added, there.failures)
        vectors = [
            np.array([library.read_query(e.path).encoding.vector for e in local.entries()])
            for library in (local, cluster)
        ]
    return {
        "shapes": here.added,
        "local_seconds": round(here.seconds, 1),
        "ray_seconds": round(there.seconds, 1),
        "largest_vector_difference": float(np.abs(vectors[0] - vectors[1]).max()),
    }


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    print(json.dumps(main(*sys.argv[1:])))
