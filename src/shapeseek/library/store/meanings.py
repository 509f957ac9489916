"""Each shape's vector of the model for words, and the shapes that still lack one."""

from collections.abc import Sequence
from sqlite3 import Connection

import numpy as np

from shapeseek.library.store.lacking import Lack
from shapeseek.library.store.rows import AMONG, among, scalar
from shapeseek.library.store.vectors import VECTOR

_LACKS = "NOT EXISTS (SELECT 1 FROM vectors WHERE shape = shapes.id AND encoder = ?)"


def lack(encoder: int) -> Lack:
    return Lack(_LACKS, encoder)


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
