"""FBX's tree of records, out of its binary or its text form."""

import re
import struct
import zlib
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from shapeseek.readers import limits
from shapeseek.readers.refusal import Refusal
from shapeseek.readers.text import plain_text, read_rows, syntax

_OLDEST = 6000
_SCALARS = {b"Y": "h", b"C": "b", b"B": "b", b"Z": "b", b"I": "i", b"L": "q", b"F": "f", b"D": "d"}
_ARRAYS = {b"f": "f4", b"d": "f8", b"i": "i4", b"l": "i8", b"b": "u1", b"c": "u1"}
# The records that are opened. Animation, textures, normals and the rest are stepped over.
_LISTS = {b"Vertices", b"PolygonVertexIndex"}
_WANTED = _LISTS | {
    *(b"Objects", b"Model", b"Geometry", b"Connections", b"C", b"Connect"),
    *(b"Properties70", b"P", b"Properties60", b"Property"),
    *(b"Definitions", b"ObjectType", b"PropertyTemplate", b"GlobalSettings"),
}

_TOKEN = re.compile(rb';[^\r\n]*|"([^"]*)"|([A-Za-z_][\w|]*):|([{}])|([^\s,{}";]+)')
_LONG_LIST = re.compile(rb"\s*(?:\*(\d+)\s*\{\s*(?:a:)?([^}]*)\}|([-+\d.,eE\s]{200,}(?<![eE])))")
_LIST = re.compile(rb"\s*(?:\*(\d+)\s*\{\s*(?:a:)?([^}]*)\}|([-+\d.,eE\s]*(?<![eE])))")
_COMMAS = syntax(blank=b",")


@dataclass
class Record:
    name: bytes
    values: list[Any] = field(default_factory=list)
    children: list["Record"] = field(default_factory=list)

    def all(self, *names: bytes) -> list["Record"]:
        return [child for child in self.children if child.name in names]

    def first(self, *names: bytes) -> "Record":
        """The first child of that name, or an empty record."""
        return next(iter(self.all(*names)), Record(names[0]))


Properties = dict[bytes, list[Any]]


def properties(record: Record) -> Properties:
    lines = record.first(b"Properties70", b"Properties60").children
    return {line.values[0]: line.values[4 if line.name == b"P" else 3 :] for line in lines}


def is_on(own: Properties, name: bytes, default: bool = True) -> bool:
    return float(own[name][0]) != 0 if own.get(name) else default


def parse(data: bytes) -> Record:
    if data.startswith(b"Kaydara FBX Binary"):
        return Record(b"", children=_Binary(data).records(27, len(data), depth=0))
    text = plain_text(data)
    if not re.search(rb"FBXHeaderExtension:|; FBX ", text[:4096]):
        raise Refusal("not an FBX file: it has neither the binary nor the text header")
    if version := re.search(rb"FBXVersion: *(\d{1,9})", text[:4096]):
        _check_version(int(version[1]))
    elif version := re.search(rb"; FBX (\d)\.(\d)", text[:4096]):
        _check_version(int(version[1] + version[2]) * 100)
    return _parse_text(text)


def _check_version(version: int) -> None:
    if version < _OLDEST:
        raise Refusal(
            f"FBX {version / 1000:.1f}, which is too old to be read: save it as FBX 6 or later"
        )


class _Binary:
    def __init__(self, data: bytes) -> None:
        self._data = data
        if len(data) < 27:
            raise Refusal("cut short: it ends inside its header")
        self._order = ">" if data[22] else "<"
        (version,) = self._unpack("I", 23)
        _check_version(version)
        self._head = struct.Struct(self._order + ("QQQB" if version >= 7500 else "IIIB"))
        self._unpacked = 0

    def records(self, at: int, stop: int, depth: int) -> list[Record]:
        limits.SCENE_NESTING.check(depth)
        records = []
        while at < stop or depth == 0:  # the top level always ends in an empty record
            if at + self._head.size > len(self._data):
                raise Refusal("cut short: it ends between two records")
            end, count, size, name_size = self._head.unpack_from(self._data, at)
            if end == 0:
                break
            body = at + self._head.size + name_size
            if end > len(self._data):
                raise Refusal("cut short: it ends in the middle of a record")
            if not body + size <= end <= stop or count > size:
                raise Refusal("damaged: its records overlap")
            name = self._data[body - name_size : body]
            if name in _WANTED:
                children = self.records(body + size, end, depth + 1)
                records.append(Record(name, self._values(body, count), children))
            at = end
        return records

    def _unpack(self, layout: str, at: int) -> tuple[Any, ...]:
        return struct.unpack_from(self._order + layout, self._data, at)

    def _values(self, at: int, count: int) -> list[Any]:
        values: list[Any] = []
        for _ in range(count):
            code = self._data[at : at + 1]
            at += 1
            if code in _SCALARS:
                values += self._unpack(_SCALARS[code], at)
                at += struct.calcsize(self._order + _SCALARS[code])
            elif code in (b"S", b"R"):
                (size,) = self._unpack("I", at)
                values.append(self._data[at + 4 : at + 4 + size])
                at += 4 + size
            elif code in _ARRAYS:
                length, packed, size = self._unpack("III", at)
                content = self._data[at + 12 : at + 12 + size]
                dtype = np.dtype(self._order + _ARRAYS[code])
                if packed:
                    self._unpacked += length * dtype.itemsize
                    limits.check_unpacking(self._unpacked, len(self._data))
                    content = zlib.decompressobj().decompress(content, length * dtype.itemsize + 1)
                values.append(np.frombuffer(content, dtype, length))
                at += 12 + size
            else:
                raise Refusal("damaged: a record holds a value of unknown type")
        return values


def _parse_text(text: bytes) -> Record:
    open_records = [Record(b"")]
    last, at = Record(b""), 0
    while token := _TOKEN.search(text, at):
        string, name, brace, word = token.groups()
        at = token.end()
        if name:
            last = Record(name)
            if name in _WANTED:
                open_records[-1].children.append(last)
            if numbers := (_LIST if name in _LISTS else _LONG_LIST).match(text, at):
                at = numbers.end()
                if name in _LISTS:
                    last.values.append(_numbers(numbers))
        elif brace == b"{":
            open_records.append(last)
            limits.SCENE_NESTING.check(len(open_records))
        elif brace == b"}" and len(open_records) > 1:
            open_records.pop()
        elif string is not None:
            last.values.append(string)
        elif word:
            last.values.append(int(word) if word.lstrip(b"-").isdigit() else word)
    if len(open_records) > 1 or not open_records[0].all(b"Connections"):
        raise Refusal("cut short: its last records are missing")
    return open_records[0]


def _numbers(match: re.Match[bytes]) -> np.ndarray:
    count, listed, bare = match.groups()
    values = read_rows(listed or bare or b"", kinds=_COMMAS).values
    if count and int(count) != len(values):
        raise Refusal(f"damaged: a list of {int(count):,} numbers holds {len(values):,}")
    return values
