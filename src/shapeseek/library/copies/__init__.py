"""Copies of a shape: found by their measures, and proved by their geometry."""

from typing import TYPE_CHECKING

from shapeseek.lazy import lazy_exports
from shapeseek.library.copies.results import (
    CSV_COLUMNS,
    DuplicateGroup,
    Duplicates,
    Member,
    report_rows,
)

if TYPE_CHECKING:
    from shapeseek.library.copies.comparison import Comparison, compare, compare_shapes
    from shapeseek.library.copies.grouping import find_duplicates
    from shapeseek.library.copies.marking import relations_to

__all__ = [
    "CSV_COLUMNS",
    "Comparison",
    "DuplicateGroup",
    "Duplicates",
    "Member",
    "compare",
    "compare_shapes",
    "find_duplicates",
    "relations_to",
    "report_rows",
]

# Imported on first use: every search passes through here, and most need no geometry.
_HOMES = {
    "Comparison": "comparison",
    "compare": "comparison",
    "compare_shapes": "comparison",
    "find_duplicates": "grouping",
    "relations_to": "marking",
}
__getattr__ = lazy_exports(__name__, _HOMES)
