"""A scan's surfels, made ready to be laid on many models."""

from itertools import permutations, product
from typing import NamedTuple

import numpy as np

from shapeseek.geometry.surfels import Surfels, squared_distances
from shapeseek.matching.partial import kernels

_PAIRS = 24
_SHAKES, _SHAKE = 96, 0.11  # how often, and how far, a pair is bent to list the keys it may have
_ANCHORS, _GRID, _ROUGH = 176, 640, 448  # of the model's surfels that each step uses
_TRIES = {False: 96, True: 400}  # of each pair, by whether the scale is free
# The width of the loss at each step of ICP, as a share of the scan's diameter.
_ROUGH_WIDTHS = np.array([0.04, 0.03, 0.02, 0.015], np.float32)
_FINE_WIDTHS = np.array([0.02, 0.015, 0.01, 0.01, 0.007, 0.007, 0.005, 0.005], np.float32)
_DISC = 0.75  # a surfel's radius, in spacings
_SWAPS = np.array(
    [np.diag(s)[[*p]] for s in product((1, -1), repeat=3) for p in permutations(range(3))]
)
_TURNS = _SWAPS[np.linalg.det(_SWAPS) > 0]  # that take axes to axes


class Scales(NamedTuple):
    """The range of the scan's diameter over the model's."""

    low: float
    high: float


class Rough(NamedTuple):
    loss: float
    poses: np.ndarray  # (H, 13), the best first; see kernels.py


class Scan:
    def __init__(self, surfels: Surfels, seed: int = 0) -> None:
        self.surfels = surfels
        points, normals = surfels.points, surfels.normals
        near = squared_distances(points[:384], points) < (1.5 * surfels.spacing) ** 2
        agreeing = np.vecdot(np.abs(normals[:384] @ normals.T), near) - 1  # less its own
        flatness = agreeing / (near.sum(1) - 1).clip(1)
        sure = np.flatnonzero(flatness >= min(np.quantile(flatness, 0.4), 0.97))  # of their normals
        self._probes = _columns(surfels, sure[:40])
        self._pairs, *self._table = _pair_table(surfels, _telling_pairs(surfels, sure, seed))
        # The first of the farthest points are tips and strays.
        self._few, self._some = _columns(surfels, slice(16, 64)), _columns(surfels, slice(192))
        self._many = _columns(surfels, slice(640))

    def roughly(self, model: Surfels, scales: Scales) -> Rough:
        """The likeliest poses, in about a millisecond, or three if the scale is free."""
        coarse = _columns(model, slice(_GRID))
        anchors, tries = min(_ANCHORS, coarse.shape[1]), _TRIES[scales.low < scales.high]
        poses, misfits = kernels.propose(
            self._probes, self._pairs, *self._table, coarse, anchors, *scales, tries
        )
        best = np.argsort(misfits)[:5]
        poses = poses[best[misfits[best] < 0.8]]
        coarse = np.ascontiguousarray(coarse[:, :_ROUGH])
        radius = _DISC * (model.area / coarse.shape[1]) ** 0.5
        if scales.low < scales.high:
            starts = self._axis_to_axis(model, scales)
            losses = kernels.refine(self._few, coarse, starts, radius, _ROUGH_WIDTHS[:1], *scales)
            poses = np.r_[poses, starts[np.argsort(losses)[:2]]]
        losses = kernels.refine(self._few, coarse, poses, radius, _ROUGH_WIDTHS, *scales)
        return Rough(losses.min(initial=np.inf), poses[np.argsort(losses)[:3]])

    def finely(self, model: Surfels, poses: np.ndarray, scales: Scales) -> np.ndarray:
        """(13,): what becomes of the best of the (H, 13) poses."""
        columns, radius = _columns(model, slice(None)), _DISC * model.spacing
        widths, poses = np.hypot(_FINE_WIDTHS, np.float32(self.surfels.noise)), poses.copy()
        losses = kernels.refine(self._some, columns, poses, radius, widths[:4], *scales)
        best = poses[[losses.argmin()]]
        kernels.refine(self._some, columns, best, radius, widths[3:], *scales)
        return best[0]

    def measure(self, model: Surfels, pose: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Signed distances (N,) of its first points from the model, and their normals' cosines."""
        columns = _columns(model, slice(None))
        return kernels.measure(self._many, columns, pose, _DISC * model.spacing)

    def _axis_to_axis(self, model: Surfels, scales: Scales) -> np.ndarray:
        """(24, 13): the poses that suit a scan of all of the model. They need no sound normals."""
        own, other = self.surfels.points, model.points
        scale = np.clip(np.linalg.norm(other.std(0)) / np.linalg.norm(own.std(0)), *scales)
        shifts = other.mean(0) - scale * _TURNS @ own.mean(0)
        return np.c_[_TURNS.reshape(-1, 9), shifts, np.full(len(shifts), scale)].astype(np.float32)


def matrix_of(pose: np.ndarray) -> np.ndarray:
    """(4, 4) from (13,)"""
    left, _, right = np.linalg.svd(pose[:9].reshape(3, 3).astype(float))  # square to 16 digits
    return np.r_[np.c_[pose[12] * left @ right, pose[9:12]], [[0, 0, 0, 1]]]


def _columns(surfels: Surfels, rows: np.ndarray | slice) -> np.ndarray:
    """(6, N)"""
    return np.concatenate([surfels.points[rows], surfels.normals[rows]], 1).T.copy()


def _telling_pairs(surfels: Surfels, among: np.ndarray, seed: int) -> np.ndarray:
    """(2, _PAIRS) rows: long pairs of rare kinds, since two points of a plane fit all over it."""
    rng = np.random.default_rng(seed)
    ends = rng.choice(among, (2, 4000))
    (p, q), (m, n) = surfels.points[ends], surfels.normals[ends]
    lengths = np.linalg.norm(q - p, axis=1).clip(1e-6)
    slopes = np.sort(np.abs([np.vecdot(q - p, m), np.vecdot(q - p, n)]) / lengths, 0)
    kinds = [16, 4, 1] @ (np.r_[slopes, [np.abs(np.vecdot(m, n))]] * 3.9).astype(int)
    # A normal along the line says nothing of the turn about it.
    usable = (lengths > 0.35 * lengths.max()) & (slopes[0] < 0.8)
    odds = (usable + 1e-9) * lengths / np.bincount(kinds, usable).clip(12)[kinds] ** 0.8
    return ends[:, rng.choice(len(odds), _PAIRS, replace=False, p=odds / odds.sum())]


def _pair_table(surfels: Surfels, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """`pairs`, `starts` and `listed` for `kernels.propose`, from (2, B) rows.

    Each pair is entered both ways round, with each normal both ways up. An entry has its length,
    its middle, three axes, and the sign with which the second normal went into those.
    """
    ends = np.stack([ends, ends[::-1]], 2).reshape(2, -1).repeat(4, 1)
    count = ends.shape[1]
    signs = np.tile([(1, 1, -1, -1), (1, -1, 1, -1)], count // 4)
    (p, q), (m, n) = surfels.points[ends], surfels.normals[ends] * signs[..., None]
    along = _unit(q - p)
    sign = np.where(np.vecdot(np.cross(along, m), np.cross(along, n)) < 0, -1, 1)[:, None]
    across = _unit(np.cross(along, m + sign * n))
    lengths = np.linalg.norm(q - p, axis=1).clip(1e-6)
    pairs = np.c_[lengths, (p + q) / 2, along, across, np.cross(along, across), sign]

    shakes = np.random.default_rng(0).uniform(-_SHAKE, _SHAKE, (_SHAKES, 3, 3)) * [[0.6], [1], [1]]
    shaken = _unit((np.stack([along, m, n], 1)[:, None] + shakes).astype(np.float32))
    keys = kernels.pair_keys(np.ascontiguousarray(shaken.reshape(-1, 9).T))
    has = np.zeros((2 * kernels.ANGLE_BINS**3, count), bool)
    has[keys, np.arange(count).repeat(_SHAKES)] = True
    keys, listed = np.divmod(np.flatnonzero(has), count)
    starts = np.searchsorted(keys, np.arange(len(has) + 1))
    return pairs.astype(np.float32), starts.astype(np.int32), listed.astype(np.int32)


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.sqrt(np.vecdot(vectors, vectors)).clip(1e-9)[..., None]
