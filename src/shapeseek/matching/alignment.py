"""Lay one surface on another: guess poses from their axes, rank the guesses, refine one.

Principal axes fix the pose of most shapes up to a few flips. Where spreads tie, as in a bolt, a
gear or a cube, the turn is guessed by bringing one vertex onto each vertex that could be its
twin. A pose that proves wrong leaves a witness, the place where it failed, such as the one small
hole in a disc. Witnesses then suggest poses of their own and count most in the ranking.
"""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from shapeseek.matching.bvh import closest_points
from shapeseek.matching.facets import edge_shares
from shapeseek.matching.icp import Correspondences, icp
from shapeseek.matching.spinning import respun
from shapeseek.matching.surface import FACING, LIMIT, Pose, Surface

_TRIES = 6  # poses, for each hand and scale
_RESPINS = 8  # that may be mended by a turn about an axis. One that cannot counts as three
# Tessellation can swing axes whose spreads are this close further than refining recovers.
_TIE = 0.08
_TWINS = 48
_SWEEP = 24
_PROBES = 64
_WITNESS_WEIGHT = 16
_FIT_POINTS = 400
_FIT_STEPS = 16
_FLIPS = np.array([np.diag(signs) for signs in itertools.product((1.0, -1.0), repeat=3)])
_UNTURNED = 1 + 2 * np.cos(np.radians(1))  # the trace of a turn by a degree
_SAME_TURN = 0.02  # between the elements of two matrices


class Witness(NamedTuple):
    """A place where a pose failed."""

    on_fixed: bool
    place: np.ndarray  # (3,)


class InitialPoses:
    """The poses worth trying for laying `moving` on `fixed`, at one scale and of one hand."""

    def __init__(self, fixed: Surface, moving: Surface, scale: float, mirrored: bool) -> None:
        self._fixed, self._moving, self._scale = fixed, moving, scale
        self._hand = -1 if mirrored else 1
        self._turns = np.empty((0, 3, 3))
        self._tried: list[np.ndarray] = []
        self._witnesses: list[Witness] = []
        self._failed: tuple[Pose, Witness] | None = None
        self._tries, self._respins = _TRIES, _RESPINS
        spread = fixed.spread + scale * moving.spread
        tied = spread[1:] > (1 - _TIE) * spread[:-1]
        self._round = bool(tied.all())
        self._axis = np.eye(3)[0 if tied[1] else 2] if tied.any() else None
        centred = Pose(_as_stored(fixed, moving), scale, np.zeros(3))
        in_place = centred._replace(shift=fixed.to_file.inverse(moving.to_file.shift))
        self._as_stored = [] if mirrored else [centred, in_place]
        self._add(_FLIPS)
        if self._axis is not None:
            self._add(_frames(self._axis, _ring(self._axis)) @ self._bases())
            points = moving.vertices[moving.corners]
            reach = points if self._round else np.cross(points, self._axis)
            self._follow(False, points[np.einsum("px,px->p", reach, reach).argmax()])

    def refined(self, within: float, rescale: bool) -> Pose | None:
        """The last pose, if a turn about an axis mends it. Otherwise the `next`, made exact."""
        if self._failed and self._axis is not None and self._respins > 0 and not self._round:
            pose, (on_fixed, place) = self._failed
            mended = respun(
                self._fixed, self._moving, pose, self._axis, place if on_fixed else pose(place)
            )
            self._respins -= 1 if mended else 3
            if mended:
                return mended  # ICP would only lose that turn again
        guess = self.next(within)
        return guess and refine(self._fixed, self._moving, guess, rescale=rescale)

    def next(self, within: float = np.inf) -> Pose | None:
        """The best pose not yet tried, if it leaves the surfaces `within` this, on average."""
        if not self._tries:
            return None
        self._tries -= 1
        # The way that the files have it comes first, or a symmetric copy could pass for turned.
        if self._as_stored:
            misses = [
                np.mean(_probe_gaps(self._fixed, self._moving, p) ** 2) for p in self._as_stored
            ]
            pose, self._as_stored = self._as_stored[int(np.argmin(misses))], []
            if min(misses) < min(within, LIMIT) ** 2:
                return pose
        turns = self._turns
        for tried in self._tried:
            turns = turns[np.abs(turns - tried).max((1, 2)) > 1e-9]
        errors = np.zeros(len(turns))
        for on_fixed, place in self._witnesses:
            errors += _WITNESS_WEIGHT * self._errors(turns, on_fixed, place[None])
        # Few probes weed out most guesses; the rest get them all.
        for start, stop, kept in ((0, 8, 96), (8, _PROBES, 16)):
            order = np.argsort(errors, kind="stable")[: kept if self._witnesses or start else None]
            turns, errors = turns[order], errors[order]
            for on_fixed, surface in ((True, self._fixed), (False, self._moving)):
                errors += self._errors(turns, on_fixed, surface.probes[start:stop])
        if not len(turns) or errors.min() > within**2 * 2 * _PROBES:
            return None
        self._tried.append(turns[errors.argmin()])
        return Pose(self._tried[-1], self._scale, np.zeros(3))

    def refute(self, pose: Pose, witness: Witness) -> None:
        """Learn from a pose that failed."""
        self._turns = self._turns[np.abs(self._turns - pose.turn).max((1, 2)) > _SAME_TURN]
        self._witnesses.append(witness)
        self._failed = pose, witness
        if self._axis is not None:
            self._follow(*witness)

    def _errors(self, turns: np.ndarray, on_fixed: bool, points: np.ndarray) -> np.ndarray:
        """(T,): the squared distances of (P, 3) points from the other surface, summed."""
        if on_fixed:
            other, placed = self._moving, points @ turns / self._scale
        else:
            other, placed = self._fixed, points @ turns.transpose(0, 2, 1) * self._scale
        distances = closest_points(other.bvh, placed.reshape(-1, 3)).distances
        return (distances.reshape(len(turns), len(points)) ** 2).sum(1)

    def _add(self, turns: np.ndarray) -> None:
        turns = turns.reshape(-1, 3, 3)
        self._turns = np.concatenate([self._turns, turns[np.linalg.det(turns) * self._hand > 0]])

    def _bases(self) -> np.ndarray:
        """(4, 1, 3, 3): the axis's own frame, with either end up and of either hand."""
        assert self._axis is not None
        return (_FLIPS[[0, 1, 4, 5]] @ _frames(self._axis, _ring(self._axis)[0]).T)[:, None]

    def _follow(self, on_fixed: bool, place: np.ndarray) -> None:
        """Add the turns that bring a place onto the other surface's vertices that lie like it."""
        own, other = (self._fixed, self._moving) if on_fixed else (self._moving, self._fixed)
        targets = other.vertices[other.corners] * (self._scale if on_fixed else 1 / self._scale)
        if self._round:
            points = own.vertices[own.corners]
            second = points[np.linalg.norm(np.cross(points, place), axis=1).argmax()]
            radii = np.linalg.norm(targets, axis=1)
            twins = targets[_least(np.abs(radii - np.linalg.norm(place)), _TWINS // 2)]
            turns = [_spins(_unit(place), second, _unit(twin), targets, 6) for twin in twins]
        else:
            assert self._axis is not None
            turns = [
                _spins(self._axis, place, end * self._axis, targets, _TWINS) for end in (1, -1)
            ]
        found = np.concatenate(turns)
        self._add(found.transpose(0, 2, 1) if on_fixed else found)


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-300)


def _least(values: np.ndarray, count: int) -> np.ndarray:
    """The places of the `count` least values, least first."""
    some = np.argpartition(values, min(count, len(values) - 1))[:count]
    return some[np.argsort(values[some], kind="stable")]


def _ring(axis: np.ndarray) -> np.ndarray:
    """(_SWEEP, 3) directions, evenly around one of the coordinate axes."""
    angles = np.arange(_SWEEP)[:, None] * (2 * np.pi / _SWEEP)
    return np.cos(angles) * np.roll(axis, 1) + np.sin(angles) * np.roll(axis, 2)


def _frames(axis: np.ndarray, towards: np.ndarray) -> np.ndarray:
    """(..., 3, 3) frames whose first column is `axis` and whose second leans `towards` (..., 3)."""
    third = _unit(np.cross(axis, towards))
    return np.stack([np.broadcast_to(axis, third.shape), np.cross(third, axis), third], -1)


def _spins(
    axis: np.ndarray, point: np.ndarray, new_axis: np.ndarray, targets: np.ndarray, count: int
) -> np.ndarray:
    """(T, 3, 3) turns of both hands that take one axis to the other and a point near a target."""
    heights = targets @ new_axis
    radii = np.sqrt((np.einsum("px,px->p", targets, targets) - heights**2).clip(0))
    radius = np.linalg.norm(np.cross(axis, point))
    twins = _least(np.hypot(heights - point @ axis, radii - radius), count)
    if radius < 1e-9:
        return np.empty((0, 3, 3))
    frames = _frames(new_axis, targets[twins[radii[twins] > 1e-7]])
    return np.concatenate([frames @ flip @ _frames(axis, point).T for flip in _FLIPS[:2]])


def refine(
    fixed: Surface, moving: Surface, pose: Pose, *, rescale: bool = False, by_facets: bool = False
) -> Pose:
    """A rough pose, made exact by ICP.

    It lays vertices on the curves that facets stand for, or `by_facets`, facets on facets.
    """
    # Vertices are exact, so they are fitted to the truer surface.
    if moving.detail > fixed.detail:
        return refine(moving, fixed, pose.inverse, rescale=rescale, by_facets=by_facets).inverse
    faces = moving.pick_faces(_FIT_POINTS)
    corners = np.eye(3)[np.arange(_FIT_POINTS) % 3]
    sources = moving.at(faces, (1 + corners) / 4 if by_facets else corners)[0]
    facing = FACING if fixed.is_mesh and moving.is_mesh else 0.0

    def correspond(points: np.ndarray, matrix: np.ndarray) -> Correspondences:
        own_normals = moving.normals[faces] @ Pose.of(matrix).turn.T
        distances, targets, weights = closest_points(fixed.bvh, points, 0.25, own_normals, facing)
        feet, normals = fixed.at(targets, weights)
        offsets = points - feet
        normals = normals if fixed.is_mesh else _unit(offsets)
        # The true surface is the target, and lies this far over the facets that stand for it.
        bulges = np.zeros(len(points))
        if not (fixed.is_exact or by_facets):
            bulges = np.vecdot(edge_shares(weights), fixed.facets.bulges[targets])
        heights = np.where(targets < 0, np.nan, np.vecdot(offsets, normals) - bulges)
        return Correspondences(normals, heights, np.hypot(distances, bulges))

    matrix = icp(sources, pose.matrix, correspond, _FIT_STEPS, scale=rescale)
    return Pose.of(matrix) if rescale else Pose.of(matrix)._replace(scale=pose.scale)


def closest_pose(
    fixed: Surface,
    moving: Surface,
    scale: float,
    hands: Sequence[bool] = (False, True),
    within: float = np.inf,
) -> Pose | None:
    """For shapes that differ. They keep their hands unless the mirror image fits far better."""
    if moving.detail > fixed.detail:
        back = closest_pose(moving, fixed, 1 / scale, hands, within / scale)
        return back and back.inverse
    poses = []
    for mirrored in hands:
        guesses = InitialPoses(fixed, moving, scale, mirrored)
        # Curves leave a round part free to turn, and so to lose facets that the two share.
        by_facets = moving.is_mesh and not fixed.is_exact
        while guess := guesses.next(within):
            if by_facets:
                poses.append(refine(fixed, moving, guess, by_facets=True))
            poses.append(refine(fixed, moving, guess))
            guesses.refute(poses[-1], worst_probe(fixed, moving, poses[-1])[1])
            by_facets = False  # the likeliest guess is enough

    def cost(pose: Pose) -> float:
        handicap = 4 if pose.mirrored else 1.1 if is_turned(fixed, moving, pose) else 1
        return roughness(fixed, moving, pose, _FIT_POINTS) * handicap

    return min(poses, key=cost, default=None)


def even_scale(fixed: Surface, moving: Surface) -> float:
    """The scale of a pose that makes the two of one size."""
    spreads = [float(np.linalg.norm(surface.spread)) or 1.0 for surface in (fixed, moving)]
    return spreads[0] / spreads[1]


def is_turned(fixed: Surface, moving: Surface, pose: Pose) -> bool:
    """Does the pose do more than shift and scale what the files hold?"""
    return bool(np.trace(pose.turn @ _as_stored(fixed, moving).T) < _UNTURNED)


def worst_probe(fixed: Surface, moving: Surface, pose: Pose) -> tuple[float, Witness]:
    gaps = _probe_gaps(fixed, moving, pose)
    side, probe = np.unravel_index(gaps.argmax(), gaps.shape)
    return float(gaps.max()), Witness(not side, (fixed, moving)[side].probes[probe])


def roughness(fixed: Surface, moving: Surface, pose: Pose, probes: int = _PROBES) -> float:
    """A mean gap that a few large ones sway little, and that ties between near-exact fits."""
    return float(_probe_gaps(fixed, moving, pose, probes).mean()) + LIMIT / 100


def _probe_gaps(fixed: Surface, moving: Surface, pose: Pose, count: int = _PROBES) -> np.ndarray:
    """(2, P): the distances of each surface's probes from the other."""
    back = closest_points(moving.bvh, pose.inverse(fixed.probes[:count])).distances * pose.scale
    return np.stack([back, closest_points(fixed.bvh, pose(moving.probes[:count])).distances])


def _as_stored(fixed: Surface, moving: Surface) -> np.ndarray:
    """(3, 3): the turn that lines up the two files' own axes."""
    return fixed.to_file.turn.T @ moving.to_file.turn
