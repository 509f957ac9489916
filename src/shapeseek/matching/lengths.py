"""Is one shape another cut to a different length, as two screws of one thread are?

Such a pair may look nothing alike. But their boxes share two sides, and each end of one lies on
an end of the other.
"""

from itertools import permutations, product
from typing import NamedTuple

import numpy as np

from shapeseek.geometry.surfels import Surfels, squared_distances
from shapeseek.matching.results import COMPARATIVES, Change

_SAME_SIDE = 0.006  # as a share: the flats of a coarse circle take off about this much
_GAP = 0.01  # of the longer side of the section
# How many points of either surface are tried, and the share that must fit: a few turn most poses
# away. Not all need fit, since a hexagon socket may be turned another way.
_ROUNDS = ((32, 0.7), (256, 0.88))
_FEW = 4  # points, which may miss by chance
_FLIPS = [np.diag(signs) for signs in product((1, -1), repeat=3)]
Sides = tuple[float, float, float]


class Boxed(NamedTuple):
    """A surface along the sides of its box, about the middle of that."""

    points: np.ndarray  # (N, 3)
    normals: np.ndarray  # (N, 3)
    sides: np.ndarray  # (3,)
    spacing: float

    @classmethod
    def of(cls, surfels: Surfels, axes: np.ndarray, sides: Sides) -> "Boxed":
        """`axes` (9,) are the box's, as three right-handed rows."""
        turn = axes.reshape(3, 3) @ surfels.matrix[:3, :3]
        points, normals = surfels.points @ turn.T, surfels.normals @ turn.T / surfels.diameter
        middle = (points.min(0) + points.max(0)) / 2
        return cls(points - middle, normals, np.array(sides), surfels.spacing * surfels.diameter)


def size_gaps(others: np.ndarray, own: Sides) -> np.ndarray:
    """(...,): how far boxes (..., 3) are from one, as the summed logs of their sides' ratios."""
    thinnest = 1e-3 * own[0] or 1  # a sheet has no thickness to compare
    return np.abs(np.log((others + thinnest) / np.add(own, thinnest))).sum(-1)


def length_changes(own: np.ndarray, others: np.ndarray) -> np.ndarray:
    """(N,): by how much a side of each box (N, 3) differs from `own` (3,), if no other does.

    It is infinite for the rest, and 0 if all three agree.
    """
    gaps = np.abs(others[:, list(permutations(range(3)))] - own)  # (N, 6, 3)
    differs = gaps > _SAME_SIDE * own
    return np.where(differs.sum(2) <= 1, (gaps * differs).sum(2), np.inf).min(1)


def length_change(first: Sides, second: Sides) -> tuple[Change, float]:
    """How the second of two lengths differs from the first, and by what share of that side."""
    gaps = np.array(list(permutations(second))) - first
    gaps = gaps[np.sort(np.abs(gaps) / np.add(first, 1e-30), 1)[:, 1].argmin()]
    side = int(np.abs(gaps).argmax())
    change = Change(f"{{}} {COMPARATIVES[side][int(gaps[side] < 0)]}", float(abs(gaps[side])))
    return change, change.length / (first[side] or 1e-30)


def is_other_length(first: Boxed, second: Boxed) -> bool:
    for order in permutations(range(3)):
        sides = second.sides[list(order)]
        (differing,) = np.nonzero(np.abs(sides - first.sides) > _SAME_SIDE * first.sides)
        turns = [flip @ np.eye(3)[list(order)] for flip in _FLIPS if len(differing) == 1]
        for turn in (turn for turn in turns if np.linalg.det(turn) > 0):
            turned = Boxed(second.points @ turn.T, second.normals @ turn.T, sides, second.spacing)
            if all(_agreement(first, turned, differing[0], n) >= least for n, least in _ROUNDS):
                return True
    return False


def _agreement(first: Boxed, second: Boxed, axis: int, probes: int) -> float:
    """How much fits if the shorter is cut at the best place, and laid on the longer's two ends."""
    short, long = sorted((first, second), key=lambda one: one.sides[axis])
    extra = long.sides[axis] - short.sides[axis]
    shift = np.eye(3)[axis] * extra / 2
    gap = np.full(3, _GAP * np.delete(short.sides, axis).max())
    gap[axis] = max(gap[axis], long.sides[axis] / 200)  # surfels are stored in 255 steps of a side
    cuts = np.linspace(-0.5, 0.5, 33)[:, None] * short.sides[axis]
    shares = []
    for one, other, sign in ((short, long, 1), (long, short, -1)):
        along, half = one.points[:, axis], extra / 2 * (one is long)
        for way in (-1, 1):  # an end face is little of the surface, but tells a cut from a break
            is_end = (way * along > one.sides[axis] / 2 - gap[axis]) & (
                way * one.normals[:, axis] > 0.99
            )
            on = _lie_on(one, np.flatnonzero(is_end)[:probes], way * sign * shift, other, gap)
            if (~on).sum() > on.sum() + _FEW:
                return 0
        # The first points of a long rod all lie on its middle, which tells nothing.
        rows = np.flatnonzero(np.abs(along) >= half - short.sides[axis] / 2)[:probes]
        low, high = along[rows] <= cuts - half, along[rows] > cuts + half
        on_low, on_high = (_lie_on(one, rows, way * sign * shift, other, gap) for way in (-1, 1))
        shares.append(((low & on_low) | (high & on_high)).sum(1) / (low | high).sum(1).clip(1))
    return float(np.min(shares, 0).max())


def _lie_on(
    one: Boxed, rows: np.ndarray, shift: np.ndarray, other: Boxed, gap: np.ndarray
) -> np.ndarray:
    """(R,): has each of these points, once shifted, a disc of the other within (3,) beneath it?"""
    points, reach = one.points[rows] + shift, other.spacing + gap.max()
    own, near = np.nonzero(squared_distances(points, other.points) < reach**2)
    normals = (one.normals[rows][own] + other.normals[near]) / 2  # no arc has a height over these
    heights = np.abs(np.vecdot(points[own] - other.points[near], normals))
    is_on = (heights < np.linalg.norm(normals * gap, axis=1)) & (np.vecdot(normals, normals) > 0.9)
    return np.bincount(own, is_on, len(rows)) > 0
