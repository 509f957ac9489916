"""Turn loose points into something with a surface: drop strays, find normals, skin them."""

import numpy as np
from numba import njit

from shapeseek.geometry.sampling import sample_points
from shapeseek.geometry.shapes import PointCloud

# More points than this add nothing to a view of a few hundred pixels.
MAX_POINTS = 8192
_NEIGHBOURS = 14


@njit(cache=True, nogil=True)
def _sweep(points: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Nearest neighbours of (N, 3) points sorted by x, searched outwards along x."""
    count = len(points)
    found = np.zeros((count, k), np.int64)
    gaps = np.full((count, k), np.inf)
    for i in range(count):
        for step in (1, -1):
            j = i if step == 1 else i - 1
            while 0 <= j < count:
                gap = (points[j, 0] - points[i, 0]) ** 2
                if gap >= gaps[i, k - 1]:
                    break
                gap += (points[j, 1] - points[i, 1]) ** 2 + (points[j, 2] - points[i, 2]) ** 2
                if gap < gaps[i, k - 1]:
                    slot = k - 1
                    while slot > 0 and gaps[i, slot - 1] > gap:
                        gaps[i, slot], found[i, slot] = gaps[i, slot - 1], found[i, slot - 1]
                        slot -= 1
                    gaps[i, slot], found[i, slot] = gap, j
                j += step
    return found, gaps


def nearest_neighbours(points: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Indices and distances, both (N, k), of each point's nearest, itself first."""
    widest_first = points[:, np.argsort(-points.std(0))]
    order = np.argsort(widest_first[:, 0])
    found, gaps = _sweep(np.ascontiguousarray(widest_first[order], np.float64), min(k, len(points)))
    back = np.argsort(order)
    return order[found[back]], np.sqrt(gaps[back])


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
    patches = points[near] - points[near].mean(1, keepdims=True)
    bases = np.linalg.eigh(patches.transpose(0, 2, 1) @ patches)[1]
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
