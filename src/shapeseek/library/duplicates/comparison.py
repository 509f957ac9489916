"""`compare` for files: they are read and aligned in a worker."""

from typing import TYPE_CHECKING

from shapeseek.geometry.units import in_millimetres
from shapeseek.library.store.paths import StrPath, absolute
from shapeseek.matching.results import Difference, checked_tolerance
from shapeseek.readers import read_shape
from shapeseek.workers import Workers

if TYPE_CHECKING:
    from PIL import Image


class Comparison(Difference):
    """A difference that can draw itself."""

    def picture(self, names: tuple[str, str] = ("first", "second")) -> "Image.Image":
        """Both shapes from two sides, with their differences in colour."""
        from shapeseek.render.difference import draw_difference

        return draw_difference(self, names)


def compare(first: StrPath, second: StrPath, tolerance: float | None = None) -> Comparison:
    """Align the shapes in two files and measure them. It needs no library and no model.

    `tolerance` is a length in the first's units that replaces the default rule.
    """
    tolerance = checked_tolerance(tolerance)
    with Workers(1) as workers:
        found = workers.run(_compare_files, absolute(first), absolute(second), tolerance)
    return Comparison(**vars(found))


def _compare_files(first: str, second: str, tolerance: float | None) -> Difference:
    from shapeseek.matching import comparison

    return comparison.compare(
        in_millimetres(read_shape(first)), in_millimetres(read_shape(second)), tolerance
    )
