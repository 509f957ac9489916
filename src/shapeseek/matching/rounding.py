"""The gap that rounded coordinates leave between two files of one mesh."""

import numpy as np

from shapeseek.matching.deviation import Deviation
from shapeseek.matching.surface import Surface

# Shares of the diameter. TIGHT covers six printed digits and LOOSE a 14-bit grid, as Draco's.
TIGHT = 2e-5
_LOOSE = 6e-5
_COARSEST_ROUNDING = 1e-3
# A CAD file and its export agree to this share, and any two with a CAD file to these millimetres.
_EXPORT, _LEAST_MM, _MOST_MM = 1e-4, 0.001, 0.01
_FEWEST_FOR_A_GRID = 50  # vertices, to tell coarse rounding from an edit


def most_rounding(first: Surface, second: Surface) -> float:
    """No pose makes `rounding` larger than this."""
    if first.is_exact or second.is_exact:
        return _exact_rounding(first, second)
    has_grid = min(len(first.vertices), len(second.vertices)) > _FEWEST_FOR_A_GRID
    return (1.5 * _COARSEST_ROUNDING if has_grid else _LOOSE) + first.rounding + second.rounding


def rounding(both: tuple[Deviation, Deviation]) -> float:
    """The gap that rounded coordinates explain."""
    if both[0].own.is_exact or both[1].own.is_exact:
        return _exact_rounding(both[0].own, both[1].own)
    coarse = min(both, key=lambda deviation: len(deviation.points))
    own = coarse.own
    stored = own.rounding + coarse.other.rounding
    shifts = np.linalg.norm(coarse.to_twins, axis=1)
    unmoved = (shifts < TIGHT / 10 + stored)[own.faces].mean(1)
    if np.average(unmoved, weights=own.areas) > 0.2:
        return TIGHT + stored
    # Rounding moves every vertex a little, and the two ends of an edge independently.
    usual, most = np.quantile(shifts, [0.5, 0.9])
    ends = (own.faces[:, 0], own.faces[:, 1]) if own.is_mesh else (np.s_[1:], np.s_[:-1])
    apart = np.linalg.norm(coarse.to_twins[ends[0]] - coarse.to_twins[ends[1]], axis=1)
    in_pairs = len(shifts) > max(_FEWEST_FOR_A_GRID, 0.9 * len(coarse.other.vertices))
    if in_pairs and most < min(2.5 * usual, _COARSEST_ROUNDING / 2):
        apart = apart[apart > 0]
        if len(apart) and np.quantile(apart, 0.1) > usual / 3:
            return max(_LOOSE, 3 * float(most)) + stored
    return _LOOSE + stored


def _exact_rounding(first: Surface, second: Surface) -> float:
    millimetres = (first if first.is_exact else second).to_file.scale
    share = TIGHT if first.is_exact and second.is_exact else _EXPORT
    gap = np.clip(share, _LEAST_MM / millimetres, _MOST_MM / millimetres)
    return min(float(gap), _COARSEST_ROUNDING) + first.rounding + second.rounding
