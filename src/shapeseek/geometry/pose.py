"""A shape's own frame: the same however the file placed, turned or scaled it."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from shapeseek.geometry.shapes import Mesh, PointCloud, Shape

# Principal axes whose spreads differ by less than this share are set by noise.
_TIE = 0.02


@dataclass(frozen=True, eq=False)
class Frame:
    """Where a shape's surface is centred and how it spreads, in the file's coordinates."""

    centre: np.ndarray  # (3,)
    axes: np.ndarray  # (3, 3) unit rows, right-handed, widest spread first
    spread: np.ndarray  # (3,) standard deviations, descending
    radius: float  # from the centre to the farthest point

    def local(self, points: np.ndarray) -> np.ndarray:
        """(N, 3) points along the frame's axes, scaled so that the shape fills the unit ball."""
        return (points - self.centre) @ (self.axes.T / self.radius)


def corners(shape: Shape) -> np.ndarray:
    """(N, 3): the points that bound a shape."""
    return shape.used_vertices if isinstance(shape, Mesh) else shape.points


@lru_cache(maxsize=1)  # several steps ask about one shape in a row
def principal_frame(shape: Shape) -> Frame:
    """The principal axes of the surface, weighted by area so that tessellation does not matter.

    Each axis is defined up to its sign. Where spreads tie, as across a bolt or in a cube, the
    axes follow the flat sides.
    """
    centre, covariance = moments(shape)
    variances, columns = np.linalg.eigh(covariance)
    spread, axes = np.sqrt(variances[::-1].clip(0)), columns.T[::-1].copy()
    tied = spread[1:] > (1 - _TIE) * spread[:-1]
    if tied.any():
        axes = _break_tie(axes, tied, *_telling_directions(shape, centre))
    axes[2] = np.cross(axes[0], axes[1])
    offsets = corners(shape) - centre
    radius = float(np.sqrt(np.einsum("px,px->p", offsets, offsets).max()))
    return Frame(centre, axes, spread, radius or 1.0)


def moments(shape: Shape) -> tuple[np.ndarray, np.ndarray]:
    """The exact mean (3,) and covariance (3, 3) of a surface, or else of its points."""
    points = corners(shape)
    if not (isinstance(shape, Mesh) and shape.area > 0):
        return points.mean(0), np.cov(points.T, bias=True)
    from shapeseek.geometry.integrals import arrays, low_moments  # Numba is slow to import

    origin = points[:1].astype(np.float64)  # summing about a nearby point keeps precision
    shares, one_piece = shape.face_areas / shape.area, np.zeros(len(shape.faces), np.int64)
    (first,), (second,) = low_moments(
        *arrays(shape.vertices, shape.faces), shares, one_piece, origin
    )
    return origin[0] + first, second - np.outer(first, first)


def _telling_directions(shape: Shape, centre: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Unit directions (N, 3) and weights (N,): face normals by area, or rays to the points."""
    if isinstance(shape, PointCloud):
        rays = shape.points[:: len(shape.points) // 20_000 + 1] - centre
    else:
        a, b, c = shape.vertices[shape.faces[np.argsort(-shape.face_areas)[:50_000]].T]
        rays = np.cross(b - a, c - a)
    lengths = np.linalg.norm(rays, axis=1).clip(1e-300)
    return rays / lengths[:, None], lengths


def _break_tie(
    axes: np.ndarray, tied: np.ndarray, directions: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """Turn the tied rows of axes (3, 3) towards the directions that carry most weight."""
    axes = axes.copy()
    if tied.all():
        candidates = directions[np.argsort(-weights)[:64]]
        main = candidates[((candidates @ directions.T) ** 16 @ weights).argmax()]
        axes = np.linalg.svd(main[None])[2]
    u, v = (1, 2) if tied[1] else (0, 1)
    across = directions @ axes[u] + 1j * (directions @ axes[v])
    # Even harmonics ignore winding. The strongest is 4 for a square section and 6 for a hexagon.
    orders = np.array([2, 4, 6, 8])
    harmonics = np.array([weights @ across**order for order in orders])
    best = (np.abs(harmonics) * 0.9**orders).argmax()
    angle = np.angle(harmonics[best]) / orders[best]
    cos, sin = np.cos(angle), np.sin(angle)
    axes[[u, v]] = np.array([[cos, sin], [-sin, cos]]) @ axes[[u, v]]
    return axes
