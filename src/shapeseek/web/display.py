"""Any shape as the one simple geometry that the viewer draws."""

from typing import Any

import numpy as np

from shapeseek.geometry import Axis, Mesh, Shape
from shapeseek.geometry.pose import corners
from shapeseek.geometry.simplify import StandIn, coarse_faces

MAX_FACES = 500_000
MAX_POINTS = 200_000
_LAMP = np.array([0.2, -0.5, 0.84])


def bounding_sphere(*shapes: Shape) -> tuple[np.ndarray, float]:
    """The centre (3,) and radius of a sphere that holds all the shapes."""
    clouds = [corners(shape) for shape in shapes]
    low = np.min([points.min(0) for points in clouds], axis=0)
    high = np.max([points.max(0) for points in clouds], axis=0)
    centre = (low + high) / 2
    radius = max(np.linalg.norm(points - centre, axis=1).max() for points in clouds)
    return centre, float(radius) or 1.0


def geometry(
    shape: Shape, sphere: tuple[np.ndarray, float], up: Axis, colours: np.ndarray | None = None
) -> dict[str, Any]:
    """The fields of `schemas.Geometry`. `colours` is (N, 3) uint8, a row per vertex or point."""
    faces = None
    if isinstance(shape, Mesh):
        points = shape.vertices
        simplified = len(shape.faces) > MAX_FACES or isinstance(shape, StandIn)
        kept, faces = np.unique(coarse_faces(shape, MAX_FACES).ravel(), return_inverse=True)
    else:
        points, simplified = shape.points, len(shape.points) > MAX_POINTS
        kept = np.arange(len(points))
        if simplified:  # at random: every nth point of a scan would show as stripes
            kept = np.random.default_rng(0).choice(len(points), MAX_POINTS, replace=False)
    centre, radius = sphere
    # Moved while still float64, or a survey far from the origin would lose its detail.
    positions = (points[kept] - centre) / radius
    return {
        "positions": positions.astype("<f4").tobytes(),
        "shades": _shades(positions).tobytes() if faces is None else None,
        "faces": None if faces is None else faces.astype("<u4").tobytes(),
        "colours": None if colours is None else colours[kept].tobytes(),
        "simplified": simplified,
        "up": up,
        "centre": centre.tolist(),
        "radius": radius,
    }


def _shades(points: np.ndarray) -> np.ndarray:
    """(N,) uint8: how brightly the surface through each of (N, 3) points is lit."""
    from shapeseek.geometry.clouds import local_axes, nearest_neighbours  # SciPy is slow to import

    # A k-d tree is quadratic in a heap of equal points, as scanners write for missed rays.
    points, row_of = np.unique(points, axis=0, return_inverse=True)
    normals = local_axes(points, nearest_neighbours(points, 10)[0])[:, :, 0]
    return (90 + 165 * np.abs(normals @ _LAMP)).astype(np.uint8)[row_of.ravel()]
