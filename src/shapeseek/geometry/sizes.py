"""A shape's dimensions, measured so that they do not depend on how the file turned it."""

from functools import cache
from typing import NamedTuple

import numpy as np

from shapeseek.geometry import Mesh, Shape
from shapeseek.geometry.pose import Frame, corners
from shapeseek.geometry.sampling import sample_oriented, sample_points

_POINTS_PER_STEP = 20_000
_ENOUGH_POINTS = 200_000
_STARTS = 4
_LEAST_FLAT = 0.01  # of the surface


class Box(NamedTuple):
    dimensions: tuple[float, float, float]  # the longest first, to five digits
    axes: np.ndarray  # (3, 3) right-handed rows, along those


def box_of(shape: Shape, frame: Frame) -> Box:
    """The box that one would draw around a shape.

    The principal axes give that box for anything symmetric, such as an aeroplane, but run aslant
    through a lopsided bracket. The snuggest box is the other way about, and a machined part's flat
    faces are exact where it has some. The box with the most surface against its walls is taken.
    """
    points = corners(shape)
    some = points[:: len(points) // _ENOUGH_POINTS + 1]  # to choose the axes; all are measured
    outer = frame.local(_outermost(some, frame)).astype(np.float32)
    sample = frame.local(sample_points(shape, 512))
    # Each in the frame's coordinates, with how much less contact it may have and still be taken.
    boxes = [(np.eye(3), 0.1), (_snuggest_axes(outer), 0.0)]
    if isinstance(shape, Mesh) and (flat := _axes_of_flats(shape, frame)) is not None:
        boxes.append((flat, 0.15))
    best = max(boxes, key=lambda box: _contact(sample @ box[0].T, outer @ box[0].T) + box[1])
    axes = best[0] @ frame.axes
    sides, drawn = np.array([np.ptp(points @ axis) for axis in axes]), shape.extents
    # The axes are only approximate, and most files are drawn square to their own.
    if abs(drawn.max() - sides.max()) < 0.01 * sides.max():
        sides[sides.argmax()] = drawn.max()
        if drawn.prod() <= 1.05 * sides.prod():
            sides, axes = drawn, np.eye(3)
    order = np.argsort(-sides, kind="stable")
    longest, middle, shortest = (float(f"{side:.5g}") for side in sides[order])
    axes = axes[order] * np.sign(np.linalg.det(axes[order]))
    return Box((longest, middle, shortest if shortest > 1e-7 * longest else 0.0), axes)


def _axes_of_flats(mesh: Mesh, frame: Frame) -> np.ndarray | None:
    """(3, 3) rows: the normals of the largest flat faces, and of the largest across those."""
    normals = sample_oriented(mesh, 512)[1] @ frame.axes.T
    cosines = np.abs(normals @ normals.T)
    shares = (cosines > 1 - 1e-6).mean(1)
    first = shares.argmax()
    shares[cosines[first] > 1e-3] = 0
    if shares.max() < _LEAST_FLAT:
        return None
    return np.linalg.qr(normals[[first, shares.argmax()]].T, "complete")[0].T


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
