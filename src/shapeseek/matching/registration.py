"""Iterative closest points, for whatever can name the closest points: a mesh, or a scan."""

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
    """How some points lie against the closest points of a target."""

    normals: np.ndarray  # (..., P, 3) of the target
    heights: np.ndarray  # (..., P) over its tangent planes; NaN for a point without a partner
    distances: np.ndarray  # (..., P): the farther a point, the less it counts


class Registration(NamedTuple):
    matrix: np.ndarray  # (..., 4, 4) that lays the points on the target
    cost: np.ndarray  # (...,) their mean distance from it


def transform_points(points: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """(..., P, 3) from points (P, 3) and matrices (..., 4, 4)."""
    return points @ matrix[..., :3, :3].mT + matrix[..., None, :3, 3]


def icp(
    points: np.ndarray,
    initial: np.ndarray,
    correspond: Callable[[np.ndarray, np.ndarray], Correspondences],
    steps: int,
    scale: bool = False,
) -> Registration:
    """Point-to-plane ICP of (P, 3) points, from each of the `initial` (..., 4, 4) at once.

    `correspond` gets the placed points and the matrices that placed them. The loss is Cauchy's,
    and narrows with each step. So what two shapes share ends up exactly aligned, and a difference
    shows at its full size in its own place.
    """
    matrix, width = initial, np.array(np.inf)
    placed = transform_points(points, matrix)
    found = correspond(placed, matrix)
    for _ in range(steps):
        if (found.distances < _NOISE).all():  # noise alone would slide a flat sheet away
            break
        median, usual = _quantiles(np.abs(found.heights), 0.5, 0.9)
        width = np.maximum(np.minimum(usual, width / 3), median).clip(RESOLUTION)
        weights = ~np.isnan(found.heights) / (width**2 + found.distances**2 + _NOISE**2)
        stretch = np.vecdot(placed, found.normals)[..., None] * scale
        jacobian = np.concatenate([np.cross(placed, found.normals), found.normals, stretch], -1)
        weighted = (jacobian * weights[..., None]).mT
        pull = weighted @ np.nan_to_num(found.heights)[..., None]
        step = np.linalg.solve(weighted @ jacobian + _DAMPING, -pull)[..., 0]
        matrix = _motion(step) @ matrix
        placed = transform_points(points, matrix)
        found = correspond(placed, matrix)
        if (np.abs(step) < np.maximum(RESOLUTION, usual / 500)).all():
            break
    return Registration(matrix, found.distances.mean(-1))


def _quantiles(values: np.ndarray, *shares: float) -> list[np.ndarray]:
    """(..., 1) each, of the (..., P) values that are not NaN. NumPy's own is far slower."""
    ordered, last = np.nan_to_num(np.sort(values)), (values >= 0).sum(-1, keepdims=True) - 1
    return [np.take_along_axis(ordered, (share * last).astype(int), -1) for share in shares]


def _motion(step: np.ndarray) -> np.ndarray:
    """(..., 4, 4) from (..., 7): a small rotation vector, a shift, and the log of a scale."""
    left, _, right = np.linalg.svd(np.eye(3) + np.cross(np.eye(3), step[..., None, :3]))
    matrix = np.zeros((*step.shape[:-1], 4, 4))
    matrix[..., :3, :3] = left @ right * np.exp(step[..., 6, None, None])
    matrix[..., :3, 3], matrix[..., 3, 3] = step[..., 3:6], 1
    return matrix
