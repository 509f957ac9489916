"""Turn loose points into something with a surface: drop strays, find normals, skin them."""

import numpy as np
from scipy.spatial import KDTree

from shapeseek.geometry.sampling import sample_points
from shapeseek.geometry.shapes import PointCloud

# More points than this add nothing to a view of a few hundred pixels.
MAX_POINTS = 8192
_NEIGHBOURS = 14


def nearest_neighbours(points: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Indices and distances, both (N, k), of each point's nearest, itself first."""
    distances, indices = KDTree(points).query(points, range(1, min(k, len(points)) + 1))
    return indices, distances


def local_axes(points: np.ndarray, near: np.ndarray) -> np.ndarray:
    """(N, 3, 3): the principal axes of each point's (N, k) neighbours. Column 0 is the normal."""
    patches = points[near] - points[near].mean(1, keepdims=True)
    return np.linalg.eigh(patches.mT @ patches)[1]


def tidy(cloud: PointCloud) -> PointCloud:
    """At most MAX_POINTS distinct points of a cloud, without those that float far from the rest."""
    points = np.unique(sample_points(cloud, min(len(cloud.points), MAX_POINTS)), axis=0)
    if len(points) > 4 * _NEIGHBOURS:
        reach = nearest_neighbours(points, 7)[1][:, 1:].mean(1)
        points = points[reach <= 2.8 * np.median(reach)]
    return PointCloud(points, cloud.units)


def skin(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Overlapping triangles (F, 3) that cover (N, 3) points, and a smooth normal (F, 3) for each.

    Every point gets a fan to its neighbours. Unlike discs, fans never reach past the points, so
    thin parts stay thin and outlines keep their place.
    """
    near = nearest_neighbours(points, _NEIGHBOURS + 1)[0]
    bases = local_axes(points, near)
    normals = bases[:, :, 0]
    for _ in range(2):
        # Averaging only normals that agree flattens faces and keeps creases. The odd power also
        # turns each neighbour's normal to this point's side.
        agreement = np.einsum("pkx,px->pk", normals[near], normals) ** 7
        normals = np.einsum("pk,pkx->px", agreement, normals[near])
        normals /= np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-12)

    flat = (points[near[:, 1:]] - points[:, None]) @ bases[:, :, 1:]
    rim = np.take_along_axis(near[:, 1:], np.arctan2(flat[..., 0], flat[..., 1]).argsort(1), 1)
    hubs = np.broadcast_to(near[:, :1], rim.shape)
    faces = np.stack([hubs, rim, np.roll(rim, -1, 1)], -1).reshape(-1, 3)
    return faces, normals[faces[:, 0]]
