"""Lists of points as text (XYZ, PTS), as scanners, scripts and spreadsheets write them."""

import re

import numpy as np

from shapeseek.geometry import PointCloud
from shapeseek.readers.building import make_cloud
from shapeseek.readers.refusal import Refusal, cut_short
from shapeseek.readers.text import Rows, plain_text, read_rows, syntax

_OPENING = 1 << 16  # bytes that decide the layout
_NUMBER = rb"(?:[-+]?(?:\d+\.?\d*|\.\d+)(?:[ed][-+]?\d+)?|-?nan|[-+]?inf)"
_LABELLED = re.compile(rb"\s*[A-Z][a-z]?(\s+" + _NUMBER + rb"){3}\s*", re.IGNORECASE)


def read(data: bytes) -> PointCloud:
    text = plain_text(data)
    lines = list(re.finditer(rb"[^\r\n]+", text[:_OPENING]))
    first = next((i for i, line in enumerate(lines) if _is_point(line[0])), None)
    if first is None:
        if any(_LABELLED.fullmatch(line[0]) for line in lines):
            raise Refusal("a molecule in chemistry's XYZ format, not a list of points")
        raise Refusal("no geometry: no line starts with three numbers")
    header = [line[0] for line in lines[:first]]
    separator = _separator(lines[first][0])

    columns = _named_columns(header, separator, len(lines[first][0].split()))
    kinds = syntax(blank=b"\"'", comment=b"/%", separator=separator)
    rows = read_rows(text, lines[first].start(), keep=max(columns) + 1, kinds=kinds)
    promised = int(header[-1]) if header and header[-1].strip().isdigit() else 0
    if promised:
        rows, promised = _without_count_lines(rows, promised)
    if len(rows) < promised:
        raise cut_short(len(rows), promised, "points")
    return make_cloud(rows.columns(*columns))


def _is_point(line: bytes) -> bool:
    fields = re.split(rb"[\s,;|\"']+", line.strip(b" \t,;|\"'").lower(), maxsplit=3)[:3]
    return len(fields) == 3 and all(re.fullmatch(_NUMBER, field) for field in fields)


def _separator(line: bytes) -> bytes:
    """What stands between fields, beside blanks. A comma that does not is the decimal mark."""
    for separator in (b";", b"|"):
        if separator in line:
            return separator
    words = line.split()
    if b"," in line and (len(words) < 3 or b"," in (words[0][-1:], words[1][:1])):
        return b","
    return b""


def _named_columns(header: list[bytes], separator: bytes, width: int) -> tuple[int, ...]:
    """Where a header row puts X, Y and Z, as in "id,x,y,z". Otherwise they come first."""
    for line in reversed(header):
        line = re.sub(rb"\(.*?\)|\[.*?\]|[\"']", b"", line.lower()).lstrip(b"#/% ")
        fields = line.split(separator or (b"\t" if b"\t" in line else None))
        names = [field.strip() for field in fields]
        if {b"x", b"y", b"z"} <= set(names) and (separator or len(names) == width):
            return tuple(names.index(axis) for axis in (b"x", b"y", b"z"))
    return (0, 1, 2)


def _without_count_lines(rows: Rows, promised: int) -> tuple[Rows, int]:
    """A PTS file holds several scans, each led by its number of points."""
    lone = rows.counts == 1
    lone[-1] = False
    if not lone.any():
        return rows, promised
    in_lone_row = np.repeat(lone, rows.counts)
    rest = Rows(rows.text, rows.values[~in_lone_row], rows.counts[~lone], rows.offsets[~lone])
    return rest, promised + int(rows.values[in_lone_row].sum())
