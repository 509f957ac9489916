"""A key that stands for a shape's geometry, whatever file holds it."""

import hashlib

import numpy as np

from shapeseek.geometry.shapes import Mesh, Shape


def geometry_key(shape: Shape) -> str:
    """Equal for the same triangles, or the same points, at exactly the same coordinates.

    Their order and winding do not count, nor how vertices are numbered or shared.
    """
    points = shape.vertices if isinstance(shape, Mesh) else shape.points
    hashes = np.zeros(len(points), np.uint64)
    for column in points.T:
        hashes = _mixed(hashes + (column + 0.0).view(np.uint64))  # adding makes -0.0 into 0.0
    if isinstance(shape, Mesh):
        hashes = _mixed(hashes[shape.faces].sum(axis=1))
    hashes.sort()
    return hashlib.sha256(
        type(shape).__name__.encode() + hashes.astype("<u8").tobytes()
    ).hexdigest()


def _mixed(bits: np.ndarray) -> np.ndarray:
    """SplitMix64's step, on uint64: each bit of the input sways every bit of the output."""
    bits = bits + 0x9E3779B97F4A7C15
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB
    return bits ^ (bits >> 31)
