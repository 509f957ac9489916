"""What a comparison answers with. Importing this compiles nothing."""

import math
from dataclasses import asdict, dataclass
from enum import Enum
from typing import Any

import numpy as np

from shapeseek.errors import ShapeseekError
from shapeseek.geometry import Axis, Shape

# From no gap to the full scale: steel, yellow, red.
COLOUR_RAMP = np.array([(168, 190, 218), (250, 204, 21), (220, 38, 38)])
RAMP_IN_CSS = [f"#{red:02x}{green:02x}{blue:02x}" for red, green, blue in COLOUR_RAMP]
_FITS = 0.6  # the similarity of a scan below which it is of something else
UNSEEN_COLOUR = (128, 128, 128)
COMPARATIVES = (("longer", "shorter"), ("wider", "narrower"), ("thicker", "thinner"))  # by side
_UNIT_CHANGES = {
    25.4: ("inches", "millimetres"),
    2.54: ("inches", "centimetres"),
    304.8: ("feet", "millimetres"),
    1000: ("metres", "millimetres"),
}


class Question(Enum):
    """What one shape may be of another. Each is asked only if those before it were answered no."""

    COPY = "copy"  # at its size, in either hand
    SCALED = "scaled"
    NEAR = "near"  # at its size and hand


@dataclass(frozen=True)
class Change:
    """One way in which a shape differs from another."""

    words: str  # with {} for the length, as in "bore {} wider"
    length: float

    def text(self, units: str | None) -> str:
        length = np.format_float_positional(self.length, 3, fractional=False, trim="-")
        return self.words.format(f"{length} {units}" if units else length)


@dataclass(frozen=True)
class Verdict:
    """How one shape is a copy of another, or a near copy. Lengths are in the other's units."""

    scale: float = 1.0
    mirrored: bool = False
    turned: bool = False
    deviation: float = 0.0
    tolerance: float = 0.0
    changes: tuple[Change, ...] = ()  # a copy has none

    def reversed(self) -> "Verdict":
        """Of a copy: how the other shape is one of it."""
        deviation, tolerance = self.deviation * self.scale, self.tolerance * self.scale
        return Verdict(1 / self.scale, self.mirrored, self.turned, deviation, tolerance)

    def difference(self, units: str | None) -> str | None:
        return "; ".join(change.text(units) for change in self.changes) or None

    @property
    def relation(self) -> str:
        if self.changes:
            return "near"
        if self.scale != 1:
            return "scaled and mirrored" if self.mirrored else "scaled"
        return "mirrored" if self.mirrored else "same"


@dataclass(frozen=True)
class Place:
    """A connected part of the surface where two shapes differ."""

    position: tuple[float, float, float]  # where it differs most, in the first's coordinates
    deviation: float
    share: float  # of the surface
    description: str


@dataclass(frozen=True, eq=False)
class Side:
    """One of the two shapes."""

    # In the first file's coordinates, with its faces cut small enough to colour.
    shape: Shape
    # (N,) from each of its vertices or points to the other shape. NaN where a scan saw nothing.
    deviations: np.ndarray
    # The rest is in the file's own units. Dimensions go along the same axes on both sides.
    dimensions: tuple[float, float, float]
    units: str | None
    area: float | None
    volume: float | None  # None unless the mesh is closed


@dataclass(frozen=True, eq=False)
class Difference:
    """The second shape, measured against the first. Lengths are in the first's units."""

    first: Side
    second: Side
    relation: str | None  # "same", "scaled", "mirrored", "scaled and mirrored", or None
    is_near: bool  # no copy, but a near one
    similarity: float  # the lesser share of either surface within 1% of the diameter of the other
    scale: float  # the second's size over the first's; 1 if they were compared at their own
    mirrored: bool  # the second was mirrored to fit
    turned: bool
    deviation: float  # the largest distance between the surfaces, either way
    tolerance: float
    difference: str | None  # in words, as in "4 mm longer". None for a copy
    places: list[Place]  # the largest deviation first
    transform: np.ndarray  # (4, 4) from the second file's coordinates to the first's
    up: Axis = "z"  # of the first
    # If one is a scan or a piece: the share of the other's surface that it shows. All distances are
    # then from the scan to that surface.
    seen: float | None = None

    @property
    def place(self) -> np.ndarray | None:
        """(3,): where they differ most."""
        return np.array(self.places[0].position) if self.places else None

    def describe(self) -> str:
        if self.seen is not None:
            found = f"differs: {self.difference}" if self.difference else "agrees"
            verdict = found if self.similarity > _FITS else "does not fit the model"
            return f"the scan {verdict}; it shows {self.seen:.0%} of the model"
        if self.relation:
            return relation_text(self.scale, self.mirrored, self.turned)
        return f"near copy: {self.difference}" if self.is_near else "different shapes"

    @property
    def full_scale(self) -> float:
        """The gap that is coloured red."""
        return max(self.deviation, self.tolerance)

    def colours(self, side: Side) -> np.ndarray:
        """(N, 3) uint8: a colour from COLOUR_RAMP for each of a side's deviations."""
        stops = np.linspace(0, self.full_scale, len(COLOUR_RAMP))
        channels = [np.interp(side.deviations, stops, channel) for channel in COLOUR_RAMP.T]
        colours = np.where(np.isnan(side.deviations), np.c_[list(UNSEEN_COLOUR)], channels)
        return colours.T.round().astype(np.uint8)

    def as_dict(self) -> dict[str, Any]:
        """The figures, without the meshes, as JSON values."""
        figures = dict(vars(self))
        for name in ("first", "second"):
            side = vars(figures[name])
            figures[name] = {key: side[key] for key in side if key not in ("shape", "deviations")}
        place = None if self.place is None else self.place.tolist()
        places = [asdict(one) for one in self.places]
        return figures | {"transform": self.transform.tolist(), "place": place, "places": places}


def checked_tolerance(tolerance: float | None) -> float | None:
    if tolerance is not None and not 0 < tolerance < math.inf:
        raise ShapeseekError(f"the tolerance must be a length above 0, not {tolerance}")
    return None if tolerance is None else float(tolerance)


def relation_text(scale: float, mirrored: bool, turned: bool = False) -> str:
    if scale == 1:
        return "mirrored" if mirrored else "same shape and size" + (", turned" if turned else "")
    return scale_text(scale) + (" and mirrored" if mirrored else "")


def scale_text(scale: float) -> str:
    """As in "scaled x2", naming a change of units that the factor suggests."""
    digits = 6 if abs(scale - 1) < 0.01 else 4
    return unit_change(scale) or f"scaled x{scale:.{digits}g}"


def unit_change(scale: float) -> str | None:
    """As in "scaled x25.4 (inches to millimetres)", if it is such a factor."""
    for factor, (large, small) in _UNIT_CHANGES.items():
        if abs(scale / factor - 1) < 1e-3:
            return f"scaled x{factor:g} ({large} to {small})"
        if abs(scale * factor - 1) < 1e-3:
            return f"scaled x1/{factor:g} ({small} to {large})"
    return None
