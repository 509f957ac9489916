"""A few numbers that copies of a shape share, however they were placed, scaled or tessellated.

They are surface integrals, not samples, so two exports of one mesh agree to rounding, and the
nearest measures in a library point to the likeliest copies.
"""

from collections.abc import Iterator

import numpy as np

from shapeseek.geometry.shapes import Mesh, Shape

MEASURE_COUNT = 10

# Radon's seven-point rule, exact on a triangle for polynomials up to degree 5.
_ROOT = 15**0.5
_NODES = np.array(
    [np.full(3, 1 / 3)]
    + [
        np.roll([1 - 2 * near, near, near], turn)
        for near in ((6 - _ROOT) / 21, (6 + _ROOT) / 21)
        for turn in range(3)
    ]
)
_SHARES = np.array([9 / 40] + [(155 - _ROOT) / 1200] * 3 + [(155 + _ROOT) / 1200] * 3)
_STEP = 20_000
# Below this share of the size, a spread is rounding noise on a flat or straight shape.
_FLAT = 1e-3


def measure(shape: Shape) -> np.ndarray:
    """(MEASURE_COUNT,) float64. The first is the log of the size; the rest ignore scale and hand.

    They are scaled alike: a change of 0.01 in any of them is a change of about 1% in a length.
    """
    origin = shape.vertices[shape.faces[0, 0]] if isinstance(shape, Mesh) else shape.points[0]
    total, first, second = 0.0, np.zeros(3), np.zeros((3, 3))
    for points, weights in _nodes(shape, origin):
        total += weights.sum()
        first += points @ weights
        second += (points * weights) @ points.T
    mean = first / (total or 1)
    variances, axes = np.linalg.eigh(second / (total or 1) - np.outer(mean, mean))
    size = np.sqrt(variances.clip(0).sum())
    if size == 0:
        return np.zeros(MEASURE_COUNT)
    shares = variances.clip(0) / size**2

    # Stretched towards a ball, so that a thin shape's thin side counts too.
    rounding = (axes * (shares + _FLAT) ** -0.25 / size).T
    rounded = (shares / np.sqrt(shares + _FLAT)).sum()
    fourth, skew, round_fourth, cubes = 0.0, np.zeros(3), 0.0, np.zeros((3, 9))
    for points, weights in _nodes(shape, origin + mean):
        weights = weights / total
        squares = np.einsum("xp,xp->p", points, points) / size**2
        fourth += squares**2 @ weights
        skew += points @ (squares * weights) / size
        points = rounding @ points / np.sqrt(rounded)
        round_fourth += np.einsum("xp,xp->p", points, points) ** 2 @ weights
        cubes += (points * weights) @ (points[:, None] * points).reshape(9, -1).T
    area = total / size**2 if isinstance(shape, Mesh) else 1.0
    return np.array(
        [
            np.log(size),
            *np.log(shares[:2] + _FLAT**2) / 2,
            np.log(area) / 3,
            np.log(fourth) / 2,
            np.log(round_fourth) / 2,
            np.arcsinh(np.linalg.norm(skew)) / 2,
            *np.arcsinh(np.linalg.svd(cubes, compute_uv=False)) / 2,
        ]
    )


def _nodes(shape: Shape, origin: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Points (3, P) about `origin` and their weights (P,), a bounded number at a time."""
    if not isinstance(shape, Mesh):
        for start in range(0, len(shape.points), _STEP):
            points = shape.points[start : start + _STEP] - origin
            yield points.T, np.ones(len(points))
        return
    for start in range(0, len(shape.faces), _STEP):
        part = slice(start, start + _STEP)
        corners = (shape.vertices[shape.faces[part].T] - origin).transpose(2, 0, 1)  # (x, 3, F)
        yield (_NODES @ corners).reshape(3, -1), np.outer(_SHARES, shape.face_areas[part]).ravel()
