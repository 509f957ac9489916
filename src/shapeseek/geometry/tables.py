"""The things that stand on a scan's table or floor."""

from typing import NamedTuple

import numpy as np

from shapeseek.geometry.bodies import linked
from shapeseek.geometry.sampling import sample_points
from shapeseek.geometry.shapes import Mesh, PointCloud, Shape
from shapeseek.geometry.surfels import Surfels

MOST_OBJECTS = 4
_LEAST_TABLE = 0.15  # of the surface
_MOST_BENEATH = 0.15  # of what is off the plane; more, and it is no support
_WIDER = 1.4  # a table is so many times as wide as what stands on it
_LEAST_OBJECT = 0.12  # of the points of the largest
_FEWEST_POINTS = 100
_POINTS = 200_000


class _Plane(NamedTuple):
    """In the coordinates of the surfels."""

    centre: np.ndarray  # (3,)
    axes: np.ndarray  # (3, 3) rows; the last points up
    thickness: float  # how far its own points stray from it


def objects_on_table(shape: Shape, surfels: Surfels, most: int = 12_000) -> list[PointCloud]:
    """The central one first. There are none unless a plane bears things much smaller than itself.

    They have at `most` so many points in all. A plate with a boss passes for a table too. Only a
    fit of the whole can tell them apart.
    """
    plane = _support(surfels)
    if plane is None:
        return []
    count = max(_POINTS, most)
    count = count if isinstance(shape, Mesh) else min(count, len(shape.points))
    points = sample_points(shape, count)
    back = np.linalg.inv(surfels.matrix)
    local = (points @ back[:3, :3].T + back[:3, 3] - plane.centre) @ plane.axes.T
    around = (surfels.points - plane.centre) @ plane.axes[:2].T
    middle = np.quantile(around, [0.02, 0.98], axis=0).mean(0)
    table = local[np.abs(local[:, 2]) <= plane.thickness]
    above = np.flatnonzero(local[:, 2] > plane.thickness)[:most]
    if min(len(above), len(table)) < _FEWEST_POINTS:
        return []
    groups = [above[rows] for rows in _clusters(local[above])]

    def off_centre(rows: np.ndarray) -> float:
        return float(np.linalg.norm(local[rows, :2].mean(0) - middle) / len(rows) ** 0.25)

    groups = [rows for rows in groups if _WIDER * _width(local[rows]) < _width(table)]
    return [PointCloud(points[rows]) for rows in sorted(groups, key=off_centre)[:MOST_OBJECTS]]


def _support(surfels: Surfels) -> _Plane | None:
    """The widest large plane that has nearly all else on one side, by RANSAC."""
    points, normals = surfels.points.astype(float), surfels.normals
    reach = 0.004 + 3 * surfels.noise
    seeds = slice(32, 160)
    heights = normals[seeds] @ points.T - np.vecdot(normals[seeds], points[seeds])[:, None]
    members = (np.abs(heights) < 2 * reach) & (np.abs(normals[seeds] @ normals.T) > 0.9)
    best, widest = None, 0.0
    for _ in range(3):
        on = members[members.sum(1).argmax()].copy()
        if on.mean() < _LEAST_TABLE / 2:
            break
        for _ in range(4):
            centre = points[on].mean(0)
            axes = np.linalg.eigh(np.cov((points[on] - centre).T))[1].T[::-1]
            above = (points - centre) @ axes[2]
            thickness = float(np.clip(5 * np.median(np.abs(above[on])), 0.002, 1.5 * reach))
            on = (np.abs(above) < thickness) & (on | (np.abs(normals @ axes[2]) > 0.9))
        members &= ~on
        over, under = (above > 2 * thickness).sum(), (above < -2 * thickness).sum()
        width = _width((points[on] - centre) @ axes.T)
        is_support = min(over, under) <= _MOST_BENEATH * (over + under) + 0.005 * len(points)
        if on.mean() >= _LEAST_TABLE and is_support and width > widest:
            up = 1 if (above > thickness).sum() >= (above < -thickness).sum() else -1
            best, widest = _Plane(centre, axes * [[1], [1], [up]], thickness), width
    return best


def _width(points: np.ndarray) -> float:
    """Of (N, 3) points seen from above, whichever way they are widest."""
    angles = np.arange(8) * np.pi / 8
    return float(np.ptp(points[:, :2] @ [np.cos(angles), np.sin(angles)], axis=0).max())


def _clusters(points: np.ndarray) -> list[np.ndarray]:
    """The rows of each large group of (N, 3) points that hang together."""
    from shapeseek.geometry.clouds import nearest_neighbours  # SciPy is slow to import

    near, distances = nearest_neighbours(points, 12)
    usual = np.median(distances[:, -1])
    # Depth cameras leave a thin veil between an outline and what lies behind it.
    is_solid = distances[:, -1] < 1.7 * usual
    rows, columns = np.nonzero(is_solid[:, None] & is_solid[near])
    labels = linked(len(points), rows, near[rows, columns])
    joined = near[np.arange(len(near)), is_solid[near].argmax(1)]  # itself, or a solid neighbour
    is_beside = np.linalg.norm(points[joined] - points, axis=1) < 2 * usual
    labels = np.where(is_beside, labels[joined], labels)
    sizes = np.bincount(labels)
    large = np.flatnonzero(sizes >= max(_LEAST_OBJECT * sizes.max(), _FEWEST_POINTS))
    return [np.flatnonzero(labels == label) for label in large]
