"""Each shape's vector of the model for words, and the shapes that still lack one."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from sqlite3 import Connection

import numpy as np

from shapeseek.library.store.rows import AMONG, among, scalar
from shapeseek.library.store.vectors import VECTOR

_LACKS = "NOT EXISTS (SELECT 1 FROM vectors WHERE shape = shapes.id AND encoder = ?)"


@dataclass(frozen=True)
class Lacking:
    """A file, and those of its shapes that are to be drawn from it."""

    path: str
    digest: str
    numbers: list[int]  # of their occurrences
    keys: list[str]


def lacking(db: Connection, encoder: int, reader: str, but: Iterable[str] = ()) -> list[Lacking]:
    """Each such shape once, from a file that this reader has read and that is not among `but`."""
    found = db.execute(
        f"""SELECT path, digest, number, key FROM shapes
            CROSS JOIN occurrences ON shape = shapes.id CROSS JOIN files ON files.id = file
        WHERE {_LACKS} AND reader = ? ORDER BY number = 0, path DESC""",
        (encoder, reader),
    )
    tried = set(map(os.fsencode, but))
    best = {row["key"]: row for row in found if row["path"] not in tried}  # a whole, if any
    rows = sorted(best.values(), key=lambda row: (row["path"], row["number"]))
    files = [list(some) for _, some in groupby(rows, lambda row: row["path"])]
    return [
        Lacking(
            os.fsdecode(some[0]["path"]),
            some[0]["digest"],
            [row["number"] for row in some],
            [row["key"] for row in some],
        )
        for some in files
    ]


def lacking_count(db: Connection, encoder: int | None) -> int:
    query = f"SELECT count(*) FROM shapes WHERE unused_since ISNULL AND {_LACKS}"
    return scalar(db, query, (encoder,))


def save(db: Connection, encoder: int, keys: Sequence[str], vectors: Sequence[np.ndarray]) -> None:
    db.executemany(
        """INSERT OR IGNORE INTO vectors (shape, encoder, vector)
        SELECT id, ?, ? FROM shapes WHERE key = ?""",
        [(encoder, v.astype(VECTOR).tobytes(), key) for key, v in zip(keys, vectors, strict=False)],
    )
    db.execute("UPDATE state SET revision = revision + 1")


def of_shapes(db: Connection, encoder: int | None, ids: np.ndarray) -> np.ndarray | None:
    """(N, M) for the (N,) ids, with zeros for a shape that has none. None if none has."""
    query = f"SELECT shape, vector FROM vectors WHERE shape {AMONG} AND encoder = ?"
    found = {r["shape"]: r["vector"] for r in db.execute(query, (among(ids.tolist()), encoder))}
    if not found:
        return None
    blank = bytes(len(next(iter(found.values()))))
    joined = b"".join(found.get(id, blank) for id in ids.tolist())
    return np.frombuffer(joined, VECTOR).reshape(len(ids), -1).astype(np.float32)
