"""Messages between processes: JSON that may hold bytes, arrays and our dataclasses, never code."""

import dataclasses
import io
import json
import os
import struct
from enum import Enum
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import IO, Any

import numpy as np

GREETING = b"shapeseek worker "
_LENGTH = struct.Struct("<Q")
_TYPE = "\0type"  # the key that marks whatever JSON has no form for


def send(stream: IO[bytes], message: Any) -> None:
    """Values arrive with the types that they had, but for paths, which become absolute strings."""
    buffers: list[Any] = []
    header = json.dumps(_plain(message, buffers)).encode()
    stream.writelines([_LENGTH.pack(len(header)), header, *buffers])
    stream.flush()


def receive(stream: Any) -> Any:
    """The next message. Raises EOFError when the other side has gone."""

    def read(size: int) -> bytearray:
        buffer = bytearray(size)
        if size and stream.readinto(buffer) != size:
            raise EOFError
        return buffer

    def revive(value: dict[str, Any]) -> Any:
        match value.pop(_TYPE, None):
            case None:
                return value
            case "bytes":
                return bytes(read(value["size"]))
            case "array":
                return np.frombuffer(read(value["size"]), value["dtype"]).reshape(value["shape"])
            case "tuple":
                return tuple(value["items"])
            case name:
                return _own_class(name)(**value)

    (size,) = _LENGTH.unpack(read(_LENGTH.size))
    return json.loads(read(size), object_hook=revive)


def dumps(message: Any) -> bytes:
    send(stream := io.BytesIO(), message)
    return stream.getvalue()


def loads(data: bytes) -> Any:
    return receive(io.BytesIO(data))


def _plain(value: Any, buffers: list[Any]) -> Any:
    """JSON values alone. Binary data goes to `buffers`, in the order that `receive` meets it."""
    match value:
        case Enum():
            return {_TYPE: _class_name(value), "value": value.value}
        case np.generic():
            return value.item()
        case None | str() | int() | float():
            return value
        case os.PathLike():
            return str(Path(value).absolute())
        case bytes():
            buffers.append(value)
            return {_TYPE: "bytes", "size": len(value)}
        case np.ndarray() if not value.dtype.hasobject:
            buffers.append(np.ascontiguousarray(value).reshape(-1).view(np.uint8))
            layout = {"size": value.nbytes, "dtype": value.dtype.str, "shape": value.shape}
            return {_TYPE: "array", **layout}
        case list():
            return [_plain(item, buffers) for item in value]
        case tuple():
            return {_TYPE: "tuple", "items": _plain(list(value), buffers)}
        case dict():
            return {key: _plain(item, buffers) for key, item in value.items()}
        case _ if dataclasses.is_dataclass(value):
            fields = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
            return {_TYPE: _class_name(value), **_plain(fields, buffers)}
    raise TypeError(f"a {type(value).__name__} cannot pass between processes")


def _class_name(value: object) -> str:
    return f"{type(value).__module__}:{type(value).__qualname__}"


@cache
def _own_class(name: str) -> Any:
    """Only our own plain data is rebuilt: a message must not choose what gets called."""
    found = resolve_name(name) if name.startswith("shapeseek.") else None
    if isinstance(found, type) and (dataclasses.is_dataclass(found) or issubclass(found, Enum)):
        return found
    raise TypeError(f"a {name} cannot pass between processes")
