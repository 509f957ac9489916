"""Which models a scan is tried on, and at what scale, since its unit is seldom known."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from shapeseek.geometry.surfels import Surfels
from shapeseek.matching.partial.point_pairs import RATIOS

# Factors that take a scan's lengths to a model's.
USUAL_UNITS = (1, 1000, 1 / 1000)
OTHER_UNITS = (10, 25.4, 1 / 10, 1 / 25.4)
# What a fit must cost less, to beat one in the usual units.
_OTHER_UNIT, _ANY_SCALE = 0.15, 0.25
_SAME_UNIT = 0.05  # a part that shrank by less is to be measured, and not scaled back
_RATIOS = (0.3, 1.15)  # the scan's diameter over the model's


@dataclass(frozen=True, eq=False)
class Attempt:
    model: Surfels
    factor: float | None  # None if the scale is to be found
    is_scan: bool = False  # the model is itself one

    @property
    def doubt(self) -> float:
        if self.factor is None:
            return _ANY_SCALE
        return _OTHER_UNIT if self.factor in OTHER_UNITS else 0


class Choice(NamedTuple):
    row: int
    factor: float | None


def unit_near(scale: float) -> float | None:
    """The factor of units that a fitted scale is taken for, if any."""
    units = (*USUAL_UNITS, *OTHER_UNITS)
    return next((unit for unit in units if abs(np.log(scale / unit)) < _SAME_UNIT), None)


def at_units(
    scan: Surfels, likeness: np.ndarray, diameters: np.ndarray, units: tuple[float, ...], most: int
) -> list[Choice]:
    """The likeliest of N models that are large enough, from their (N, len(RATIOS)) likeness."""
    ratios = scan.diameter * np.array(units) / diameters[:, None]
    rows, columns = np.nonzero((_RATIOS[0] < ratios) & (ratios < _RATIOS[1]))
    places = np.interp(np.log(ratios[rows, columns]), np.log(RATIOS), np.arange(len(RATIOS)))
    below = places.astype(int).clip(max=len(RATIOS) - 2)
    scores = _with_prior(likeness[rows])
    low, high = (scores[np.arange(len(rows)), below + step] for step in (0, 1))
    best = np.argsort(-(low + (places - below) * (high - low)), kind="stable")[:most]
    return [Choice(int(rows[n]), units[columns[n]]) for n in best]


def at_any_scale(likeness: np.ndarray, most: int) -> list[Choice]:
    best = np.argsort(-_with_prior(likeness).max(1), kind="stable")[:most]
    return [Choice(row, None) for row in best.tolist()]


def _with_prior(likeness: np.ndarray) -> np.ndarray:
    """Most scans and pieces span most of their model."""
    return likeness + 0.1 * np.log(RATIOS.clip(max=0.8), dtype=np.float32)
