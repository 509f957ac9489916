"""Prove that two shapes are one: find a pose that leaves no gap but what their files explain.

Verdicts are stored: a change to what is accepted here must raise the library's RULE_VERSION.
"""

from typing import NamedTuple

import numpy as np

from shapeseek.matching.alignment import (
    InitialPoses,
    Witness,
    even_scale,
    is_turned,
    roughness,
    worst_probe,
)
from shapeseek.matching.deviation import DEPTHS_ALLOWED, Deviation, both_ways, have_same_facets
from shapeseek.matching.exact import ExactGaps
from shapeseek.matching.results import Verdict
from shapeseek.matching.rounding import TIGHT, most_rounding, rounding
from shapeseek.matching.surface import LIMIT, Pose, Surface

_LARGEST_TOLERANCE = 0.05
_GUESSING = 0.005  # the mean gap that refining a pose may still close
_MOST_OFF = 0.2  # of an export's vertices, which lie off the true surface
_WORSE_FIT, _WORSE_CORNER = 1.5, 3  # in the mean gap, and in that of the farthest vertex
# Tessellation changes a shape's measured size, its spreads and its area by less than these.
_SAME_SIZE, _SAME_SPREAD, _SAME_AREA = 0.02, 0.03, 0.06


class Proof(NamedTuple):
    """The second surface laid on the first. Lengths are shares of the first's diameter."""

    pose: Pose
    deviation: float  # the largest distance between the surfaces, either way
    tolerance: float  # what was explained where they lie farthest apart


def prove_copy(first: Surface, second: Surface, tolerance: float | None = None) -> Proof | None:
    """How the second shape is a copy of the first, if it is one.

    A `tolerance` in the first's units holds everywhere. Without one, a gap passes only where
    rounding or flat facets explain it. One size and hand is preferred to any other.
    """
    return prove_at_size(first, second, tolerance) or prove_rescaled(first, second, tolerance)


def prove_at_size(first: Surface, second: Surface, tolerance: float | None) -> Proof | None:
    given, scale = tolerance_share(tolerance, first), second.size / first.size
    if abs(np.log(scale / even_scale(first, second))) > max(_SAME_SIZE, 4 * (given or 0)):
        return None
    return _search(first, second, scale, False, given)


def prove_rescaled(first: Surface, second: Surface, tolerance: float | None) -> Proof | None:
    """For shapes that are no copies at their own sizes."""
    scale = even_scale(first, second)
    if abs(np.log(second.size / first.size / scale)) <= TIGHT:
        return None
    proof = _search(first, second, scale, True, tolerance_share(tolerance, first))
    return proof if proof and _is_scale_seen(first, second, proof.pose) else None


def verdict_of(first: Surface, second: Surface, proof: Proof) -> Verdict:
    """In the first's own lengths."""
    scale = second.size / first.size / proof.pose.scale
    return Verdict(
        scale=1.0 if abs(scale - 1) < TIGHT else scale,
        mirrored=proof.pose.mirrored,
        turned=is_turned(first, second, proof.pose),
        deviation=proof.deviation * first.size,
        tolerance=proof.tolerance * first.size,
    )


def tolerance_share(tolerance: float | None, surface: Surface) -> float | None:
    """A tolerance meant for large parts must not make all small ones alike."""
    return None if tolerance is None else min(tolerance / surface.size, _LARGEST_TOLERANCE)


def _is_scale_seen(first: Surface, second: Surface, pose: Pose) -> bool:
    """A rod that is a hair longer would also fit if it were scaled. Its width must tell."""
    change = abs(np.log(pose.scale * first.size / second.size))
    half_width = 3**0.5 * first.spread[1]
    return change > _SAME_SIZE or change * half_width > 2 * rounding(both_ways(first, second, pose))


def _search(
    first: Surface, second: Surface, scale: float, rescale: bool, given: float | None
) -> Proof | None:
    """Try the likeliest poses of one hand and then of the other."""
    if first.is_mesh != second.is_mesh or not (given or _could_be_one(first, second, scale)):
        return None
    best, limit, smoothest, closest = None, given or LIMIT, np.inf, np.inf
    for mirrored in (False, True):
        guesses = InitialPoses(first, second, scale, mirrored)
        while pose := guesses.refined(limit + _GUESSING * (best is None), rescale):
            gap, witness = worst_probe(first, second, pose)
            if rescale and gap < limit and abs(pose.scale * first.size / second.size - 1) < TIGHT:
                return best  # they are of one size, which has been tried
            # What the best fit shows to be an edit, a clearly worse one must not pass as facets.
            rough = roughness(first, second, pose)
            smoothest = min(smoothest, rough)
            is_poor = gap > limit or (given is None and rough > _WORSE_FIT * smoothest)
            outcome: Proof | Witness = witness
            if not is_poor:
                both = both_ways(first, second, pose)
                bound = limit if given else min(limit, _WORSE_CORNER * closest + rounding(both))
                outcome = _examine(both, bound, given)
                closest = min(closest, max(one.distances.max() for one in both))
            if isinstance(outcome, Proof):
                best = outcome if outcome.deviation <= limit or best is None else best
                # Two exports of one mesh have a pose in which their very facets agree.
                if outcome.deviation < TIGHT or len(first.faces) != len(second.faces):
                    return best
                limit, outcome = min(limit, outcome.deviation / 2), witness
            guesses.refute(pose, outcome)
        if best:
            break
    return best


def _could_be_one(first: Surface, second: Surface, scale: float) -> bool:
    """In any pose. This sees what a distance cannot: a sheet made thicker, or a thin shell."""
    noise = most_rounding(first, second)
    spreads = first.spread, second.spread * scale
    squares = np.abs(spreads[0] ** 2 - spreads[1] ** 2)
    if (squares > _SAME_SPREAD * (spreads[0] ** 2 + spreads[1] ** 2) + (noise / 5) ** 2).any():
        return False
    if (
        first.is_mesh
        and abs(np.log(second.areas.sum() * scale**2 / first.areas.sum())) > _SAME_AREA
    ):
        return False
    apart = np.abs(spreads[0] - spreads[1]).max()
    if apart < noise:  # which spares an exact copy the work on its facets
        return True
    return apart < noise + DEPTHS_ALLOWED * (first.deepest_facet + second.deepest_facet)


def _examine(
    both: tuple[Deviation, Deviation], limit: float, given: float | None
) -> Proof | Witness:
    """Measure one pose, cheapest test first."""
    first, second, pose = both[0].own, both[1].own, both[1].pose
    side = int(both[1].distances.max() > both[0].distances.max())
    farthest = both[side].distances.max()
    witness = Witness(not side, both[side].own.vertices[both[side].distances.argmax()])
    if farthest > limit:
        return witness
    if first.is_exact or second.is_exact:
        return _examine_exactly(both, given)
    if given is not None:
        return _sweep(both, given)

    base = rounding(both)
    outcome = _sweep(both, base) if farthest <= base else witness
    if isinstance(outcome, Proof) or not first.is_mesh:
        return outcome
    same_facets = have_same_facets(first, second, pose.scale)
    for side in (0, 1):
        edits, own = both[side].edits(both[1 - side], base, same_facets), both[side].own
        if edits.any():
            return Witness(not side, own.vertices[own.faces[edits.argmax()]].mean(0))
    outcome = _sweep(both, base, LIMIT)
    if isinstance(outcome, Witness):
        return outcome
    explained = min(base + max(deviation.typical_depth() for deviation in both), LIMIT)
    return outcome._replace(tolerance=max(explained, outcome.deviation))


def _examine_exactly(both: tuple[Deviation, Deviation], given: float | None) -> Proof | Witness:
    pose, base = both[1].pose, given or rounding(both)
    for side, one in enumerate(both):  # most edits move a vertex, which is far quicker to see
        if one.other.is_exact:
            errors = max(one.own.errors.max() * one.pose.scale, one.other.errors.max())
            gaps = (one.distances - errors) * one.own.is_corner * (1 if side else pose.scale)
            strays = 0 if one.own.is_exact else DEPTHS_ALLOWED * one.own.deepest_facet
            if gaps.max() > base + strays or np.mean(gaps > base) > _MOST_OFF:
                return Witness(not side, one.own.vertices[gaps.argmax()])
    measured = ExactGaps(both[0].own, both[1].own, pose, base, given is not None)
    if found := measured.unexplained():
        return Witness(not found[0], found[1])
    return Proof(pose, *measured.largest())


def _sweep(both: tuple[Deviation, Deviation], allowed: float, limit: float = 0) -> Proof | Witness:
    """Hold every point of every face to the allowance, in the first surface's lengths."""
    largest = 0.0
    for side, deviation in enumerate(both):
        unit = 1.0 if side else 1 / deviation.pose.scale
        gaps, place = deviation.gaps(allowed / unit, limit / unit)
        if gaps.excess > 0:
            return Witness(not side, place)
        largest = max(largest, gaps.largest * unit)
    return Proof(both[1].pose, largest, max(allowed, largest))
