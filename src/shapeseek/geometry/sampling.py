"""Seeded point samples of a shape."""

from functools import lru_cache

import numpy as np

from shapeseek.geometry.shapes import Mesh, PointCloud, Shape


def sample_points(shape: Shape, count: int, seed: int = 0) -> np.ndarray:
    """(count, 3) points spread by area over a mesh, or drawn from a cloud, in random order.

    A cloud with too few points gives all of them before it repeats any.
    """
    rng = np.random.default_rng(seed)
    if isinstance(shape, PointCloud):
        total = len(shape.points)
        return shape.points[np.resize(rng.choice(total, min(count, total), replace=False), count)]
    return _on_faces(shape, count, rng)[0]


def sample_oriented(mesh: Mesh, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Points (count, 3) as `sample_points` gives them, and their faces' unit normals (count, 3)."""
    points, corners = _on_faces(mesh, count, np.random.default_rng(0))
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    return points, normals / np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-300)


@lru_cache(maxsize=1)  # several steps sample one shape in a row
def _cumulative_areas(mesh: Mesh) -> np.ndarray:
    return np.cumsum(mesh.face_areas)


def _on_faces(mesh: Mesh, count: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Points (count, 3), and the corners (count, 3, 3) of the faces that they lie on."""
    # One point per equal slice of the area leaves smaller gaps than independent draws.
    cumulative = _cumulative_areas(mesh)
    stops = (rng.permutation(count) + rng.random(count)) * (cumulative[-1] / count)
    faces = np.searchsorted(cumulative, stops, side="right").clip(max=len(cumulative) - 1)
    corners = mesh.vertices[mesh.faces[faces]]
    return np.einsum("pc,pcx->px", rng.dirichlet(np.ones(3), count), corners), corners
