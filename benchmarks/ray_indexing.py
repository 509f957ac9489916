"""Index a folder on this machine and on a Ray cluster, and compare the two libraries.

usage: ray_indexing.py FOLDER ADDRESS

The cluster must be running already. Both times include starting up.
"""

import json
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np

from shapeseek import Library
from shapeseek.library import Progress


def compare(
    folder: str, address: str, progress: Callable[[Progress], object] | None = None
) -> dict[str, object]:
    with (
        tempfile.TemporaryDirectory() as scratch,
        Library(Path(scratch, "local")) as local,
        Library(Path(scratch, "cluster")) as cluster,
    ):
        here, there = local.add(folder), cluster.add(folder, ray=address, progress=progress)
        assert (here.added, here.failures) == (there.added, there.failures)
        pairs = [[side.read_query(e.path) for side in (local, cluster)] for e in local.entries()]
        return {
            "files": here.added,
            "shapes": [side.info().shapes for side in (local, cluster)],
            "local_seconds": round(here.seconds, 1),
            "ray_seconds": round(there.seconds, 1),
            "largest_vector_difference": max(
                float(np.abs(a.encoding.vector - b.encoding.vector).max()) for a, b in pairs
            ),
            "other_thumbnails_or_sizes": sum(
                (a.thumbnails, a.size) != (b.thumbnails, b.size) for a, b in pairs
            ),
        }


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    print(json.dumps(compare(*sys.argv[1:]), indent=1))
