"""Lists of points as text (XYZ, PTS), as scanners, scripts and spreadsheets write them."""

import re
from itertools import islice

import numpy as np

from shapeseek.geometry import Scene
from shapeseek.readers.building import cloud_scene
from shapeseek.readers.refusal import Refusal, cut_short, quoted
from shapeseek.readers.text import Rows, plain_text, read_rows, syntax

_SAMPLE_LINES, _SAMPLE_BYTES = 300, 1 << 17  # the opening that decides the layout
_NUMBER = rb"(?:[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[ed][-+]?\d+)?|-?nan|[-+]?inf)"
_GAP = rb"[\s,;|\"']"
_POINT = re.compile(rb"(?i)%b*%b(?:%b+%b){2}(?:%b|$)" % (_GAP, _NUMBER, _GAP, _NUMBER, _GAP))
_ATOM = re.compile(rb"\s*[A-Z][a-z]?(?:\s+-?\d+\.\d+){3}")
_CELL_WITH_COMMA = re.compile(rb'"[-+]?\d+,\d[\d,.]*"')


def read(data: bytes) -> Scene:
    text = _without_quoted_commas(plain_text(data))
    lines = list(islice(re.finditer(rb"[^\r\n]+", text[:_SAMPLE_BYTES]), _SAMPLE_LINES))
    points = [line for line in lines if _POINT.match(line[0])]
    if not points:
        if any(_ATOM.match(line[0]) for line in lines):
            raise Refusal("a molecule in chemistry's XYZ format, not a list of points")
        raise Refusal("no geometry: no line starts with three numbers")
    header = [line[0] for line in lines[: lines.index(points[0])]]
    separator = _separator([line[0] for line in points])
    table = [_cells(line[0], separator) for line in points]
    columns = _named_columns(header, separator, len(table[0])) or _first_columns(table)

    kinds = syntax(blank=b"\"'", comment=b"/%", separator=separator)
    rows = read_rows(text, points[0].start(), keep=max(columns) + 1, kinds=kinds)
    if header and re.fullmatch(rb"\s*\d{1,12}[\s,;]*", header[-1]):
        rows = _check_counts(rows, int(header[-1].strip(b" \t,;")))
    return cloud_scene(rows.columns(*columns))


def _without_quoted_commas(text: bytes) -> bytes:
    """Spreadsheets quote "1,234.5" and "1,5". Among decimal points, commas mark thousands."""
    cells = _CELL_WITH_COMMA.findall(text) if b'"' in text else []
    if not cells:
        return text
    mark = b"" if b"." in text[text.index(cells[0]) :] else b"."
    return _CELL_WITH_COMMA.sub(lambda cell: cell[0].replace(b",", mark), text)


def _separator(lines: list[bytes]) -> bytes:
    """What ends a cell, or nothing if any run of blanks does. Other commas are decimal marks."""
    first, words = lines[0], lines[0].split()
    for separator in (b";", b"|"):
        if separator in first.strip().rstrip(separator):
            return separator
    if b"," in first and (len(words) < 3 or b"," in (words[0][-1:], words[1][:1])):
        return b","
    if b"," in first and b"\t" not in first and words[0].count(b",") > 1:
        return b","
    # In a table of tabs, two in a row are an empty cell. Elsewhere they only line things up.
    if len({line.count(b"\t") for line in lines}) == 1 and first.count(b"\t") >= 2:
        return b"" if any(re.search(rb"\S +\S", line) for line in lines) else b"\t"
    return b""


def _cells(line: bytes, separator: bytes) -> list[bytes]:
    return [cell.strip(b" \t\"'") for cell in line.split(separator or None)]


def _named_columns(header: list[bytes], separator: bytes, width: int) -> list[int]:
    """Where a header row puts X, Y and Z, as in "id,x,y,z" or "//X (m);Y (m);Z (m)"."""
    for line in reversed(header):
        bare = re.sub(rb"\(.*?\)|\[.*?\]|^[#/% ]+", b"", line[:1000].lower())
        names = [re.sub(rb"[ _]mm?$", b"", name) for name in _cells(bare, separator)]
        if len(names) == width and {b"x", b"y"} <= set(names):
            if b"z" in names:
                return [names.index(axis) for axis in (b"x", b"y", b"z")]
            if names.index(b"x") > 0:
                raise Refusal(f"its header names X and Y but no Z: {quoted(line)}")
    return []


def _first_columns(table: list[list[bytes]]) -> list[int]:
    """The first three columns that are in use, but not one that only numbers the rows."""
    used = sorted({index for row in table for index, cell in enumerate(row) if cell})
    if len(used) < 3:
        raise Refusal("no geometry: it has fewer than three columns")
    if len(used) > 3 and len(table) >= 10 and all(len(row) > used[1] for row in table):
        first, second = ([row[index] for row in table] for index in used[:2])
        counts = any(first == [b"%d" % (i + base) for i in range(len(table))] for base in (0, 1))
        if counts and len(set(second)) > 1:  # along one row of a grid, x counts up and y stays
            return used[1:4]
    return used[:3]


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
