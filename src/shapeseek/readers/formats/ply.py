"""PLY meshes and clouds, as text or binary of either byte order."""

import re
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from shapeseek.compiled import kernel
from shapeseek.geometry import Scene
from shapeseek.geometry.units import NAMED_UNITS, millimetres_per, unit_name
from shapeseek.readers import limits
from shapeseek.readers.building import cloud_scene, mesh_scene
from shapeseek.readers.polygons import ranges, strip, triangulate
from shapeseek.readers.refusal import Refusal, cut_short, quoted
from shapeseek.readers.text import Rows, fault, plain_text, read_rows

_TYPES = {
    **{"char": "i1", "uchar": "u1", "short": "i2", "ushort": "u2", "int": "i4", "uint": "u4"},
    **{"float": "f4", "double": "f8", "float16": "f2", "float32": "f4", "float64": "f8"},
    **{f"int{8 * size}": f"i{size}" for size in (1, 2, 4, 8)},
    **{f"uint{8 * size}": f"u{size}" for size in (1, 2, 4, 8)},
}
_PLURALS = {"vertex": "vertices", "face": "faces"}


class _Property(NamedTuple):
    name: str
    dtype: np.dtype
    length_dtype: np.dtype | None  # set for a list


@dataclass
class _Element:
    name: str
    count: int
    properties: list[_Property] = field(default_factory=list)

    def wanted(self) -> list[int]:
        """Which properties make the shape: x, y and z, or a list of vertex numbers."""
        names = [p.name for p in self.properties]
        if self.name == "vertex":
            if "packed_position" in names:
                raise Refusal("compressed Gaussian splats are not read: export a plain PLY")
            if not {"x", "y", "z"} <= set(names):
                raise Refusal("damaged: its vertices have no x, y and z")
            return [names.index(axis) for axis in "xyz"]
        if self.name in ("face", "tristrips"):
            lists = [i for i, p in enumerate(self.properties) if p.length_dtype]
            if not lists:
                raise Refusal("damaged: its faces have no list of vertices")
            return [next((i for i in lists if names[i].startswith("vertex_ind")), lists[0])]
        return []

    def cut_short(self, found: int) -> Refusal:
        return cut_short(found, self.count, _PLURALS.get(self.name, f"{quoted(self.name)} rows"))


# For vertices (N, 3); for faces, their vertex numbers end to end and each face's size.
_Content = dict[str, tuple[np.ndarray, ...]]


def read(data: bytes) -> Scene:
    # PLY has no units. This is how in_memory.py passes them on.
    stated = re.match(rb"ply\nformat .*\ncomment shapeseek units (.+)\n", data[:200])
    if not stated:
        return _read(data)
    units = stated[1].decode("latin-1")
    try:
        millimetres = millimetres_per(units)
    except ValueError:
        raise Refusal(f"its unit {quoted(units)} is none of {', '.join(NAMED_UNITS)}") from None
    return replace(_read(data), units=unit_name(millimetres))


def _read(data: bytes) -> Scene:
    if not re.search(rb"(?i)format\s+binary", data[:4096]):
        data = plain_text(data)
    is_text, elements, start = _header(data)
    content = (_read_text if is_text else _read_binary)(data, start, elements)
    if "vertex" not in content:
        raise Refusal("no geometry: it has no vertices")
    (vertices,) = content["vertex"]
    if "face" in content:
        corners, sizes = content["face"]
        return mesh_scene(vertices, triangulate(vertices, corners, sizes))
    if "tristrips" in content:
        corners, sizes = content["tristrips"]
        corners = np.insert(corners.astype(np.int64), np.cumsum(sizes), -1)  # -1 ends a strip
        runs = np.split(corners, np.flatnonzero(corners == -1) + 1)
        return mesh_scene(vertices, np.concatenate([strip(run[:-1]) for run in runs]))
    return cloud_scene(vertices)


def _header(data: bytes) -> tuple[bool, list[_Element], int]:
    """Whether the body is text, its elements that have rows, and where it starts."""
    magic = re.match(rb"(?i)(?:\xef\xbb\xbf)?\s*ply[ \t]*(\r\n|\r|\n)", data)
    if not magic:
        raise Refusal("not a PLY file: it does not start with 'ply'")
    # Binary data may itself start with a newline, so take just the line ending in use.
    ending = rb"\r" if magic[1] == b"\r" else rb"\r?\n"
    end = re.search(rb"(?i)[\r\n][ \t]*end_header[ \t]*" + ending, data[: 1 << 20])
    if not end:
        raise Refusal("cut short: its header has no 'end_header'")

    layout, order = "", "<"
    elements: list[_Element] = []
    for line in data[: end.start()].lower().splitlines():
        try:
            match line.decode("latin-1").split():
                case ["format", layout, *_]:
                    order = ">" if layout == "binary_big_endian" else "<"
                case ["element", name, count, *_]:
                    elements.append(_Element(name, int(np.uint64(count))))
                case ["property", "list", length, kind, name, *_]:
                    dtypes = np.dtype(order + _TYPES[kind]), np.dtype(order + _TYPES[length])
                    elements[-1].properties.append(_Property(name, *dtypes))
                case ["property", kind, name, *_]:
                    dtype = np.dtype(order + _TYPES[kind])
                    elements[-1].properties.append(_Property(name, dtype, None))
                case ["element" | "property", *_]:
                    raise ValueError
        except (LookupError, ValueError, OverflowError):
            raise Refusal(f"damaged: its header has the line {quoted(line)}") from None
    if layout not in ("ascii", "binary_little_endian", "binary_big_endian"):
        raise Refusal("damaged: its header does not say whether it is text or binary")
    for element in elements:
        (limits.FACES if element.name == "face" else limits.POINTS).check(element.count)
    return layout == "ascii", [element for element in elements if element.count], end.end()


def _read_text(text: bytes, start: int, elements: list[_Element]) -> _Content:
    total = sum(element.count for element in elements)
    # Scans are long and wide, and all that follows x, y and z can be skipped.
    if [element.name for element in elements] == ["vertex"]:
        last = max(elements[0].wanted())
        if not any(p.length_dtype for p in elements[0].properties[:last]):
            elements = [_Element("vertex", elements[0].count, elements[0].properties[: last + 1])]
            return _split_rows(read_rows(text, start, keep=last + 1, enough=total), elements)
    return _split_rows(read_rows(text, start, enough=total), elements)


def _split_rows(all_rows: Rows, elements: list[_Element]) -> _Content:
    content: _Content = {}
    first = 0
    for element in elements:
        if first + element.count > len(all_rows):
            raise element.cut_short(len(all_rows) - first)
        rows = all_rows.part(first, first + element.count)
        first += element.count
        if not (wanted := element.wanted()):
            continue
        if element.name == "vertex" and not any(p.length_dtype for p in element.properties):
            rows.require(len(element.properties))
            content["vertex"] = (rows.columns(*wanted),)
            continue
        found, at = {}, np.zeros(len(rows), np.int64)
        for index, prop in enumerate(element.properties[: max(wanted) + 1]):
            rows.require(at + 1)
            found[index] = rows.values[rows.starts[:-1] + at]
            at += 1
            if prop.length_dtype:
                if not (found[index] >= 0).all():
                    raise Refusal("damaged: a list has a negative length")
                rows.require(at + found[index])
                sizes = found[index].astype(np.int64)
                at += sizes
        if element.name == "vertex":
            content["vertex"] = (np.stack([found[index] for index in wanted], axis=1),)
        else:
            content[element.name] = rows.values[ranges(rows.starts[:-1] + at - sizes, sizes)], sizes
    if first < len(all_rows):
        raise fault(all_rows.text, int(all_rows.offsets[first]), "is more than the header counts")
    return content


def _read_binary(data: bytes, start: int, elements: list[_Element]) -> _Content:
    content: _Content = {}
    while elements and not elements[-1].wanted():
        elements = elements[:-1]
    for element in elements:
        wanted, properties = element.wanted(), element.properties
        sizes = np.array([(p.length_dtype or p.dtype).itemsize for p in properties], np.int64)
        if (room := (len(data) - start) // max(int(sizes.sum()), 1)) < element.count:
            raise element.cut_short(room)

        if any(p.length_dtype for p in properties):
            items = np.array([p.dtype.itemsize if p.length_dtype else 0 for p in properties])
            big_endian = any(p.length_dtype and p.length_dtype.str[0] == ">" for p in properties)
            slots = np.array([wanted.index(i) if i in wanted else -1 for i in range(len(sizes))])
            offsets = np.empty((len(wanted), element.count), np.int64)
            raw = np.frombuffer(data, np.uint8)
            found, start = _walk(raw, start, sizes, items, big_endian, slots, offsets)
            if found < element.count:
                raise element.cut_short(found)
            places: list[Any] = list(offsets)
        else:
            stride, firsts = int(sizes.sum()), start + np.cumsum(sizes) - sizes
            start += stride * element.count
            places = [slice(firsts[index], start, stride) for index in wanted]

        if element.name == "vertex":
            vertices = np.empty((element.count, 3))
            for axis, index in enumerate(wanted):
                vertices[:, axis] = _at_every_byte(data, properties[index].dtype)[places[axis]]
            content["vertex"] = (vertices,)
        elif wanted:
            content[element.name] = _binary_lists(data, properties[wanted[0]], places[0])
    return content


def _binary_lists(data: bytes, prop: _Property, offsets: np.ndarray) -> tuple[np.ndarray, ...]:
    assert prop.length_dtype
    sizes = _at_every_byte(data, prop.length_dtype)[offsets].astype(np.int64)
    if not sizes[-10:].any():
        raise Refusal("cut short: it ends in zero bytes")
    places = ranges(np.zeros_like(sizes), sizes)
    places *= prop.dtype.itemsize
    places += np.repeat(offsets + prop.length_dtype.itemsize, sizes)
    return _at_every_byte(data, prop.dtype)[places], sizes


def _at_every_byte(data: bytes, dtype: np.dtype) -> np.ndarray:
    """A view whose item i is the value that starts at byte i."""
    return np.ndarray(len(data) - dtype.itemsize + 1, dtype, data, strides=(1,))


@kernel(nogil=True)
def _walk(
    data: np.ndarray,
    at: int,
    sizes: np.ndarray,
    items: np.ndarray,
    big_endian: bool,
    slots: np.ndarray,
    offsets: np.ndarray,
) -> tuple[int, int]:
    """Step through rows of varying length, noting in `offsets` (W, R) where wanted values start.

    For each property, `sizes` has the bytes of the value or of a list's length, `items` the bytes
    of a list's item (0 for no list), and `slots` its row of `offsets` or -1.
    Returns the number of whole rows and where they end.
    """
    for row in range(offsets.shape[1]):
        for index in range(len(sizes)):
            size = sizes[index]
            if at + size > len(data):
                return row, at
            if slots[index] >= 0:
                offsets[slots[index], row] = at
            length = 0
            if items[index]:
                for byte in range(size):
                    digit = data[at + (byte if big_endian else size - 1 - byte)]
                    length = min(256 * length + digit, len(data))
            at += size + length * items[index]
        if at > len(data):
            return row, at
    return offsets.shape[1], at
