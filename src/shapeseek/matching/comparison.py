"""Two shapes laid on each other: how they relate, and where they differ."""

from itertools import permutations

import numpy as np

from shapeseek.geometry import Mesh, PointCloud, Shape
from shapeseek.geometry.subdivision import with_short_edges
from shapeseek.matching.congruence import best_fit
from shapeseek.matching.proximity import closest_points
from shapeseek.matching.results import Difference, Side, Verdict, checked_tolerance
from shapeseek.matching.surface import Pose, Surface

_NEAR = 0.01  # of the diameter, for the similarity


def compare(first: Shape, second: Shape, tolerance: float | None = None) -> Difference:
    """Align two shapes and measure them. `tolerance` is a length that replaces the default rule."""
    one, other = Surface(first), Surface(second)
    fit = best_fit(one, other, checked_tolerance(tolerance))
    axes = _snuggest(one, [one.to_file.turn, np.eye(3)])
    sides = (
        _side(first, one, Pose(np.eye(3), 1.0, np.zeros(3)), other, fit.pose.inverse, one, axes),
        _side(second, other, fit.pose, one, fit.pose, one, axes),
    )
    whole = other.to_file.inverse.then(fit.pose).then(one.to_file)
    verdict = Verdict(fit.scale, fit.mirrored, fit.deviation, fit.tolerance)
    return Difference(
        *sides,
        relation=verdict.relation if fit.place is None else None,
        similarity=min(_share_within(side, _NEAR * one.size) for side in sides),
        transform=whole.matrix,
        place=None if fit.place is None else one.to_file(fit.place),
        **vars(verdict),
    )


def _side(
    shape: Shape,
    own: Surface,
    to_first: Pose,
    other: Surface,
    to_other: Pose,
    first: Surface,
    axes: np.ndarray,
) -> Side:
    fine = with_short_edges(Mesh(own.vertices, own.faces)) if own.is_mesh else None
    points = fine.vertices if fine else own.vertices
    placed = first.to_file(to_first(points))
    unit = first.size * to_first.scale / to_other.scale
    shared = axes @ to_first.turn
    snug = _snuggest(own, [own.to_file.turn, shared, np.eye(3)])
    order = max(permutations(range(3)), key=lambda rows: np.abs(snug[[*rows]] @ shared.T).trace())
    x, y, z = (np.ptp(own.vertices @ snug[[*order]].T, axis=0) * own.size).tolist()
    return Side(
        shape=Mesh(placed, fine.faces) if fine else PointCloud(placed),
        deviations=closest_points(other.tree, to_other(points)).distances * unit,
        dimensions=(x, y, z),
        units=shape.units,
        area=shape.area if isinstance(shape, Mesh) else None,
        volume=own.volume * own.size**3 if own.volume else None,
    )


def _snuggest(surface: Surface, frames: list[np.ndarray]) -> np.ndarray:
    """Of some (3, 3) axes, the first whose box around the surface is about the smallest."""
    volumes = [np.prod(np.ptp(surface.vertices @ axes.T, axis=0) + 1e-4) for axes in frames]
    return frames[int(np.argmax(np.array(volumes) < 1.02 * min(volumes)))]


def _share_within(side: Side, distance: float) -> float:
    near = side.deviations <= distance
    if isinstance(side.shape, Mesh) and side.shape.area:
        return float(np.average(near[side.shape.faces].mean(1), weights=side.shape.face_areas))
    return float(near.mean())
