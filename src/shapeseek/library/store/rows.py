"""Dataclasses to rows and back.

A field is the column of its name, and its type says how it is kept. So a new fact is one field and
one column.
"""

import dataclasses
import json
import os
import struct
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from math import prod
from pathlib import Path
from sqlite3 import Connection
from typing import Annotated, Any, TypeVar, cast

import numpy as np

Record = TypeVar("Record")
OsText = Annotated[str, "a path"]  # kept as bytes, since file names need not be valid text

AMONG = "IN (SELECT value FROM json_each(?))"  # takes `among(values)`


def among(values: Iterable[object]) -> str:
    return json.dumps(list(values))


def pack_doubles(values: Any) -> bytes:
    return np.asarray(values, "<f8").tobytes()


def nth_double(blob: bytes, place: int) -> float:
    """For SQL, which cannot look into a blob."""
    return struct.unpack_from("<d", blob, 8 * place)[0]


def _unpack_doubles(blob: bytes) -> np.ndarray:
    return np.frombuffer(blob, "<f8")


# For each type of field that SQLite has no type for: to the column's value, and back.
_CODECS: dict[object, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    bool: (int, bool),
    OsText: (os.fsencode, os.fsdecode),
    Path: (os.fsencode, lambda blob: Path(os.fsdecode(blob))),
    Path | None: (os.fsencode, lambda blob: Path(os.fsdecode(blob))),
    np.ndarray: (pack_doubles, _unpack_doubles),  # comes back flat
    tuple[float, float, float]: (pack_doubles, lambda blob: tuple(_unpack_doubles(blob).tolist())),
    tuple[str, ...]: (json.dumps, lambda text: tuple(json.loads(text))),
    dict[str, str] | None: (json.dumps, json.loads),
}


@cache
def _codecs(record_type: Any) -> dict[str, Any]:
    return {field.name: _CODECS.get(field.type) for field in dataclasses.fields(record_type)}


def columns(record_type: Any) -> list[str]:
    return list(_codecs(record_type))


def select(
    db: Connection, record_type: type[Record], source: str, values: Sequence[object] = ()
) -> Iterator[Record]:
    """A record for each row of `SELECT its fields FROM source`."""
    codecs = _codecs(cast(Any, record_type))
    decoders = [(name, codec[1]) for name, codec in codecs.items() if codec]
    for row in db.execute(f"SELECT {', '.join(codecs)} FROM {source}", values):
        fields = dict(zip(codecs, row, strict=True))
        for name, decode in decoders:
            if fields[name] is not None:
                fields[name] = decode(fields[name])
        yield record_type(**fields)


def to_row(record: Any) -> dict[str, Any]:
    row = {}
    for name, codec in _codecs(record.__class__).items():
        value = getattr(record, name)
        row[name] = codec[0](value) if codec and value is not None else value
    return row


def upsert(db: Connection, table: str, unique: str, row: Mapping[str, Any]) -> int:
    """Insert a row, or update the one that has its `unique` columns. Returns its id."""
    db.execute(
        f"""INSERT INTO {table} ({", ".join(row)}) VALUES ({", ".join(f":{c}" for c in row)})
        ON CONFLICT ({unique}) DO UPDATE SET {", ".join(f"{c} = :{c}" for c in row)}""",
        row,
    )
    condition = " AND ".join(f"{column} = :{column}" for column in unique.split(", "))
    return db.execute(f"SELECT id FROM {table} WHERE {condition}", row).fetchone()["id"]


def scalar(db: Connection, query: str, values: Sequence[object] = ()) -> Any:
    """The one value that a query selects, or None if it selects no row."""
    (value,) = db.execute(query, values).fetchone() or [None]
    return value


def pack_arrays(arrays: Mapping[str, np.ndarray | None]) -> bytes:
    """A line of JSON that names the arrays, then their bytes. Far quicker to read than .npz."""
    present = {name: array for name, array in arrays.items() if array is not None}
    header = [(name, array.dtype.str, array.shape) for name, array in present.items()]
    return json.dumps(header).encode() + b"\n" + b"".join(a.tobytes() for a in present.values())


def unpack_arrays(blob: bytes) -> dict[str, np.ndarray]:
    start = blob.index(b"\n") + 1
    arrays = {}
    for name, dtype, shape in json.loads(blob[:start]):
        arrays[name] = np.frombuffer(blob, dtype, prod(shape), start).reshape(shape)
        start += arrays[name].nbytes
    return arrays
