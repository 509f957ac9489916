"""What a file holds: named shapes, each at one or more places."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, TypeVar, cast

import numpy as np

from shapeseek.geometry.shapes import Axis, CadMesh, Mesh, PointCloud, Shape

AnyShape = TypeVar("AnyShape", bound=Shape)

_POINTS_PER_STEP = 100_000


@dataclass(frozen=True, eq=False)
class Component(Generic[AnyShape]):
    """A shape in its own coordinates, and the places where it occurs."""

    shape: AnyShape
    name: str = ""  # as the file calls it
    transforms: np.ndarray = field(default_factory=lambda: np.eye(4)[None])  # (K, 4, 4)

    @cached_property
    def boxes(self) -> np.ndarray:
        """(K, 2, 3): the lowest and the highest corner of each occurrence."""
        shape = self.shape
        points = shape.used_vertices if isinstance(shape, Mesh) else shape.points
        step, boxes = _POINTS_PER_STEP // len(points) + 1, []
        for start in range(0, len(self.transforms), step):
            some = self.transforms[start : start + step, :3]
            along = (some[..., :3].reshape(-1, 3) @ points.T).reshape(len(some), 3, -1)
            boxes.append(np.stack([along.min(2), along.max(2)], 1) + some[:, None, :, 3])
        return np.concatenate(boxes)

    @cached_property
    def areas(self) -> np.ndarray:
        """(K,) of a mesh's occurrences. Where one is stretched, that is taken as even."""
        assert isinstance(self.shape, Mesh)
        return self.shape.area * np.abs(np.linalg.det(self.transforms[:, :3, :3])) ** (2 / 3)

    def placed(self) -> AnyShape:
        """All its occurrences as one shape."""
        shape: Any = self.shape
        if np.array_equal(self.transforms, np.eye(4)[None]):
            return shape
        turns, shifts = self.transforms[:, :3, :3], self.transforms[:, None, :3, 3]
        if isinstance(shape, PointCloud):
            return cast(AnyShape, PointCloud((shape.points @ turns.mT + shifts).reshape(-1, 3)))
        faces = shape.faces + len(shape.vertices) * np.arange(len(turns))[:, None, None]
        mirrored = np.linalg.det(turns) < 0
        faces[mirrored] = faces[mirrored, :, ::-1]
        vertices = (shape.vertices @ turns.mT + shifts).reshape(-1, 3)
        if not isinstance(shape, CadMesh):
            return cast(AnyShape, Mesh(vertices, faces.reshape(-1, 3)))
        patches = np.tile(shape.patches, (len(turns), 1))
        patches["bulges"] = (shape.patches["bulges"].reshape(-1, 3) @ turns.mT).reshape(
            *faces.shape, 3
        )
        # The edges between the reversed corners.
        patches["bulges"][mirrored] = patches["bulges"][mirrored][:, :, [1, 0, 2]]
        return cast(AnyShape, CadMesh(vertices, faces.reshape(-1, 3), patches=patches.ravel()))


@dataclass(frozen=True, eq=False)
class Scene:
    components: Sequence[Component]
    units: str | None = None  # of the placed coordinates, if the file states one
    converted_from: str | None = None  # the unit that it states, if its reader converted that
    up: Axis | None = None  # if the format or the file states it
    is_cad: bool = False  # its components are parts, and never an artist's pieces

    @property
    def name(self) -> str:
        """What the file calls its only component, if it has just one."""
        return self.components[0].name if len(self.components) == 1 else ""

    def flatten(self) -> Shape:
        """Every component in its places, as one shape."""
        return replace(concatenate([one.placed() for one in self.components]), units=self.units)


def concatenate(shapes: Sequence[Shape]) -> Shape:
    """The shapes as one. Loose points count only when there are no faces at all."""
    if len(shapes) == 1:
        return shapes[0]
    if meshes := [shape for shape in shapes if isinstance(shape, Mesh) and len(shape.faces)]:
        return joined(*meshes)
    clouds = [shape.points for shape in shapes if isinstance(shape, PointCloud)]
    return PointCloud(np.concatenate([np.empty((0, 3)), *clouds]))


def joined(*meshes: Mesh) -> Mesh:
    """The meshes as one. Where they overlap, the inner surfaces stay."""
    starts = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes[:-1])])
    faces = [mesh.faces + start for mesh, start in zip(meshes, starts, strict=True)]
    whole = np.concatenate([mesh.vertices for mesh in meshes]), np.concatenate(faces)
    patches = [mesh.patches for mesh in meshes if isinstance(mesh, CadMesh)]
    is_exact = len(patches) == len(meshes)
    return CadMesh(*whole, patches=np.concatenate(patches)) if is_exact else Mesh(*whole)
