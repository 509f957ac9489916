"""The parts of a scene: its components, unless they are only the scraps of one object."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from shapeseek.geometry.bodies import bodies_of, members
from shapeseek.geometry.parts.islands import islands
from shapeseek.geometry.parts.loose import are_things
from shapeseek.geometry.parts.repeats import rigid
from shapeseek.geometry.parts.solids import closure
from shapeseek.geometry.scene import Component, joined
from shapeseek.geometry.shapes import Mesh

# Shares of an island's area.
_SOLID = 0.75  # that is closed, in an assembly
_DRILLED = 0.25  # that has holes, in an assembly of many pieces
_MANY = 24
_KINDS = 8  # of pieces that are each used again: so many make a kit, however plain they are
_LEAST_OPEN = 0.005  # of the largest thing: an open one counts sooner if the file sets it apart
_MOST_JOINED_FACES = 2_000_000


def group_components(components: Sequence[Component[Mesh]], is_cad: bool) -> list[Component[Mesh]]:
    """A component for each thing. `is_cad` says that the format has nothing but parts."""
    counts = [len(one.transforms) for one in components]
    owners = np.repeat(np.arange(len(components)), counts)
    areas = np.concatenate([one.areas for one in components])
    solid, drilled = np.array([_closed_shares(one.shape) for one in components]).T[:, owners]
    if is_cad and areas @ solid >= _SOLID * areas.sum():
        return [part for one in components for part in rigid(one)]

    is_part, objects = np.zeros(len(owners), bool), []
    for group in members(islands(np.concatenate([one.boxes for one in components]))):
        weights = areas[group] / (areas[group].sum() or 1)
        is_kit = (np.unique(owners[group], return_counts=True)[1] > 1).sum() >= _KINDS
        is_made = len(group) < _MANY or is_kit or weights @ drilled[group] >= _DRILLED
        if len(group) == 1 or (is_made and weights @ solid[group] >= _SOLID):
            is_part[group] = True
        else:
            objects.append(group)
    sizes = np.r_[areas[is_part], [areas[group].sum() for group in objects]]
    closed = np.r_[solid[is_part], [solid[group].min() for group in objects]] >= _SOLID
    kept = are_things(sizes, closed, _LEAST_OPEN)
    if kept.sum() < 2:
        return []
    objects = [group for group, keep in zip(objects, kept[is_part.sum() :], strict=True) if keep]
    is_part[is_part] = kept[: is_part.sum()]

    transforms = np.concatenate([one.transforms for one in components])

    def some(rows: np.ndarray) -> list[Component[Mesh]]:
        runs = np.split(rows, np.flatnonzero(np.diff(owners[rows])) + 1) if len(rows) else []
        return [replace(components[owners[run[0]]], transforms=transforms[run]) for run in runs]

    things = [part for one in some(np.flatnonzero(is_part)) for part in rigid(one)]
    faces = np.array([len(one.shape.faces) for one in components])[owners]
    if sum(faces[group].sum() for group in objects) <= _MOST_JOINED_FACES:
        things += [Component(joined(*(one.placed() for one in some(group)))) for group in objects]
    return things


def _closed_shares(mesh: Mesh) -> tuple[float, float]:
    """How much of its area is that of solids, and of solids with holes."""
    bodies = bodies_of(mesh)
    shells, shares = closure(bodies), bodies.areas / (mesh.area or 1)
    return float(shares @ shells.is_solid), float(shares @ (shells.holes > 0))
