"""What a listing or a search can be narrowed by, as SQL."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from shapeseek.errors import LibraryError
from shapeseek.library.store import paths
from shapeseek.library.store.paths import StrPath
from shapeseek.library.store.rows import AMONG, among

_SAME_FORMAT = [{"step", "stp", "stpz", "step.gz", "stp.gz"}, {"iges", "igs"}]
_SAME_SIZE = 1.05  # the most by which two sizes that count as the same differ, as a factor
# Exporters write these units when they do not know, and sizes are then out by a usual factor.
_DEFAULT_UNITS = ("m", "cm")
_UNIT_SLIPS = [factor**power for factor in (10, 25.4, 1000) for power in (1, -1)]
_USUAL_SHARE, _SHOWN_DIGITS = "5%", 5e-4


@dataclass(frozen=True)
class SameSize:
    """As large as a shape of this size. Where a unit is in doubt, also a slip of the unit away."""

    size: float
    stated_units: str | None

    def may_pass(self, sizes: np.ndarray) -> np.ndarray:
        """(N,) bool, whatever their units."""
        return np.any([(low <= sizes) & (sizes <= high) for low, high in self._ranges()], axis=0)

    def slip(self, size: float) -> float | None:
        """The factor that a size which passes had to assume, if any."""
        factor = min((1, *_UNIT_SLIPS), key=lambda factor: abs(math.log(size / self.size / factor)))
        return None if factor == 1 else factor

    def sql(self) -> tuple[str, list[Any]]:
        if self.stated_units in _DEFAULT_UNITS:
            in_doubt = "1"
        elif self.stated_units:
            in_doubt = f"(stated_units IS NULL OR stated_units IN {_DEFAULT_UNITS})"
        else:
            in_doubt = "stated_units NOTNULL"
        slipped = " OR ".join(["size BETWEEN ? AND ?"] * len(_UNIT_SLIPS))
        bounds = [bound for bounds in self._ranges() for bound in bounds]
        return f"(size BETWEEN ? AND ? OR ({in_doubt} AND ({slipped})))", bounds

    def _ranges(self) -> list[tuple[float, float]]:
        sizes = [self.size * factor for factor in (1, *_UNIT_SLIPS)]
        return [(size / _SAME_SIZE, size * _SAME_SIZE) for size in sizes]


@dataclass(frozen=True)
class About:
    """Of about these dimensions, however it is turned."""

    ranges: tuple[tuple[float, float], ...]  # of the three sides, the longest first

    @classmethod
    def of(cls, dimensions: Sequence[float] | str, within: float | str | None) -> Self:
        """From (40, 20, 5) or "about 40 x 20 x 5 mm", and a length or a share such as "5%"."""
        sides: Any = dimensions
        if isinstance(dimensions, str):
            text = dimensions.strip().lower().removeprefix("about").removesuffix("mm")
            sides = re.split("[x*\N{MULTIPLICATION SIGN}]", text)
        try:
            longest, middle, shortest = sorted(map(_length, sides), reverse=True)
        except (TypeError, ValueError):
            example = "three lengths, such as 40 x 20 x 5"
            raise LibraryError(f"the dimensions must be {example}, not {dimensions!r}") from None
        given = str(_USUAL_SHARE if within is None else within).strip()
        try:
            amount = _length(given.removesuffix("%").removesuffix("mm"))
        except ValueError:
            raise LibraryError(f"within must be a length, or a share such as 5%: {given}") from None

        def around(side: float) -> tuple[float, float]:
            slack = amount * side / 100 if given.endswith("%") else amount
            slack += _SHOWN_DIGITS * side  # so that what is shown as 40 passes for 40
            return side - slack, side + slack

        return cls((around(longest), around(middle), around(shortest)))

    def sql(self) -> tuple[str, list[Any]]:
        sides = ["size", "nth_double(dimensions, 1)", "nth_double(dimensions, 2)"]
        condition = " AND ".join(f"{side} BETWEEN ? AND ?" for side in sides)
        return condition, [bound for bounds in self.ranges for bound in bounds]


def _length(value: Any) -> float:
    length = float(value.replace(",", ".") if isinstance(value, str) else value)
    if not 0 <= length < math.inf:
        raise ValueError(length)
    return length


@dataclass(frozen=True)
class Filters:
    """Conditions that an entry must all meet."""

    name: str | None = None  # a part of the file's name, in any case
    under: StrPath | None = None
    format: str | None = None
    min_size: float | None = None
    max_size: float | None = None
    same_size: SameSize | None = None
    about: About | None = None
    without: tuple[int, ...] = ()  # entry ids

    @classmethod
    def of(
        cls,
        dimensions: Sequence[float] | str | None = None,
        within: float | str | None = None,
        **others: Any,
    ) -> Self:
        """From the keywords that users give."""
        if dimensions is None and within is not None:
            raise LibraryError("within is the tolerance of the dimensions, so give those too")
        return cls(**others, about=None if dimensions is None else About.of(dimensions, within))

    def __bool__(self) -> bool:
        return self != Filters()

    @property
    def by_size(self) -> bool:
        return (self.min_size, self.max_size, self.same_size, self.about) != (None,) * 4

    def sql(self) -> tuple[str, list[Any]]:
        """A condition on `files` joined with `shapes`, and its parameters."""
        conditions: list[str] = ["+digest NOTNULL"]
        values: list[Any] = []
        if self.name:
            conditions.append("instr(folded_name, ?)")
            values.append(paths.folded(self.name))
        if self.under is not None:
            spans = [paths.span(path) for path in paths.spellings(self.under)]
            conditions.append(f"({' OR '.join([paths.UNDER] * len(spans))})")
            values += [bound for span in spans for bound in span]
        if self.format:
            name = paths.folded(self.format).lstrip(".")
            conditions.append(f"format {AMONG}")
            values.append(among(next((sorted(s) for s in _SAME_FORMAT if name in s), [name])))
        if self.without:
            conditions.append(f"files.id NOT {AMONG}")
            values.append(among(self.without))
        for comparison, bound in ((">=", self.min_size), ("<=", self.max_size)):
            if bound is not None:
                conditions.append(f"size {comparison} ?")
                values.append(float(bound))
        for sized in (one for one in (self.same_size, self.about) if one):
            condition, bounds = sized.sql()
            conditions.append(condition)
            values += bounds
        return " AND ".join(conditions), values
