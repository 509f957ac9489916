"""`compare` for files: they are read and aligned in a worker."""

import io
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from shapeseek.geometry.units import conversions, millimetres_per
from shapeseek.library.duplicates.proving import Source, shape_of
from shapeseek.library.results import Picture
from shapeseek.library.store.paths import absolute
from shapeseek.matching.results import Difference, checked_tolerance
from shapeseek.readers import Loaded, load
from shapeseek.readers.in_memory import Scratch, Thing
from shapeseek.workers import Workers

if TYPE_CHECKING:
    from PIL import Image


class Comparison(Difference):
    """A difference that can draw itself."""

    def picture(self, names: tuple[str, str] = ("first", "second")) -> "Image.Image":
        """Both shapes from two sides, with their differences in colour."""
        from shapeseek.render.difference import draw_difference

        return draw_difference(self, names)


def compare(first: Thing, second: Thing, tolerance: float | None = None) -> Comparison:
    """Align two shapes, in files or in memory, and measure them. It needs no library and no model.

    `tolerance` is a length in the first's units that replaces the default rule.
    """
    tolerance = checked_tolerance(tolerance)
    with Scratch() as scratch, Workers(1) as workers:
        files = [absolute(scratch.file(thing)) for thing in (first, second)]
        found = workers.run(_compare_files, *files, tolerance)
    return Comparison(**vars(found))


def compare_loaded(first: Loaded, second: Loaded, tolerance: float | None = None) -> Difference:
    """In this process. The transform is between the numbers that `read_shape` gives."""
    from shapeseek.matching import comparison

    one, other = first.whole(), second.whole()
    factors = conversions(one.stated_units, other.stated_units)
    found = comparison.compare(one.shape, other.shape, tolerance, factors)
    to_first, from_second = (
        np.diag([millimetres_per(whole.read_units or "mm") ** power] * 3 + [1])
        for whole, power in ((one, -1), (other, 1))
    )
    return replace(found, transform=to_first @ found.transform @ from_second, up=one.up)


def draw_changes(_: str, first: Source, second: Source) -> Picture:
    """A worker's task: both shapes in one pose, with their differences in colour."""
    from shapeseek.matching import comparison
    from shapeseek.render.difference import side_by_side

    factors = conversions(first.stated_units, second.stated_units)
    found = comparison.compare(shape_of(first), shape_of(second), None, factors)
    side_by_side(found).save(buffer := io.BytesIO(), "WEBP", quality=85)
    return Picture(buffer.getvalue(), found.full_scale)


def _compare_files(first: str, second: str, tolerance: float | None) -> Difference:
    return compare_loaded(load(first), load(second), tolerance)
