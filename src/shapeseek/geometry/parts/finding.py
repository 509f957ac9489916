"""Choose how a file's parts are found: under its supports, from its scene, or by its bodies."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from shapeseek.geometry.bodies import Bodies, bodies_of, members, submesh
from shapeseek.geometry.hashing import distinct_faces
from shapeseek.geometry.parts.islands import islands
from shapeseek.geometry.parts.loose import group_bodies
from shapeseek.geometry.parts.named import group_components
from shapeseek.geometry.parts.repeats import FoundPart, merge_repeats
from shapeseek.geometry.parts.supports import figure_on_supports
from shapeseek.geometry.scene import Component
from shapeseek.geometry.shapes import Mesh
from shapeseek.geometry.simplify import StandIn

MOST_PARTS = 5000  # different ones in a file
_MOST_BODIES = 200_000  # more are loose triangles
_SHELL = 0.05  # of the largest figure's area: what is smaller is a loose shell of a figure


@dataclass(frozen=True, eq=False)
class Contents:
    parts: list[FoundPart] = field(default_factory=list)  # the largest first
    left_out: int = 0  # the smallest, beyond MOST_PARTS
    is_supported: bool = False  # the parts stand on print supports


def find_parts(whole: Mesh, components: Sequence[Component[Mesh]], is_cad: bool) -> Contents:
    """There are none if the whole is one thing. `components` are those that it was placed from."""
    is_exact = not isinstance(whole, StandIn)
    figure = figure_on_supports(whole) if is_exact and not is_cad else None
    things = _figures(figure, components) if figure else []
    if not figure and sum(len(one.transforms) for one in components) > 1:
        things = group_components(components, is_cad)
    elif not figure and is_exact and 1 < len(bodies := bodies_of(whole)) <= _MOST_BODIES:
        groups = group_bodies(bodies)
        things = [Component(mesh) for mesh in _meshes(bodies, groups)] if groups[1:] else []
    parts = merge_repeats(replace(one, shape=distinct_faces(one.shape)) for one in things)
    return Contents(parts[:MOST_PARTS], len(parts[MOST_PARTS:]), figure is not None)


def _figures(held: Mesh, components: Sequence[Component[Mesh]]) -> list[Component[Mesh]]:
    """Each with all its shells, and the name of the component that it is, if any."""
    bodies = bodies_of(held)
    labels = islands(bodies.boxes)
    areas = np.bincount(labels, bodies.areas)
    figures = np.flatnonzero(areas >= _SHELL * areas.max())
    centres = bodies.boxes.mean(1)
    middles = np.array([centres[labels == figure].mean(0) for figure in figures])
    nearest = np.linalg.norm(centres[:, None] - middles, axis=2).argmin(1)
    labels = np.where(np.isin(labels, figures), np.searchsorted(figures, labels), nearest)

    def name_of(mesh: Mesh) -> str:
        same = (one.name for one in components if np.isclose(one.areas, mesh.area, 1e-4, 0).any())
        return next(same, "")

    return [Component(mesh, name_of(mesh)) for mesh in _meshes(bodies, members(labels))]


def _meshes(bodies: Bodies, groups: list[np.ndarray]) -> list[Mesh]:
    faces = members(bodies.labels)
    return [submesh(bodies.mesh, np.sort(np.concatenate([faces[n] for n in g]))) for g in groups]
