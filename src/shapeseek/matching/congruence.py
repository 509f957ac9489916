"""Prove that two shapes are one: find a pose that leaves no gap past the tolerance.

Verdicts are stored: a change to what is accepted here must raise the library's RULE_VERSION.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from shapeseek.matching.alignment import InitialPoses, refine
from shapeseek.matching.deviation import Deviation
from shapeseek.matching.hausdorff import Gaps
from shapeseek.matching.noise import TIGHT, decimation, rounding
from shapeseek.matching.proximity import closest_points
from shapeseek.matching.surface import LIMIT, Pose, Surface

_LARGEST_TOLERANCE = 0.05
_TRIES = 6  # poses, for each hand and scale
_GUESSING = 0.005  # the mean gap that refining a pose may still close
_SAME_SIZE = 0.02  # tessellation changes a shape's measured size by less than this
_SAME_SPREAD = 0.03


@dataclass(frozen=True, eq=False)
class Congruence:
    """The second of two shapes laid on the first. Lengths are in the first's units."""

    pose: Pose  # between the two Surfaces
    scale: float  # the second's size over the first's; exactly 1 if it was not rescaled
    deviation: float  # the largest distance between the surfaces, either way
    tolerance: float  # what was allowed there
    place: np.ndarray | None  # (3,) on the first Surface, where they differ; None for a copy

    @property
    def mirrored(self) -> bool:
        return self.pose.mirrored


class _Witness(NamedTuple):
    on_first: bool
    place: np.ndarray  # (3,)


class _Proof(NamedTuple):
    gaps: Gaps
    farthest: _Witness
    decimated: bool = False


def prove_copy(
    first: Surface, second: Surface, tolerance: float | None = None
) -> Congruence | None:
    """How the second shape is a copy of the first, if it is one.

    A `tolerance` in the first's units holds everywhere. Without one, a gap passes only where
    rounding, flat facets or decimation explain it. One size and hand is preferred to any other.
    """
    if first.is_mesh != second.is_mesh:
        return None
    given = _share(tolerance, first)
    true_scale, even_scale = _scales(first, second)
    apart = abs(np.log(true_scale / even_scale))
    fit = None
    if apart < max(_SAME_SIZE, 4 * (given or 0)):
        fit = _search(first, second, true_scale, False, given)
    if fit is None and apart > TIGHT:
        fit = _search(first, second, even_scale, True, given)
    return fit


def best_fit(first: Surface, second: Surface, tolerance: float | None = None) -> Congruence:
    """`prove_copy`, or else the closest that two different shapes come.

    They keep their sizes unless one is over half as large again, and their hands unless the
    mirror image fits far better.
    """
    if fit := prove_copy(first, second, tolerance):
        return fit
    true_scale, even_scale = _scales(first, second)
    pose = _closest_pose(first, second, even_scale)
    if 2 / 3 < true_scale / even_scale < 3 / 2:
        # Two sizes of one design, such as nuts, are best shown centred and facing the same way.
        at_size = _closest_pose(first, second, true_scale)
        alike = _roughness(first, second, pose) < _roughness(first, second, at_size) / 2
        pose = pose._replace(scale=true_scale) if alike else at_size
    both = _both_ways(first, second, pose)
    given = _share(tolerance, first)
    outcome = _examine(first, second, pose, given or LIMIT, given)
    if isinstance(outcome, _Proof):
        return _fit(first, second, pose, *outcome.gaps[:2])
    place = outcome.place if outcome.on_first else pose(outcome.place)
    back, forth = (deviation.gaps(np.inf)[0].largest for deviation in both)
    allowed = given or rounding(_by_detail(both)[0])
    return _fit(first, second, pose, max(back * pose.scale, forth), allowed, place)


def _closest_pose(first: Surface, second: Surface, scale: float) -> Pose:
    poses = []
    for mirrored in (False, True):
        guesses = InitialPoses(first, second, scale, mirrored)
        for _ in range(_TRIES):
            if guess := guesses.next():
                poses.append(refine(first, second, guess))
                guesses.refute(poses[-1], *_worst_probe(first, second, poses[-1])[1])
    return min(poses, key=lambda pose: _roughness(first, second, pose) * (1 + 3 * pose.mirrored))


def _share(tolerance: float | None, surface: Surface) -> float | None:
    """A tolerance meant for large parts must not make all small ones alike."""
    return None if tolerance is None else min(tolerance / surface.size, _LARGEST_TOLERANCE)


def _fit(
    first: Surface,
    second: Surface,
    pose: Pose,
    deviation: float,
    allowed: float,
    place: np.ndarray | None = None,
) -> Congruence:
    scale = float(second.size / first.size / pose.scale)
    scale = 1.0 if abs(scale - 1) < TIGHT else scale
    return Congruence(
        pose, scale, float(deviation * first.size), float(allowed * first.size), place
    )


def _scales(first: Surface, second: Surface) -> tuple[float, float]:
    """The scale of a pose that keeps the files' own sizes, and of one that evens them out."""
    spreads = [float(np.linalg.norm(surface.spread)) or 1.0 for surface in (first, second)]
    return second.size / first.size, spreads[0] / spreads[1]


def _search(
    first: Surface, second: Surface, scale: float, rescale: bool, given: float | None
) -> Congruence | None:
    """Try the likeliest poses of one hand and then of the other."""
    best, limit = None, given or LIMIT
    true_scale = _scales(first, second)[0]
    for mirrored in (False, True):
        guesses, settled = InitialPoses(first, second, scale, mirrored), False
        for _ in range(_TRIES):
            guess = guesses.next(within=limit + _GUESSING * (best is None))
            if guess is None:
                break
            pose = refine(first, second, guess, rescale=rescale)
            gap, witness = _worst_probe(first, second, pose)
            if rescale and gap < limit and abs(pose.scale / true_scale - 1) < TIGHT:
                return best  # they are of one size, which has been tried
            outcome = witness if gap > limit else _examine(first, second, pose, limit, given)
            if isinstance(outcome, _Proof):
                largest, allowed, _ = outcome.gaps
                if largest <= limit or best is None:
                    best = _fit(first, second, pose, largest, max(allowed, largest))
                # Decimation can excuse a slightly wrong pose, even the other hand. And two
                # exports of one mesh have a pose in which their very facets agree.
                settled = not outcome.decimated
                if largest < TIGHT or (settled and len(first.faces) != len(second.faces)):
                    return best
                limit, outcome = min(limit, largest / 2), outcome.farthest
            guesses.refute(pose, *outcome)
        if settled:
            break
    return best


def _probe_gaps(first: Surface, second: Surface, pose: Pose) -> np.ndarray:
    """(2, P): the distances of each surface's probes from the other."""
    back = closest_points(second.tree, pose.inverse(first.probes)).distances * pose.scale
    return np.stack([back, closest_points(first.tree, pose(second.probes)).distances])


def _worst_probe(first: Surface, second: Surface, pose: Pose) -> tuple[float, _Witness]:
    gaps = _probe_gaps(first, second, pose)
    side, probe = np.unravel_index(gaps.argmax(), gaps.shape)
    return float(gaps.max()), _Witness(not side, (first, second)[side].probes[probe])


def _roughness(first: Surface, second: Surface, pose: Pose) -> float:
    """A mean gap that a few large ones sway little, and that ties between near-exact fits."""
    return float(_probe_gaps(first, second, pose).mean()) + LIMIT / 100


def _both_ways(first: Surface, second: Surface, pose: Pose) -> tuple[Deviation, Deviation]:
    return Deviation(first, second, pose.inverse), Deviation(second, first, pose)


def _by_detail(both: tuple[Deviation, Deviation]) -> list[Deviation]:
    return sorted(both, key=lambda deviation: len(deviation.points))


def _examine(
    first: Surface, second: Surface, pose: Pose, limit: float, given: float | None
) -> _Proof | _Witness:
    """Measure one pose, cheapest test first."""
    both = _both_ways(first, second, pose)
    farthest, witness = _worst(both, [deviation.distances for deviation in both])
    if farthest > limit:
        return witness
    if given is not None:
        return _sweep(both, given) if first.is_mesh == second.is_mesh else witness

    coarse, fine = _by_detail(both)
    base = rounding(coarse)
    # A thin sheet can be made much thicker by a gap that is nothing beside its width.
    squares = first.spread**2, (second.spread * pose.scale) ** 2
    if (np.abs(squares[0] - squares[1]) > 2 * _SAME_SPREAD * squares[0] + (base / 5) ** 2).any():
        return witness
    outcome = _sweep(both, base) if farthest <= base else witness
    if isinstance(outcome, _Proof) or not (first.is_mesh and second.is_mesh):
        return outcome

    excess, outcome = _worst(both, [deviation.at_vertices for deviation in both])
    if excess <= base:
        excess, outcome = _worst(both, [deviation.at_faces for deviation in both], at_faces=True)
    if excess <= base:
        outcome = _sweep(both, base, LIMIT)
    if isinstance(outcome, _Witness) and (merged := decimation(coarse, fine, base)) > farthest:
        excused = _sweep(both, merged)
        return excused._replace(decimated=True) if isinstance(excused, _Proof) else outcome
    return outcome


def _worst(
    both: tuple[Deviation, Deviation], values: list[np.ndarray], at_faces: bool = False
) -> tuple[float, _Witness]:
    """The largest of the values at either surface's vertices or faces, and its place."""
    side = int(values[1].max() > values[0].max())
    own, number = both[side].own, values[side].argmax()
    place = own.vertices[own.faces[number]].mean(0) if at_faces else own.vertices[number]
    return float(values[side][number]), _Witness(not side, place)


def _sweep(
    both: tuple[Deviation, Deviation], allowed: float, limit: float = 0
) -> _Proof | _Witness:
    """Hold every point of every face to the allowance, in the first surface's lengths."""
    found = []
    for side, deviation in enumerate(both):
        unit = 1.0 if side else 1 / deviation.pose.scale
        gaps, place = deviation.gaps(allowed / unit, limit / unit)
        if gaps.excess > 0:
            return _Witness(not side, place)
        found.append(Gaps(gaps.largest * unit, max(gaps.allowed * unit, allowed), 0))
    return _Proof(max(found), _worst(both, [deviation.distances for deviation in both])[1])
