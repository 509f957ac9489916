"""Scenes out of raw arrays, and one checked, finite, compact shape out of a scene."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from shapeseek.geometry import Axis, Component, Mesh, PointCloud, Scene, Shape
from shapeseek.geometry.units import millimetres_per
from shapeseek.readers import limits
from shapeseek.readers.refusal import Refusal

# Beyond this a coordinate is a marker for "no value" (such as the largest float32) or garbage.
_LARGEST = 1e20
# Scans and repaired meshes carry the odd undefined vertex. More would leave part of a shape.
_SPARE_FACES = 0.001


def checked_indices(indices: np.ndarray, count: int, base: int = 0) -> np.ndarray:
    """`indices` as int64, once each is known to name one of `count` vertices."""
    whole = indices.astype(np.int64, copy=False)
    if indices.dtype.kind == "f" and (whole != indices).any():
        raise Refusal("damaged: a face's vertex number is not a whole number")
    if whole.size and not 0 <= whole.min() <= whole.max() < count:
        wrong = whole.min() if whole.min() < 0 else whole.max()
        raise Refusal(f"damaged: a face uses vertex {wrong + base:,} of {count:,}")
    return whole


def mesh_scene(vertices: np.ndarray, faces: np.ndarray) -> Scene:
    """The scene of a format that holds one mesh: vertices (N, 3) and faces (F, 3)."""
    limits.FACES.check(len(faces))
    return Scene([Component(Mesh(vertices, checked_indices(faces, len(vertices))))])


def cloud_scene(points: np.ndarray, units: str | None = None, up: Axis | None = None) -> Scene:
    """The scene of a format that holds one cloud of (N, 3) points."""
    limits.POINTS.check(len(points))
    return Scene([Component(PointCloud(points))], units, up=up)


def flatten(scene: Scene) -> Shape:
    """The whole of a scene as one sound shape."""
    limits.FACES.check(placed_faces(scene.components))
    limits.POINTS.check(placed_points(scene.components))
    return _sound(scene.flatten())


def placed_faces(components: Sequence[Component]) -> int:
    return sum(
        len(c.shape.faces) * len(c.transforms) for c in components if isinstance(c.shape, Mesh)
    )


def placed_points(components: Sequence[Component]) -> int:
    return sum(
        len(c.shape.vertices if isinstance(c.shape, Mesh) else c.shape.points) * len(c.transforms)
        for c in components
    )


def sound_meshes(scene: Scene, strict: bool) -> list[Component[Mesh]]:
    """The components that have faces, placed in millimetres if the unit is known.

    Damaged ones are left out too, or if `strict`, refused.
    """
    scale = np.diag([millimetres_per(scene.units or "mm")] * 3 + [1])
    meshes = []
    for one in scene.components:
        try:
            if not np.isfinite(one.transforms).all():
                raise Refusal("damaged: a part's place is NaN or infinite")
            if isinstance(mesh := _sound(one.shape), Mesh):
                meshes.append(Component(mesh, one.name, scale @ one.transforms))
        except Refusal as refusal:
            if strict and not str(refusal).startswith("no geometry"):
                raise
    return meshes


def _sound(shape: Shape) -> Shape:
    if isinstance(shape, Mesh):
        return _sound_mesh(shape)
    return _sound_cloud(shape.points, shape.units)


def _sound_mesh(mesh: Mesh) -> Mesh:
    if not len(faces := mesh.faces):
        raise Refusal("no geometry: it has no faces")
    vertices = _owned(mesh.vertices, np.float64)
    if (finite := _finite_rows(vertices)) is not None:
        good = finite[faces].all(axis=1)
        if (bad := int((~good).sum())) > _SPARE_FACES * len(faces):
            raise Refusal(
                f"damaged: {bad:,} of its {len(faces):,} faces have coordinates "
                "that are NaN or infinite"
            )
        faces = (mesh := mesh.with_faces(good)).faces

    used = np.zeros(len(vertices), bool)
    used[faces] = True
    if not used.all():
        vertices, faces = vertices[used], (np.cumsum(used) - 1)[faces]
    if not _has_area(vertices, faces):
        raise Refusal("no geometry: its faces have no area")
    return replace(mesh, vertices=vertices, faces=_owned(faces, np.int64))


def _sound_cloud(points: np.ndarray, units: str | None) -> PointCloud:
    """Where they saw nothing, scanners write NaN or many rows of 0 0 0."""
    if not len(points):
        raise Refusal("no geometry: it has no faces and no points")
    points = _owned(points, np.float64)
    if (finite := _finite_rows(points)) is not None:
        points = points[finite]
    if not len(points):
        raise Refusal("no geometry: every point is NaN or infinite")
    if (points[0] == points[-1]).all() and (points == points[0]).all():
        raise Refusal("no geometry: it holds a single point")
    origin = np.flatnonzero(points[:, 0] == 0)
    origin = origin[~points[origin].any(axis=1)]
    return PointCloud(np.delete(points, origin, axis=0) if len(origin) >= 10 else points, units)


def _owned(array: np.ndarray, dtype: type) -> np.ndarray:
    """One layout for all formats, so that the renderer is compiled once."""
    return np.require(array, dtype, ["C_CONTIGUOUS", "ALIGNED", "WRITEABLE"])


def _finite_rows(points: np.ndarray) -> np.ndarray | None:
    """(N,) bool, or None when all rows are fine."""
    if -_LARGEST < points.min() <= points.max() < _LARGEST:
        return None
    return np.asarray(((points > -_LARGEST) & (points < _LARGEST)).all(axis=1))


def _has_area(vertices: np.ndarray, faces: np.ndarray) -> bool:
    start, step = 0, 16
    while start < len(faces):
        if Mesh(vertices, faces[start : start + step]).area > 0:
            return True
        start, step = start + step, 65536
    return False
