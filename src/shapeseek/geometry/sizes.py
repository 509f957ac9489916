"""A shape's size, measured so that it does not depend on how the file turned it."""

from functools import cache

import numpy as np

from shapeseek.geometry import Shape
from shapeseek.geometry.pose import Frame, corners
from shapeseek.geometry.sampling import sample_points

_POINTS_PER_STEP = 20_000
_STARTS = 4


def size_of(shape: Shape, frame: Frame) -> float:
    """The longest side of the box that one would draw around a shape, to five digits.

    The principal axes give that box for anything symmetric, such as an aeroplane, but run aslant
    through a lopsided bracket. The snuggest box is the other way about. So the snuggest is taken
    when more of the surface lies against its walls.
    """
    points = corners(shape)
    outer = frame.local(_outermost(points, frame)).astype(np.float32)
    sample = frame.local(sample_points(shape, 512))
    snug = _snuggest_axes(outer)
    fits_better = _contact(sample @ snug.T, outer @ snug.T) > _contact(sample, outer) + 0.1
    axes = snug @ frame.axes if fits_better else frame.axes
    size, drawn = max(np.ptp(points @ axis) for axis in axes), shape.extents.max()
    # The axes are only approximate, and most files are drawn square to their own.
    return float(f"{drawn if abs(drawn - size) < 0.01 * size else size:.5g}")


def _contact(sample: np.ndarray, outer: np.ndarray) -> float:
    """How much of the (S, 3) sample touches the box around the (N, 3) outer points."""
    low, high = outer.min(0), outer.max(0)
    touching = np.minimum(sample - low, high - sample) < 0.015 * (high - low)
    # The roots keep the two faces of a flat part from hiding what its edges say.
    return float(np.sqrt(touching.mean(0)).sum())


def _outermost(points: np.ndarray, frame: Frame) -> np.ndarray:
    """Up to 256 of the (N, 3) points, which span nearly the same hull."""
    if len(points) <= 256:
        return points
    stretch = frame.axes / frame.spread.clip(1e-3 * frame.radius)[:, None]
    directions = (_turns(128, np.inf)[:, 0] @ stretch).astype(np.float32)
    kept = []
    for start in range(0, len(points), _POINTS_PER_STEP):
        part = points[start : start + _POINTS_PER_STEP]
        heights = directions @ (part - frame.centre).T.astype(np.float32)
        kept.append(part[np.unique([heights.argmin(1), heights.argmax(1)])])
    return _outermost(np.concatenate(kept), frame)


def _snuggest_axes(points: np.ndarray) -> np.ndarray:
    """(3, 3) rows: try turns of every kind, then ever smaller changes to the best few."""

    def girths(axes: np.ndarray) -> np.ndarray:
        heights = points @ axes.reshape(-1, 3).T
        return np.ptp(heights, axis=0).reshape(axes.shape[:-1]).sum(-1)

    turns = _turns(400, np.inf)
    best = turns[np.argsort(girths(turns))[:_STARTS]]
    for reach in 0.12 * 0.7 ** np.arange(14):
        tries = _turns(24, reach) @ best[:, None]
        best = tries[np.arange(_STARTS), girths(tries).argmin(1)]
    return best[girths(best).argmin()]


@cache
def _turns(count: int, reach: float) -> np.ndarray:
    """(count, 3, 3) fixed rotations of about `reach` radians, or any at all. The first is none."""
    rng = np.random.default_rng(int(1e6 / reach))
    w, (x, y, z) = rng.normal(size=count), rng.normal(size=(3, count))
    if np.isfinite(reach):
        w = np.full(count, 2 / reach)
    x[0] = y[0] = z[0] = 0
    cross = np.array([[0 * x, -z, y], [z, 0 * x, -x], [-y, x, 0 * x]]).transpose(2, 0, 1)
    scale = (2 / (w * w + x * x + y * y + z * z))[:, None, None]
    return (np.eye(3) + scale * (w[:, None, None] * cross + cross @ cross)).astype(np.float32)
