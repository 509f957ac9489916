"""The Point Cloud Library's PCD: text, binary and compressed."""

import re
import struct

import numpy as np

from shapeseek.compiled import kernel
from shapeseek.geometry import Scene
from shapeseek.readers import limits
from shapeseek.readers.building import cloud_scene
from shapeseek.readers.refusal import Refusal, cut_short, quoted
from shapeseek.readers.text import plain_text, read_rows


def read(data: bytes) -> Scene:
    if not re.search(rb"(?i)DATA\s+binary", data[:4096]):
        data = plain_text(data)
    end = re.search(rb"(?i)[\r\n][ \t]*DATA[ \t]+(\w+)[ \t]*(?:\r?\n|\r)", data[: 1 << 16])
    if not end:
        raise Refusal("not a PCD point cloud, or cut short: its header has no 'DATA' line")
    lines = data[: end.start()].removeprefix(b"\xef\xbb\xbf").lower().splitlines()
    words = [line.partition(b"#")[0].decode("latin-1").split() for line in lines]
    header = {line[0]: line[1:] for line in words if line}

    names = header.get("fields") or header.get("columns", [])
    if not {"x", "y", "z"} <= set(names):
        raise Refusal("no geometry: its fields do not include x, y and z")
    axes = [names.index(axis) for axis in "xyz"]
    repeats = np.array(header.get("count", [1] * len(names)), np.int64)
    if "points" in header:
        count = int(header["points"][0])
    else:
        count = int(header["width"][0]) * int(header.get("height", [1])[0])
    limits.POINTS.check(count)
    if count <= 0:
        raise Refusal("no geometry: it has no points")

    layout = end[1].lower()
    if layout == b"ascii":
        columns = [int(repeats[:axis].sum()) for axis in axes]
        rows = read_rows(data, end.end(), keep=max(columns) + 1, enough=count)
        if len(rows) < count:
            raise cut_short(len(rows), count, "points")
        return cloud_scene(rows.columns(*columns))

    sizes = np.array(header.get("size", [4] * len(names)), np.int64)
    kinds = header.get("type", ["f"] * len(names))
    widths = sizes * repeats
    row_size = int(widths.sum())
    body = np.frombuffer(data, np.uint8, offset=end.end())
    if layout == b"binary":
        if len(body) < count * row_size:
            raise cut_short(len(body) // row_size, count, "points")
        steps = [(widths[:axis].sum(), row_size) for axis in axes]
    elif layout == b"binary_compressed":  # holds one whole field after another
        body = _unpack(body, count * row_size)
        steps = [(widths[:axis].sum() * count, widths[axis]) for axis in axes]
    else:
        raise Refusal(f"its data is stored as {quoted(layout)}, which is not read")
    points = np.empty((count, 3))
    for column, (axis, (start, stride)) in enumerate(zip(axes, steps, strict=True)):
        if min(start, stride) < 0 or kinds[axis] not in "fiu":
            raise Refusal("damaged: its header has impossible sizes or types")
        points[:, column] = np.ndarray(
            count, f"<{kinds[axis]}{sizes[axis]}", body, start, (stride,)
        )
    return cloud_scene(points)


def _unpack(body: np.ndarray, expected: int) -> np.ndarray:
    if len(body) < 8:
        raise Refusal("cut short: nothing follows its header")
    packed, size = struct.unpack_from("<II", body.data)
    if len(body) - 8 < packed:
        raise cut_short(len(body) - 8, packed, "compressed bytes")
    limits.UNPACKED_BYTES.check(size)
    if size == expected:
        unpacked = np.empty(size, np.uint8)
        if _expand_lzf(body[8 : 8 + packed], unpacked) == size:
            return unpacked
    raise Refusal("damaged: its compressed points do not unpack to the size in its header")


@kernel(nogil=True)
def _expand_lzf(source: np.ndarray, out: np.ndarray) -> int:
    """LZF is runs of literal bytes and copies of earlier output. Returns the size, or -1."""
    at = size = 0
    while at < len(source):
        control = int(source[at])
        at += 1
        length = control >> 5
        if length == 0:
            length = control + 1
            if at + length > len(source) or size + length > len(out):
                return -1
            for step in range(length):
                out[size + step] = source[at + step]
            at += length
        else:
            if length == 7 and at < len(source):
                length += source[at]
                at += 1
            length += 2
            if at >= len(source) or size + length > len(out):
                return -1
            origin = size - ((control & 31) << 8) - source[at] - 1
            at += 1
            if origin < 0:
                return -1
            for step in range(length):  # byte by byte, as a copy may overlap itself
                out[size + step] = out[origin + step]
        size += length
    return size
