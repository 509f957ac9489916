"""A row for each geometry, however many files hold it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from sqlite3 import Connection

import numpy as np

from shapeseek.encoders import Encoding
from shapeseek.geometry.fingerprint import Fingerprint
from shapeseek.geometry.measures import MEASURE_COUNT
from shapeseek.library.store import fingerprints, proxies, rows, vectors
from shapeseek.library.store.lacking import Lack
from shapeseek.library.store.rows import AMONG, among
from shapeseek.matching.partial.proxy import Proxy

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
    dimensions: tuple[float, float, float]
    axes: np.ndarray  # (9,): three rows, along the dimensions
    radius: float  # of gyration, of the surface: copies agree in it, however they are meshed
    area: float | None
    spread: np.ndarray  # (3,) along the principal axes
    measures: np.ndarray  # what the search for copies compares
    is_exact: bool  # its file holds its true surface, as a CAD file does


@dataclass(frozen=True, eq=False)
class EncodedShape:
    facts: ShapeFacts
    thumbnail: bytes
    encoding: Encoding
    predicted_class: str | None
    fingerprint: Fingerprint | None  # of a mesh
    proxy: Proxy | None = None


def has(db: Connection, key: str, encoder: int | None) -> bool:
    """Is this shape stored with a vector of this encoder?"""
    query = f"SELECT 1 FROM {_ENCODED} WHERE key = ?"
    return bool(rows.scalar(db, query, (encoder, key)))


def find(db: Connection, key: str, twin: Fingerprint | None, encoder: int | None) -> str | None:
    """The key itself if it `has` that shape, or else that of one which is the `twin`."""
    if has(db, key, encoder):
        return key
    return fingerprints.twin(db, twin, encoder) if twin else None


def keys(db: Connection, encoder: int) -> Iterator[str]:
    """All that it `has`."""
    query = f"SELECT key FROM {_ENCODED}"
    return (row["key"] for row in db.execute(query, (encoder,)))


def facts(db: Connection, keys: Iterable[str]) -> dict[str, ShapeFacts]:
    found = rows.select(db, ShapeFacts, f"shapes WHERE key {AMONG}", (among(keys),))
    return {shape.key: shape for shape in found}


def of_radius(db: Connection, low: float, high: float) -> tuple[list[str], np.ndarray]:
    """The keys and the measures (N, M) of the meshes and clouds that some file holds."""
    query = "SELECT key, measures FROM shapes WHERE radius BETWEEN ? AND ? AND +unused_since ISNULL"
    found = db.execute(query, (low, high)).fetchall()
    measures = np.frombuffer(b"".join(row["measures"] for row in found), "<f8")
    return [row["key"] for row in found], measures.reshape(-1, MEASURE_COUNT)


def thumbnail(db: Connection, key: str) -> bytes:
    query = "SELECT webp FROM shapes JOIN thumbnails USING (id) WHERE key = ?"
    return rows.scalar(db, query, (key,))


def load(db: Connection, key: str, encoder: int | None) -> EncodedShape | None:
    row = db.execute(
        f"""SELECT vectors.*, kind, arrays, webp FROM {_ENCODED}
        JOIN thumbnails ON thumbnails.id = shapes.id LEFT JOIN details ON details.id = vectors.id
        WHERE key = ?""",
        (encoder, key),
    ).fetchone()
    if row is None:
        return None
    own, known_by = facts(db, [key])[key], fingerprints.of(db, key)
    encoding = vectors.encoding_of(row)
    label, proxy = row["predicted_class"], proxies.of(db, key)
    return EncodedShape(own, row["webp"], encoding, label, known_by, proxy)


def save(db: Connection, shape: EncodedShape, encoder: int, former_key: str = "") -> None:
    """It takes the place of the shape with `former_key`, if there is one."""
    db.execute("UPDATE OR IGNORE shapes SET key = ? WHERE key = ?", (shape.facts.key, former_key))
    db.execute("DELETE FROM verdicts WHERE first = ?1 OR second = ?1", (former_key,))
    id = rows.upsert(db, "shapes", "key", rows.to_row(shape.facts))
    db.execute("REPLACE INTO thumbnails (id, webp) VALUES (?, ?)", (id, shape.thumbnail))
    if shape.fingerprint:
        fingerprints.save(db, id, shape.fingerprint)
    if shape.proxy:
        proxies.save(db, id, shape.proxy)
    # It may now be drawn in another way.
    db.execute("DELETE FROM vectors WHERE shape = ? AND encoder != ?", (id, encoder))
    vectors.save(db, id, encoder, shape.encoding, shape.predicted_class)


def older_than(version: int) -> Lack:
    return Lack("version < ?", version)


def update(db: Connection, new: ShapeFacts, webp: bytes) -> None:
    """Of a stored shape. One that has gone meanwhile comes back unused."""
    id = rows.upsert(db, "shapes", "key", rows.to_row(new))
    db.execute("REPLACE INTO thumbnails (id, webp) VALUES (?, ?)", (id, webp))
    db.execute("UPDATE state SET revision = revision + 1")


def count(db: Connection) -> int:
    """Of those that some file holds."""
    return rows.scalar(
        db,
        """SELECT (SELECT count(*) FROM shapes)
        - (SELECT count(*) FROM shapes WHERE unused_since NOTNULL)""",
    )


def drop_unused(db: Connection, older_than: int = _KEEP_UNUSED_SECONDS) -> None:
    db.execute("DELETE FROM shapes WHERE unused_since <= strftime('%s') - ?", (older_than,))
