"""Messages between processes: JSON that may hold bytes and NumPy arrays, and never code."""

import json
import os
import struct
from pathlib import Path
from typing import IO, Any

import numpy as np

GREETING = b"shapeseek worker "
_LENGTH = struct.Struct("<Q")
_BINARY = "\0binary"


def pack(message: Any) -> list[Any]:
    """The buffers that carry `message`. Tuples arrive as lists, and paths as absolute strings."""
    buffers: list[Any] = []

    def plain(value: Any) -> Any:
        if isinstance(value, np.ndarray) and not value.dtype.hasobject:
            buffers.append(np.ascontiguousarray(value).reshape(-1).view(np.uint8))
            return {_BINARY: value.nbytes, "dtype": value.dtype.str, "shape": value.shape}
        if isinstance(value, bytes):
            buffers.append(value)
            return {_BINARY: len(value)}
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, os.PathLike):
            return str(Path(value).absolute())
        raise TypeError(f"a {type(value).__name__} cannot pass between processes")

    header = json.dumps(message, default=plain).encode()
    return [_LENGTH.pack(len(header)), header, *buffers]


def send(stream: IO[bytes], message: Any) -> None:
    stream.writelines(pack(message))
    stream.flush()


def receive(stream: Any) -> Any:
    """The next message. Raises EOFError when the other side has gone."""

    def read(size: int) -> bytearray:
        buffer = bytearray(size)
        if size and stream.readinto(buffer) != size:
            raise EOFError
        return buffer

    def revive(value: dict[str, Any]) -> Any:
        if _BINARY not in value:
            return value
        buffer = read(value[_BINARY])
        if "dtype" not in value:
            return bytes(buffer)
        return np.frombuffer(buffer, value["dtype"]).reshape(value["shape"])

    (size,) = _LENGTH.unpack(read(_LENGTH.size))
    return json.loads(read(size), object_hook=revive)
