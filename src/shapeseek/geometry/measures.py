"""A few numbers that copies of a shape share, however they were placed, scaled or tessellated.

They are surface integrals, not samples, so two exports of one mesh agree to rounding, and the
nearest measures in a library point to the likeliest copies.
"""

from itertools import combinations_with_replacement, product

import numpy as np

from shapeseek.geometry.pose import moments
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
_RULE = np.c_[_NODES, _SHARES]
_POINTS_PER_STEP = 200_000
# For each of the 27 products of three coordinates, its place among the 10 that differ.
_DISTINCT: list[tuple[int, ...]] = list(combinations_with_replacement(range(3), 3))
_CUBES = [_DISTINCT.index(tuple(sorted(axes))) for axes in product(range(3), repeat=3)]
# Below this share of the size, a spread is rounding noise on a flat or straight shape.
_FLAT = 1e-3


def measure(shape: Shape) -> np.ndarray:
    """(MEASURE_COUNT,) float64. The first is the log of the size; the rest ignore scale and hand.

    They are scaled alike: a change of 0.01 in any of them is a change of about 1% in a length.
    """
    mean, covariance = moments(shape)
    variances, axes = np.linalg.eigh(covariance)
    size = np.sqrt(variances.clip(0).sum())
    if size == 0 or (isinstance(shape, Mesh) and not shape.area):
        return np.zeros(MEASURE_COUNT)
    shares = variances.clip(0) / size**2

    # Stretched towards a ball, so that a thin shape's thin side counts too.
    stretch = (shares + _FLAT) ** -0.25 / np.sqrt((shares / np.sqrt(shares + _FLAT)).sum())
    sums = _high_moments(shape, mean, axes / size, stretch)
    fourth, round_fourth, skew, cubes = sums[0], sums[1], sums[2:5], sums[5:][_CUBES]
    area = shape.area / size**2 if isinstance(shape, Mesh) else 1.0
    return np.array(
        [
            np.log(size),
            *np.log(shares[:2] + _FLAT**2) / 2,
            np.log(area) / 3,
            np.log(fourth) / 2,
            np.log(round_fourth) / 2,
            np.arcsinh(np.linalg.norm(skew)) / 2,
            *np.arcsinh(np.linalg.svd(cubes.reshape(3, 9), compute_uv=False)) / 2,
        ]
    )


def _high_moments(
    shape: Shape, mean: np.ndarray, axes: np.ndarray, stretch: np.ndarray
) -> np.ndarray:
    """(15,) means, along the columns of `axes` (3, 3). A point counts as a face of no size."""
    from shapeseek.geometry.integrals import arrays, high_moments  # Numba is slow to import

    if isinstance(shape, Mesh):
        local = arrays((shape.vertices - mean) @ axes, shape.faces)
        return high_moments(*local, shape.face_areas / shape.area, _RULE, stretch)
    sums = np.zeros(15)
    for start in range(0, len(shape.points), _POINTS_PER_STEP):
        points = (shape.points[start : start + _POINTS_PER_STEP] - mean) @ axes
        faces = np.arange(len(points)).repeat(3).reshape(-1, 3)
        sums += high_moments(*arrays(points, faces), np.ones(len(points)), _RULE, stretch)
    return sums / len(shape.points)
