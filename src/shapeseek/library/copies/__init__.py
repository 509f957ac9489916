"""Copies of a shape: found by their measures, and proved by their geometry."""

from shapeseek.library.copies.results import (
    CSV_COLUMNS,
    DuplicateGroup,
    Duplicates,
    Member,
    report_rows,
)

__all__ = ["CSV_COLUMNS", "DuplicateGroup", "Duplicates", "Member", "report_rows"]
