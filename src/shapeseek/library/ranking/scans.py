"""Find, by laying one on the other, the shapes that a scan shows, or the scans of a shape."""

import numpy as np

from shapeseek.encoders import Encoding
from shapeseek.library.ranking.gallery import Gallery

# How many are tried. Each new cloud takes about 30 ms to make ready, each fit about 2 ms.
_FOR_A_CLOUD, _FOR_A_MESH = 12, 3
_FARTHEST_SIGNATURE = 0.25
_FEWEST_POINTS = 100  # fewer fit almost anything


def same_surface(query: Encoding, gallery: Gallery, candidates: np.ndarray) -> dict[int, float]:
    """Those of the candidate rows that fit the query, each with its misfit: the lower the surer."""
    if query.signature is None or gallery.signatures is None or not len(candidates):
        return {}
    gaps = np.linalg.norm(gallery.signatures[candidates] - query.signature, axis=1)
    nearest = np.argsort(gaps, kind="stable")[
        : _FOR_A_CLOUD if query.kind == "cloud" else _FOR_A_MESH
    ]
    nearest = nearest[gaps[nearest] < _FARTHEST_SIGNATURE]
    own = query.details["outline"]
    if not len(nearest) or len(own) < _FEWEST_POINTS:
        return {}

    from shapeseek.matching.scans import SAME_SURFACE, ScanTarget  # Numba is slow to import

    scan = ScanTarget(own) if query.kind == "cloud" else None
    rows = candidates[nearest].tolist()
    found = {}
    for row, gap, details in zip(rows, gaps[nearest], gallery.details(rows), strict=True):
        other = details["outline"]
        if len(other) >= _FEWEST_POINTS:
            misfit = scan.residual(other) if scan else ScanTarget(other).residual(own)
            if misfit < SAME_SURFACE:
                found[row] = misfit + float(gap)
    return found
