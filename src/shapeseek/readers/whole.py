"""All of a file as one shape, the way that it is measured, compared and shown, and its parts."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from shapeseek.geometry import Axis, Component, Mesh, Scene, Shape
from shapeseek.geometry.hashing import distinct_faces, geometry_key, scene_key
from shapeseek.geometry.parts import Contents, find_parts
from shapeseek.geometry.pose import corners
from shapeseek.geometry.simplify import StandIn, stand_in
from shapeseek.geometry.strays import without_strays
from shapeseek.geometry.units import in_millimetres
from shapeseek.geometry.upright import guess_up
from shapeseek.readers.building import flatten, placed_faces, placed_points, sound_meshes

# A scene whose copies add more faces than the first number is drawn with about the second.
_MOST_COPIED_FACES, _STAND_IN_FACES = 2_000_000, 400_000


@dataclass(frozen=True, eq=False)
class Whole:
    """Lengths are in millimetres if the file states a unit."""

    shape: Shape  # with each face once
    components: list[Component[Mesh]]  # that it was placed from, unless there is only one
    name: str
    stated_units: str | None  # of the numbers in the file
    read_units: str | None  # of those that `read_shape` gives
    stated_up: Axis | None
    usual_up: Axis  # in files of this format
    is_cad: bool

    @classmethod
    def of(cls, scene: Scene, usual_up: Axis, simplify: bool) -> "Whole":
        """With `simplify`, the shape of a scene of very many copies is a StandIn."""
        once = [replace(one, transforms=np.eye(4)[None]) for one in scene.components]
        is_large = placed_faces(scene.components) - placed_faces(once) > _MOST_COPIED_FACES
        is_several = sum(len(one.transforms) for one in scene.components) > 1
        components = sound_meshes(scene, strict=is_large) if is_several else []
        shape: Shape
        if simplify and is_large and components:
            shape = stand_in(components, _STAND_IN_FACES, scene.units and "mm")
        else:
            shape = in_millimetres(distinct_faces(flatten(scene)))
        units = scene.converted_from or scene.units, scene.units
        return cls(shape, components, scene.name, *units, scene.up, usual_up, scene.is_cad)

    @property
    def is_simplified(self) -> bool:
        return isinstance(self.shape, StandIn)

    @property
    def key(self) -> str:
        return scene_key(self.components) if self.is_simplified else geometry_key(self.shape)

    @property
    def face_count(self) -> int:
        if self.is_simplified:
            return placed_faces(self.components)
        return len(self.shape.faces) if isinstance(self.shape, Mesh) else 0

    @property
    def point_count(self) -> int:
        return placed_points(self.components) if self.is_simplified else len(corners(self.shape))

    @property
    def extents(self) -> np.ndarray:
        """(3,) of the subject."""
        if self.is_simplified:
            return np.ptp(np.concatenate([one.boxes for one in self.components]), axis=(0, 1))
        return self.subject.extents

    @cached_property
    def subject(self) -> Shape:
        """What is drawn, sized and searched for. Copies are proved on all of `shape`."""
        return self.shape if self.is_simplified else without_strays(self.shape)

    @cached_property
    def up(self) -> Axis:
        return self.stated_up or guess_up(self.subject, self.usual_up)

    @cached_property
    def contents(self) -> Contents:
        if isinstance(self.shape, Mesh):
            return find_parts(self.shape, self.components, self.is_cad)
        return Contents()
