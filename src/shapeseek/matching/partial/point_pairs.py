"""Histograms of point pair features (Wahl et al., 2003), which tell the shapes worth a fit.

A part of a surface has no pairs that the whole lacks. Lengths are shares of the whole's diameter,
so a scan is counted once for each size that it may have beside the whole.
"""

import numpy as np

from shapeseek.geometry.surfels import COUNT, Surfels

# The scan's diameter over the whole's.
RATIOS = np.geomspace(0.35, 1.06, 9)
_SHAPE = (7, 5, 5, 4)  # length, each normal against the line (the lesser first), one another
_IS_USED = np.broadcast_to(np.tri(5, dtype=bool).T[:, :, None], _SHAPE).ravel()
SIZE = 2 * int(_IS_USED.sum())
_PAIRS = np.random.default_rng(0).integers(0, COUNT, (2, 12_000))
_POWER = 0.25  # of the whole's shares. At a half, likeness would be Bhattacharyya's, and symmetric
_STEP = 0.8 / 255


def pair_histograms(whole: Surfels) -> np.ndarray:
    """(SIZE,) uint8: of all pairs, and of pairs by their chance to be seen from one place."""
    lengths, angles, cosines = _features(whole)
    bins, both = _bins(lengths, angles), []
    for weights in (None, np.arccos(-cosines.clip(-1, 1))):
        counts = np.bincount(bins, weights, _IS_USED.size).reshape(_SHAPE).astype(float)
        for axis, side in enumerate(_SHAPE):  # a scan's noise moves pairs into the next bin
            blur = np.eye(side) + 0.04 * (np.eye(side, k=1) + np.eye(side, k=-1))
            counts = np.moveaxis(np.moveaxis(counts, axis, -1) @ blur, -1, axis)
        both.append((counts.ravel()[_IS_USED] / (counts.sum() or 1)) ** _POWER)
    return np.rint(np.concatenate(both) / _STEP).clip(0, 255).astype(np.uint8)


def likeness(scan: Surfels, histograms: np.ndarray) -> np.ndarray:
    """(N, len(RATIOS)) up to 1: how well each of (N, SIZE) wholes accounts for the scan's pairs."""
    lengths, angles, _ = _features(scan)
    counts = [np.bincount(_bins(lengths * r, angles), minlength=_IS_USED.size) for r in RATIOS]
    own = ((np.array(counts)[:, _IS_USED] / len(lengths)) ** (1 - _POWER) * _STEP).astype("f4")
    blocks = np.array_split(histograms, len(histograms) // 2048 + 1)
    products = [block.reshape(-1, SIZE // 2).astype("f4") @ own.T for block in blocks]
    return np.concatenate(products).reshape(-1, 2, len(RATIOS)).max(1)


def _features(surfels: Surfels) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Of P pairs: lengths (P,), the bins of their angles (P,), and their normals' cosines (P,)."""
    pairs = _PAIRS % len(surfels.points)
    (p, q), (m, n) = surfels.points[pairs], surfels.normals[pairs]
    lengths = np.linalg.norm(q - p, axis=1)
    slopes = np.abs([np.vecdot(q - p, m), np.vecdot(q - p, n)]) / lengths.clip(1e-9)
    cosines = np.vecdot(m, n)
    angles = np.arcsin(np.clip([slopes.min(0), slopes.max(0), np.abs(cosines)], 0, 1)) * 2 / np.pi
    steps = np.rint(angles * (np.array(_SHAPE[1:])[:, None] - 1)).astype(int)
    return lengths, np.ravel_multi_index(tuple(steps), _SHAPE[1:]), cosines


def _bins(lengths: np.ndarray, angles: np.ndarray) -> np.ndarray:
    steps = (lengths**0.8 * _SHAPE[0]).astype(int).clip(max=_SHAPE[0] - 1)
    return steps * (_IS_USED.size // _SHAPE[0]) + angles
