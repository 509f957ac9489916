"""Fewer faces, for what is only looked at."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from shapeseek.geometry.scene import Component, joined
from shapeseek.geometry.shapes import Mesh

_FEWEST_FACES = 24


@dataclass(frozen=True, eq=False)
class StandIn(Mesh):
    """A coarse mesh whose faces weigh as much as those that they stand for."""

    weights: np.ndarray | None = None  # (F,)

    @cached_property
    def face_areas(self) -> np.ndarray:
        assert self.weights is not None
        return self.weights


def coarse_faces(mesh: Mesh, most_faces: int) -> np.ndarray:
    """(F, 3): those left when the vertices in each cell of a grid become one."""
    faces, low, sides = mesh.faces, mesh.used_vertices.min(0), mesh.extents.clip(1e-300)
    cells = min(600, round(3 * most_faces**0.5))
    while len(faces) > most_faces and cells > 1:
        counts = np.ceil(cells * sides / sides.max()).clip(2).astype(np.int64)
        grid = ((mesh.vertices - low) / sides * counts).clip(0, counts - 1).astype(np.int64)
        keys = np.ravel_multi_index(tuple(grid.T), tuple(counts))
        # The vertex farthest out stands for its cell, so that the outline does not shrink.
        outermost = np.argsort(-np.abs((mesh.vertices - low) / sides - 0.5).sum(1), kind="stable")
        _, first, cell_of = np.unique(keys[outermost], return_index=True, return_inverse=True)
        standing_for = np.empty_like(outermost)
        standing_for[outermost] = outermost[first[cell_of]]
        merged = standing_for[faces]
        merged = merged[(merged != np.roll(merged, 1, axis=1)).all(1)]
        if len(merged) > most_faces:
            merged = np.unique(np.sort(merged, axis=1), axis=0)
        faces = merged if len(merged) else faces[:most_faces]
        cells = min(cells - 1, max(2, int(0.9 * cells * (most_faces / len(faces)) ** 0.5)))
    return faces


def _coarsened(mesh: Mesh, most_faces: int) -> Mesh:
    used, corners = np.unique(coarse_faces(mesh, most_faces), return_inverse=True)
    return Mesh(mesh.vertices[used], corners.reshape(-1, 3))


def within_budget(components: Sequence[Component[Mesh]], faces: int) -> list[Component[Mesh]]:
    """Coarsened, if need be, to about so many placed faces, which are shared out by area."""
    if sum(len(one.shape.faces) * len(one.transforms) for one in components) <= faces:
        return list(components)
    areas = [one.areas for one in components]
    per_area = faces / sum(own.sum() for own in areas)
    return [
        replace(one, shape=_coarsened(one.shape, max(_FEWEST_FACES, int(per_area * own.mean()))))
        for one, own in zip(components, areas, strict=True)
    ]


def stand_in(components: Sequence[Component[Mesh]], faces: int, units: str | None) -> StandIn:
    """For a scene that is too large to place in full."""
    placed = [one.placed() for one in within_budget(components, faces)]
    weights = [
        mesh.face_areas * one.areas.sum() / (mesh.area or 1)
        for one, mesh in zip(components, placed, strict=True)
    ]
    whole = joined(*placed)
    return StandIn(whole.vertices, whole.faces, units, np.concatenate(weights))
