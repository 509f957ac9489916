"""Seeded point samples of a shape."""

import numpy as np

from shapeseek.geometry.shapes import PointCloud, Shape


def sample_points(shape: Shape, count: int, seed: int = 0) -> np.ndarray:
    """(count, 3) points spread by area over a mesh, or drawn from a cloud, in random order.

    A cloud with too few points gives all of them before it repeats any.
    """
    rng = np.random.default_rng(seed)
    if isinstance(shape, PointCloud):
        total = len(shape.points)
        return shape.points[np.resize(rng.choice(total, min(count, total), replace=False), count)]
    # One point per equal slice of the area leaves smaller gaps than independent draws.
    cumulative = np.cumsum(shape.face_areas)
    stops = (rng.permutation(count) + rng.random(count)) * (cumulative[-1] / count)
    faces = np.searchsorted(cumulative, stops, side="right").clip(max=len(cumulative) - 1)
    weights = rng.dirichlet(np.ones(3), count)
    return np.einsum("pc,pcx->px", weights, shape.vertices[shape.faces[faces]])
