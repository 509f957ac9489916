"""Lists of points as text (XYZ, PTS), as scanners, scripts and spreadsheets write them."""

import re

import numpy as np

from shapeseek.geometry import Scene
from shapeseek.readers.building import cloud_scene
from shapeseek.readers.point_layout import Layout, find_layout, tidied
from shapeseek.readers.refusal import Refusal, cut_short
from shapeseek.readers.text import Rows, read_rows, refuse_cut_row, syntax

_ENOUGH_ROWS = 10  # fewer may rise, or differ, by chance
_LOOKED_AT = 8  # columns


def read(data: bytes) -> Scene:
    text = tidied(data)
    return points_of(text, find_layout(text))


def points_of(text: bytes, layout: Layout) -> Scene:
    columns = layout.named or _unnamed_columns(text, layout)
    rows = _rows(text, layout, columns)
    if layout.header and re.fullmatch(rb"\s*\d{1,12}[\s,;]*", layout.header[-1]):
        rows = _check_counts(rows, int(layout.header[-1].strip(b" \t,;")))
    refuse_cut_row(rows)
    points = rows.columns(*columns)
    has_total = len(points) > _ENOUGH_ROWS and np.allclose(points[-1], points[:-1].sum(0), 1e-6, 0)
    return cloud_scene(points[:-1] if has_total else points)


def _rows(text: bytes, layout: Layout, columns: list[int]) -> Rows:
    kinds = syntax(blank=b"\"'", comment=b"/%", separator=layout.separator)
    return read_rows(text, layout.start, keep=max(columns) + 1, only=columns, kinds=kinds)


def _unnamed_columns(text: bytes, layout: Layout) -> list[int]:
    """The first three columns of numbers, after any that number the points."""
    columns = layout.numeric[:_LOOKED_AT]

    def table(text: bytes) -> np.ndarray:
        rows = _rows(text, layout, columns)
        return rows.values[rows.starts[:-1][rows.counts > columns[-1], None] + columns]

    def is_doubtful(table: np.ndarray) -> bool:
        return _numbers_points(table, layout, columns) or _may_be_no_x(table, layout, columns)

    decimals = [layout.has_decimals(column) for column in columns]
    is_odd_one = decimals == [0, 1, 1] and len(layout.rows) > _ENOUGH_ROWS
    if is_odd_one and (np.diff(table(text)[:, 0]) == 1).all():
        raise Refusal("no geometry: it has point numbers and only two coordinates")
    # Only the whole file shows whether a column goes on rising, and few files need that look.
    if len(columns) > 3 and is_doubtful(table(text[: layout.stop])):
        whole = table(text)
        while len(columns) > 3 and _numbers_points(whole, layout, columns):
            whole, columns = whole[:, 1:], columns[1:]
        if len(columns) > 3 and _may_be_no_x(whole, layout, columns):
            raise Refusal(
                f"ambiguous: column {columns[0] + 1} could be X, or times or numbers before X. "
                "Add a first line that names the columns, such as 'time x y z'"
            )
    return columns[:3]


def _numbers_points(table: np.ndarray, layout: Layout, columns: list[int]) -> bool:
    """Is the first column of (N, K) one of point numbers?"""
    first, second = table.T[:2]
    if len(table) < 4 or (first != np.round(first)).any() or np.ptp(second) == 0:
        return False
    steps = np.diff(first)
    # Along a row of a grid X counts up too, but then Y stays.
    if (steps == 1).mean() > 0.5 and np.diff(second)[steps == 1].astype(bool).mean() > 0.1:
        return True
    is_odd_one = [layout.has_decimals(column) for column in columns[:4]] == [0, 1, 1, 1]
    is_distinct = len(np.unique(first)) == len(first) >= _ENOUGH_ROWS
    return is_distinct and (is_odd_one or bool((steps > 0).all()))


def _may_be_no_x(table: np.ndarray, layout: Layout, columns: list[int]) -> bool:
    """Could the coordinates in (N, K) as well start at its second column?"""
    decimals = [layout.has_decimals(column) for column in columns[:4]]
    if len(table) < _ENOUGH_ROWS or np.ptp(table[:, 3]) == 0 or decimals[3] < any(decimals[1:3]):
        return False
    if len(layout.numeric) in (6, 9) and np.abs(table[:, 3:6]).max() <= 1.001:
        return False  # normals or colours follow
    steps = np.diff(table[:, 0])
    return decimals == [0, 1, 1, 1] or bool((steps >= 0).all() and (steps > 0).mean() > 0.2)


def _check_counts(rows: Rows, promised: int) -> Rows:
    """Check the count in the first line. In a PTS file, each further scan has one too."""
    lone = rows.counts == 1
    lone[-1:] = False  # that would be a cut
    if lone.any():
        in_lone_row = np.repeat(lone, rows.counts)
        promised += int(np.nan_to_num(rows.values[in_lone_row]).sum())
        rows = Rows(rows.text, rows.values[~in_lone_row], rows.counts[~lone], rows.offsets[~lone])
    if len(rows) < promised:
        raise cut_short(len(rows), promised, "points")
    return rows
