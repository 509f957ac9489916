"""A row for each geometry, however many files hold it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from sqlite3 import Connection

import numpy as np

from shapeseek.encoders import Encoding
from shapeseek.library.store import rows, vectors
from shapeseek.library.store.rows import AMONG, among

# A file that went may turn up in another folder, and should not be encoded again when it does.
_KEEP_UNUSED_SECONDS = 30 * 24 * 3600
_ENCODED = "shapes JOIN vectors ON shape = shapes.id AND encoder = ?"


@dataclass(frozen=True, eq=False)
class ShapeFacts:
    """What geometry alone says. Lengths are in millimetres if the file states a unit."""

    key: str  # see geometry/hashing.py
    version: int  # of the code that measured it
    kind: str  # "mesh" or "cloud"
    faces: int
    size: float
    area: float | None
    spread: np.ndarray  # (3,) along the principal axes
    measures: np.ndarray  # what the search for copies compares


@dataclass(frozen=True, eq=False)
class EncodedShape:
    facts: ShapeFacts
    thumbnail: bytes
    encoding: Encoding
    predicted_class: str | None


def has(db: Connection, key: str, version: int, encoder: int | None) -> bool:
    """Is this shape stored, as this version measures it, with a vector of this encoder?"""
    query = f"SELECT 1 FROM {_ENCODED} WHERE key = ? AND version = ?"
    return bool(rows.scalar(db, query, (encoder, key, version)))


def keys(db: Connection, version: int, encoder: int) -> Iterator[str]:
    """All that it `has`."""
    query = f"SELECT key FROM {_ENCODED} WHERE version = ?"
    return (row["key"] for row in db.execute(query, (encoder, version)))


def facts(db: Connection, keys: Iterable[str]) -> dict[str, ShapeFacts]:
    found = rows.select(db, ShapeFacts, f"shapes WHERE key {AMONG}", (among(keys),))
    return {shape.key: shape for shape in found}


def load(db: Connection, key: str, encoder: int | None) -> EncodedShape | None:
    row = db.execute(
        f"""SELECT vectors.*, kind, arrays, webp FROM {_ENCODED}
        JOIN thumbnails ON thumbnails.id = shapes.id LEFT JOIN details ON details.id = vectors.id
        WHERE key = ?""",
        (encoder, key),
    ).fetchone()
    if row is None:
        return None
    own = facts(db, [key])[key]
    return EncodedShape(own, row["webp"], vectors.encoding_of(row), row["predicted_class"])


def save(db: Connection, shape: EncodedShape, encoder: int, former_key: str) -> None:
    """`former_key` is the digest of the shape's file, under which a migration may have put it."""
    db.execute("UPDATE OR IGNORE shapes SET key = ? WHERE key = ?", (shape.facts.key, former_key))
    db.execute("DELETE FROM verdicts WHERE first = ?1 OR second = ?1", (former_key,))
    id = rows.upsert(db, "shapes", "key", rows.to_row(shape.facts))
    db.execute("REPLACE INTO thumbnails (id, webp) VALUES (?, ?)", (id, shape.thumbnail))
    vectors.save(db, id, encoder, shape.encoding, shape.predicted_class)


def count(db: Connection) -> int:
    """Of those that some file holds."""
    return rows.scalar(
        db,
        """SELECT (SELECT count(*) FROM shapes)
        - (SELECT count(*) FROM shapes WHERE unused_since NOTNULL)""",
    )


def drop_unused(db: Connection, older_than: int = _KEEP_UNUSED_SECONDS) -> None:
    db.execute("DELETE FROM shapes WHERE unused_since <= strftime('%s') - ?", (older_than,))
