"""A surface as small oriented discs: enough to lay a scan on it when its file is out of reach."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from shapeseek.geometry.sampling import sample_oriented, sample_points
from shapeseek.geometry.shapes import Mesh, PointCloud, Shape

COUNT = 1536
_DRAWN = 3 * COUNT  # random points, of which the most even are kept
# Two sides of a thin wall count as this share of the diameter apart, so that each gets its discs.
_NORMAL_WEIGHT = 0.015
_NEIGHBOURS = 16


@dataclass(frozen=True, eq=False)
class Surfels:
    """Any first few of them are spread evenly too. Lengths are shares of the diameter."""

    codes: np.ndarray  # (N, 6) int8: places in their box, and normals
    sides: np.ndarray  # (3,): half of that box
    matrix: np.ndarray  # (4, 4) from here to the shape's own coordinates
    area: float
    noise: float  # how far a cloud's points scatter about its surface

    @cached_property
    def points(self) -> np.ndarray:
        """(N, 3) float32"""
        return (self.codes[:, :3] * (self.sides / 127)).astype(np.float32)

    @cached_property
    def normals(self) -> np.ndarray:
        """(N, 3) float32. Those of a consistently wound mesh point outwards."""
        normals = self.codes[:, 3:].astype(np.float32)
        return normals / np.linalg.norm(normals, axis=1, keepdims=True).clip(1)

    @property
    def placed(self) -> np.ndarray:
        """(N, 3): the points in the shape's own coordinates."""
        return self.points @ self.matrix[:3, :3].T + self.matrix[:3, 3]

    @property
    def diameter(self) -> float:
        """In the shape's own units."""
        return float(np.linalg.norm(self.matrix[:3, 0]))

    @property
    def spacing(self) -> float:
        return (self.area / len(self.codes)) ** 0.5


def squared_distances(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """(N, M) between points (N, 3) and (M, 3). Surfels are too few for a tree to pay."""
    return np.vecdot(first, first)[:, None] + np.vecdot(second, second) - 2 * first @ second.T


def surfels_of(shape: Shape) -> Surfels | None:
    """None for what has no surface to speak of, such as a line or a handful of points."""
    if isinstance(shape, Mesh):
        if not shape.area:
            return None
        points, normals = sample_oriented(shape, _DRAWN)
        normals *= np.sign(np.vecdot(points - points.mean(0), normals).sum()) or 1
        return evenly(points, normals, area=shape.area)
    points, normals, noise = _oriented(shape)
    return evenly(points, normals, noise=noise) if len(points) >= 4 * _NEIGHBOURS else None


def evenly(
    points: np.ndarray, normals: np.ndarray, area: float | None = None, noise: float = 0
) -> Surfels:
    """The most even of a few thousand points (N, 3). Without an `area`, they are a cloud's."""
    from shapeseek.geometry.farthest import farthest_points  # Numba is slow to import

    centre = points.mean(0)
    axes = np.linalg.eigh(np.cov((points - centre).T))[1]
    axes[:, 0] *= np.sign(np.linalg.det(axes))
    points, normals = (points - centre) @ axes, normals @ axes
    span = np.linalg.norm(np.ptp(points, axis=0))
    apart = np.c_[points / span, normals * _NORMAL_WEIGHT * bool(area)]
    order, gaps = farthest_points(np.ascontiguousarray(apart.T, np.float32), COUNT)
    points, normals = points[order], normals[order]

    diameter = float(np.linalg.norm(points[:96, None] - points[:96], axis=2).max())
    low, high = points.min(0), points.max(0)
    middle, sides = (low + high) / 2, ((high - low) / 2).clip(1e-6 * diameter)
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = axes * diameter, centre + axes @ middle
    # Farthest points each hold about 1.5 squared gaps, until they near the cloud's own spacing.
    few = len(order) // 4
    area = area or 1.5 * few * float(gaps[few] * span) ** 2
    codes = np.rint(np.c_[(points - middle) / sides, normals] * 127).astype(np.int8)
    return Surfels(codes, sides / diameter, matrix, area / diameter**2, noise / diameter)


def _oriented(cloud: PointCloud) -> tuple[np.ndarray, np.ndarray, float]:
    """Points (N, 3) that are no strays, their normals (N, 3), and their noise."""
    from shapeseek.geometry.clouds import local_axes, nearest_neighbours  # SciPy is slow to import

    points = sample_points(cloud, min(len(cloud.points), _DRAWN))
    points = points[np.sort(np.unique(points, axis=0, return_index=True)[1])]
    if len(points) < _NEIGHBOURS:
        return points, np.zeros_like(points), 0.0
    near, distances = nearest_neighbours(points, _NEIGHBOURS)
    normals = local_axes(points, near)[:, :, 0]
    heights = np.vecdot(points[near] - points[near].mean(1, keepdims=True), normals[:, None])
    kept = distances[:, 6] <= 2.8 * np.median(distances[:, 6])
    # Edges and curves are no noise, so the flatter patches are asked.
    return points[kept], normals[kept], 1.3 * float(np.quantile(heights.std(1), 0.25))
