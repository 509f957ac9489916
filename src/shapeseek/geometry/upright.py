"""Which way is up, for a file that does not say."""

import numpy as np

from shapeseek.geometry.sampling import sample_points
from shapeseek.geometry.shapes import Axis, Shape

_CELLS = 6
_CONTACT = 0.03  # of the height
_HABIT = 0.25  # how much better the other axis must look than the format's usual one


def guess_up(shape: Shape, usual: Axis = "z") -> Axis:
    """Y or Z: things stand at height zero on a wide base, and their top is unlike their bottom."""
    points = sample_points(shape, 2048)
    low, sides = points.min(0), np.ptp(points, axis=0)
    if not (sides > 1e-6 * sides.max()).all():
        return usual
    points = (points - low) / sides
    counts = np.histogramdd(points, _CELLS, [(0, 1)] * 3)[0] / len(points)

    def merit(axis: int) -> float:
        lopsided = np.abs(counts - np.flip(counts, axis)).sum() / 2
        feet = np.delete(points[points[:, axis] < _CONTACT], axis, axis=1)
        stance = np.ptp(feet, axis=0).min()
        is_on_floor = abs(low[axis]) < _CONTACT * sides[axis]
        return float(2 * min(lopsided, 0.4) + stance + 0.5 * is_on_floor)

    lead = merit(1) - merit(2) + (_HABIT if usual == "y" else -_HABIT)
    return "y" if lead > 0 else "z"
