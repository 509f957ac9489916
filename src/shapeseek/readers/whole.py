"""All of a file as one shape, the way that it is measured, compared and shown."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from shapeseek.geometry import Axis, Shape


@dataclass(frozen=True, eq=False)
class Whole:
    shape: "Shape"  # each face once, and in millimetres if the file states a unit
    name: str
    stated_units: str | None  # of the numbers in the file
    read_units: str | None  # of those that `read_shape` gives
    stated_up: "Axis | None"
    usual_up: "Axis"  # in files of this format

    @cached_property
    def subject(self) -> "Shape":
        """What is drawn, sized and searched for. Copies are proved on all of `shape`."""
        from shapeseek.geometry.strays import without_strays

        return without_strays(self.shape)

    @cached_property
    def up(self) -> "Axis":
        from shapeseek.geometry.upright import guess_up

        return self.stated_up or guess_up(self.subject, self.usual_up)
