"""Two shapes laid on each other: how they relate, and where they differ."""

from dataclasses import replace

import numpy as np

from shapeseek.geometry import Mesh, PointCloud, Shape
from shapeseek.geometry.strays import without_strays
from shapeseek.matching.alignment import closest_pose, even_scale, roughness
from shapeseek.matching.bvh import closest_points
from shapeseek.matching.changes import Changes
from shapeseek.matching.congruence import (
    Proof,
    prove_at_size,
    prove_copy,
    prove_rescaled,
    tolerance_share,
    verdict_of,
)
from shapeseek.matching.differences import NEAR_GAP, Differences
from shapeseek.matching.inspection import inspect
from shapeseek.matching.partial.placing import place
from shapeseek.matching.partial.proxy import OPEN, opening_of
from shapeseek.matching.results import Difference, Place, Question, Side, Verdict
from shapeseek.matching.surface import Pose, Surface

_SIMILAR = 0.01  # of the diameter
_MOST_OF = 0.85  # an open mesh that covers more of a model is that model, with holes


def judge(
    first: Surface, second: Surface, question: Question, tolerance: float | None = None
) -> Verdict | None:
    """How the second is what the question asks for, if it is."""
    if question is Question.NEAR:
        return _near(first, second, tolerance)
    prove = prove_at_size if question is Question.COPY else prove_rescaled
    proof = prove(first, second, tolerance)
    return verdict_of(first, second, proof) if proof else None


def _near(first: Surface, second: Surface, tolerance: float | None) -> Verdict | None:
    pose = closest_pose(first, second, second.size / first.size, [False], NEAR_GAP / 2)
    if pose is None or roughness(first, second, pose) > NEAR_GAP / 3:
        return None
    found = Differences(first, second, pose, tolerance_share(tolerance, first))
    return _measured(found, Changes(found)) if found.is_near else None


def compare(
    first: Shape, second: Shape, tolerance: float | None = None, factors: tuple[float, ...] = (1,)
) -> Difference:
    """Align two shapes and measure them.

    `tolerance` is a length that replaces the default rule. `factors` are the ways to convert the
    second's lengths to the first's.
    """
    if inspected := _as_scan_and_model(first, second, tolerance, factors):
        return inspected
    one, as_given = Surface(first), Surface(second)
    other = as_given.converted_for(one, factors)
    places: list[Place] = []
    if proof := prove_copy(one, other, tolerance):
        pose, verdict, is_near = proof.pose, verdict_of(one, other, proof), False
    else:
        pose = _closest(one, other)
        found = Differences(one, other, pose, tolerance_share(tolerance, one))
        changes = Changes(found)
        verdict = _measured(found, changes)
        is_near = found.is_near and verdict.scale == 1 and not verdict.mirrored
        places = [
            Place(
                tuple(one.to_file(spot.position).tolist()),
                spot.gap * one.size,
                spot.share,
                changes.describe(spot).text(first.units),
            )
            for spot in found.spots
        ]
    axes = one.box_axes()
    sides = (
        _side(first, one, Pose.identity(), other, pose.inverse, one, axes),
        _side(second, as_given, pose, one, pose, one, axes),
    )
    return Difference(
        *sides,
        relation=verdict.relation if proof else None,
        is_near=is_near,
        similarity=min(_share_within(side, _SIMILAR * one.size) for side in sides),
        scale=verdict.scale,
        mirrored=verdict.mirrored,
        turned=verdict.turned,
        deviation=verdict.deviation,
        tolerance=verdict.tolerance,
        difference=verdict.difference(first.units),
        places=places,
        transform=as_given.to_file.inverse.then(pose).then(one.to_file).matrix,
    )


def _as_scan_and_model(
    first: Shape, second: Shape, tolerance: float | None, factors: tuple[float, ...]
) -> Difference | None:
    """None unless one is a scan of the other, or an open piece of it."""
    (least, model), (most, scan) = sorted(
        ((opening_of(shape), shape) for shape in (first, second)), key=lambda one: one[0]
    )
    is_cloud = isinstance(scan, PointCloud)
    if not isinstance(model, Mesh) or not (is_cloud or most > max(OPEN, 2 * least)):
        return None
    subject = without_strays(scan)
    placement = place(subject, model)
    if placement is None:
        return None
    fit = placement.fit
    is_piece = fit.coverage < _MOST_OF and (
        fit.is_close or (placement.proxy.is_scan and fit.is_plausible)
    )
    if not (is_cloud or is_piece):
        return None
    found = inspect(model, subject, placement, scan is first, tolerance)
    return replace(found, scale=1.0) if np.isclose(1 / found.scale, factors).any() else found


def _measured(found: Differences, changes: Changes) -> Verdict:
    closest = Proof(found.pose, found.deviation, found.tolerance)
    return replace(verdict_of(found.first, found.second, closest), changes=changes.overall)


def _closest(first: Surface, second: Surface) -> Pose:
    """Different shapes keep their sizes unless one is over half as large again."""
    true_scale, scale = second.size / first.size, even_scale(first, second)
    pose = closest_pose(first, second, scale)
    assert pose
    if not 2 / 3 < true_scale / scale < 3 / 2:
        return pose
    at_size = closest_pose(first, second, true_scale)
    assert at_size
    # Two sizes of one design, such as nuts, are best shown centred and facing the same way.
    alike = roughness(first, second, pose) < roughness(first, second, at_size) / 2
    return pose._replace(scale=true_scale) if alike else at_size


def _side(
    shape: Shape,
    own: Surface,
    to_first: Pose,
    other: Surface,
    to_other: Pose,
    first: Surface,
    axes: np.ndarray,
) -> Side:
    fine, points = None, own.vertices
    if own.is_mesh:
        fine, _, points = own.subdivided(np.arange(len(own.faces)))
    placed = first.to_file(to_first(points))
    unit = first.size * to_first.scale / to_other.scale
    x, y, z = (own.dimensions(axes @ to_first.turn) * own.size).tolist()
    return Side(
        shape=Mesh(placed, fine.faces) if fine else PointCloud(placed),
        deviations=closest_points(other.bvh, to_other(points)).distances * unit,
        dimensions=(x, y, z),
        units=shape.units,
        area=float(own.areas.sum() * own.size**2) if own.is_mesh else None,
        volume=own.volume * own.size**3 if own.volume else None,
    )


def _share_within(side: Side, distance: float) -> float:
    near = side.deviations <= distance
    if isinstance(side.shape, Mesh) and side.shape.area:
        return float(np.average(near[side.shape.faces].mean(1), weights=side.shape.face_areas))
    return float(near.mean())
