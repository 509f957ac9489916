"""Find, by laying one on the other, the shapes that a scan shows, or the scans of a shape."""

from collections.abc import Mapping

import numpy as np

from shapeseek.encoders import Details, Encoding, Kind
from shapeseek.ranking.gallery import Gallery

_FARTHEST_SIGNATURE = 0.25
_FEWEST_POINTS = 100  # fewer fit almost anything


def signature_gaps(query: Encoding, gallery: Gallery, rows: np.ndarray) -> np.ndarray:
    """(L,) between the query's signature and those of the (L,) rows."""
    assert gallery.signatures is not None
    return np.linalg.norm(gallery.signatures[rows] - query.signature, axis=1)


def worth_fitting(query: Encoding, gallery: Gallery, rows: np.ndarray, most: int) -> list[int]:
    """Those of the rows whose signatures are nearest to the query's."""
    gaps = signature_gaps(query, gallery, rows)
    nearest = np.argsort(gaps, kind="stable")[:most]
    return rows[nearest[gaps[nearest] < _FARTHEST_SIGNATURE]].tolist()


def same_surface(
    query: Encoding, gallery: Gallery, details: Mapping[int, Details]
) -> dict[int, float]:
    """Those of the detailed rows that fit the query, each with a cost: the lower the surer."""
    own, others = _sample(query.details), {row: _sample(one) for row, one in details.items()}
    if own is None or not others:
        return {}

    from shapeseek.matching.scans import SAME_SURFACE, ScanTarget  # SciPy is slow to import

    scan = ScanTarget(own) if query.kind is Kind.CLOUD else None
    gaps, found = signature_gaps(query, gallery, np.array(list(others))), {}
    for (row, other), gap in zip(others.items(), gaps.tolist(), strict=True):
        if other is not None:
            residual = scan.residual(other) if scan else ScanTarget(other).residual(own)
            if residual < SAME_SURFACE:
                found[row] = residual + gap
    return found


def _sample(details: Details | None) -> np.ndarray | None:
    sample = details.sample if details else None
    return sample if sample is not None and len(sample) >= _FEWEST_POINTS else None
