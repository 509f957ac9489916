"""Copies of a shape: found by their measures, and proved by their geometry."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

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


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
