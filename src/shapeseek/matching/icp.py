"""Iterative closest points on exact faces, to the last digits that the files have."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

# Shapes are about 1 across here. Nothing is measured more finely than this.
RESOLUTION = 1e-7
# No point counts for more than one this far off, or noise would outweigh a disc's one hole.
_NOISE = 5e-6
# Holds still whatever the surfaces leave free, such as the turn of a wheel.
_DAMPING = 400 * np.eye(7)


class Correspondences(NamedTuple):
    """How P points lie against the closest points of a target."""

    normals: np.ndarray  # (P, 3) of the target
    heights: np.ndarray  # (P,) over its tangent planes; NaN for a point without a partner
    distances: np.ndarray  # (P,): the farther a point, the less it counts


def transform_points(points: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """(P, 3) from points (P, 3) and a matrix (4, 4)."""
    return points @ matrix[:3, :3].T + matrix[:3, 3]


def icp(
    points: np.ndarray,
    matrix: np.ndarray,
    correspond: Callable[[np.ndarray, np.ndarray], Correspondences],
    steps: int,
    scale: bool = False,
) -> np.ndarray:
    """The (4, 4) matrix that point-to-plane ICP of (P, 3) points makes of a rough one.

    `correspond` gets the placed points and the matrix that placed them. The loss is Cauchy's,
    and narrows with each step. So what two shapes share ends up exactly aligned, and a difference
    shows at its full size in its own place.
    """
    width = np.inf
    for _ in range(steps):
        placed = transform_points(points, matrix)
        normals, heights, distances = correspond(placed, matrix)
        is_paired = ~np.isnan(heights)
        if (distances < _NOISE).all() or not is_paired.any():  # noise would slide a flat sheet away
            break
        ordered = np.sort(np.abs(heights[is_paired]))
        median, usual = ordered[(np.array([0.5, 0.9]) * (len(ordered) - 1)).astype(int)]
        width = max(min(usual, width / 3), median, RESOLUTION)
        weights = is_paired / (width**2 + distances**2 + _NOISE**2)
        jacobian = np.c_[np.cross(placed, normals), normals, np.vecdot(placed, normals) * scale]
        weighted = jacobian.T * weights
        pull = weighted @ np.where(is_paired, heights, 0)
        step = np.linalg.solve(weighted @ jacobian + _DAMPING, -pull)
        matrix = _motion(step) @ matrix
        if (np.abs(step) < max(RESOLUTION, usual / 500)).all():
            break
    return matrix


def _motion(step: np.ndarray) -> np.ndarray:
    """(4, 4) from (7,): a small rotation vector, a shift, and the log of a scale."""
    x, y, z = step[:3]
    left, _, right = np.linalg.svd([(1, -z, y), (z, 1, -x), (-y, x, 1)])
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = left @ right * np.exp(step[6]), step[3:6]
    return matrix
