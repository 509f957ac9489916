"""Tell equal geometry by its hash, whatever file holds it."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from shapeseek.geometry.scene import AnyShape, Component
from shapeseek.geometry.shapes import CadMesh, Mesh, Shape


def geometry_key(shape: Shape) -> str:
    """Equal for the same triangles, or the same points, at exactly the same coordinates.

    Their order and winding do not count, nor how vertices are numbered or shared. A CAD
    file's triangles are equal only to those of a CAD file with the same true surface.
    """
    hashes = _sorted_hashes(shape.with_midpoints() if isinstance(shape, CadMesh) else shape)
    hashes = hashes.astype("<u8")
    return hashlib.sha256(type(shape).__name__.encode() + hashes.tobytes()).hexdigest()


def scene_key(components: Sequence[Component[Mesh]]) -> str:
    """For a scene that is too large to place: equal for the same meshes at the same places."""
    each = (geometry_key(one.shape).encode() + one.transforms.tobytes() for one in components)
    return hashlib.sha256(b"".join(sorted(hashlib.sha256(e).digest() for e in each))).hexdigest()


def distinct_faces(shape: AnyShape) -> AnyShape:
    """Without the faces that repeat another. SketchUp, for one, stores each both ways round."""
    if not isinstance(shape, Mesh):
        return shape
    if np.diff(_sorted_hashes(shape)).all():
        return shape
    firsts = np.unique(_hashes(shape), return_index=True)[1]
    return shape.with_faces(np.sort(firsts))


@lru_cache(maxsize=1)  # a shape's key is asked for right after its distinct faces
def _sorted_hashes(shape: Shape) -> np.ndarray:
    return np.sort(_hashes(shape))


def _hashes(shape: Shape) -> np.ndarray:
    """(F,) or (N,) uint64: one for each face or point."""
    points = shape.vertices if isinstance(shape, Mesh) else shape.points
    hashes = np.zeros(len(points), np.uint64)
    for column in points.T:
        bits = np.add(column, 0.0, dtype=np.float64).view(np.uint64)  # adding makes -0.0 into 0.0
        hashes = _mixed(hashes + bits)
    if not isinstance(shape, Mesh):
        return hashes
    a, b, c = (hashes[corners] for corners in shape.faces.T)  # far quicker than a sum along axis 1
    return _mixed(a + b + c)


def _mixed(bits: np.ndarray) -> np.ndarray:
    """SplitMix64's step, on uint64: each bit of the input sways every bit of the output."""
    bits = bits + 0x9E3779B97F4A7C15
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits ^= bits >> shift
        bits *= factor
    bits ^= bits >> 31
    return bits
