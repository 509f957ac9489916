"""What is known of one file content, and its rows in the store."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection
from typing import Any

import numpy as np

from shapeseek.encoders import Encoding, Model, pack_details, unpack_details
from shapeseek.errors import ModelError
from shapeseek.library.versions import Version

# Half precision moves a cosine by about 1e-5, far less than the int8 network does.
VECTOR = np.dtype("<f2")
SINGLE = np.dtype("<f4")
DOUBLE = np.dtype("<f8")


@dataclass(frozen=True, eq=False)
class Content:
    """A shape, encoded and measured. Every byte-identical file shares it."""

    digest: str
    encoding: Encoding
    faces: int
    points: int
    units: str | None
    extents: Sequence[float]
    size: float
    area: float | None
    predicted_class: str | None
    spread: np.ndarray  # (3,) along the principal axes
    measures: np.ndarray  # what the search for copies compares
    thumbnail: bytes


def encode(digest: str, description: dict[str, Any], model: Model) -> Content:
    """Finish what `tasks.describe` began. The vector is rounded as if it had been stored."""
    facts = dict(description)
    encoding = model.encode(facts.pop("prepared"))
    vector = encoding.vector.astype(VECTOR).astype(np.float32)
    if not np.isfinite(vector).all():
        raise ModelError(f"the model in {model.folder} gives vectors that are not numbers")
    chances = encoding.classes
    label = None if chances is None else model.card.classes[int(chances.argmax())]
    return Content(digest, replace(encoding, vector=vector), predicted_class=label, **facts)


def find(db: Connection, digest: str, version: Version) -> int | None:
    """The id of the shape with this content, if it was encoded in this way."""
    row = db.execute(
        "SELECT id FROM shapes WHERE digest = ? AND encoder = ? AND reader = ?", (digest, *version)
    ).fetchone()
    return row and row[0]


def insert(db: Connection, content: Content, version: Version) -> int:
    c, encoding = content, content.encoding
    facts = encoding.kind, c.faces, c.points, c.units, *c.extents, c.size, c.area, c.predicted_class
    shape = db.execute(
        f"INSERT INTO shapes VALUES (NULL, ?, ?, ?, {'?, ' * len(facts)} NULL)",
        (c.digest, *version, *facts),
    ).lastrowid
    assert shape is not None
    blobs = [_blob(c.spread, DOUBLE), _blob(encoding.vector, VECTOR)]
    blobs += [_blob(encoding.signature, SINGLE), _blob(encoding.classes, SINGLE)]
    db.execute("INSERT INTO vectors VALUES (?, ?, ?, ?, ?)", (shape, *blobs))
    db.execute("INSERT INTO details VALUES (?, ?)", (shape, pack_details(encoding.details)))
    db.execute("INSERT INTO thumbnails VALUES (?, ?)", (shape, c.thumbnail))
    db.execute("INSERT INTO measures VALUES (?, ?)", (shape, _blob(c.measures, DOUBLE)))
    # Copies that an older reader read follow, so that one content is one shape in a search.
    db.execute(
        "UPDATE files SET shape = ?1 WHERE shape IN "
        "(SELECT id FROM shapes WHERE digest = ?2 AND id != ?1)",
        (shape, c.digest),
    )
    return shape


def load(db: Connection, shape: int) -> Content:
    row = db.execute(
        """SELECT digest, kind, faces, points, units, x, y, z, size, area, predicted_class,
            spread, vector, signature, classes, details.data, measures.data, thumbnails.data
        FROM shapes, vectors, details, measures, thumbnails
        WHERE id = ?1 AND vectors.shape = ?1 AND details.shape = ?1 AND measures.shape = ?1
            AND thumbnails.shape = ?1""",
        (shape,),
    ).fetchone()
    digest, kind, faces, points, units, *extents, size, area, label = row[:11]
    spread, vector, signature, classes, details, measures, thumbnail = row[11:]
    encoding = Encoding(
        kind,
        np.frombuffer(vector, VECTOR).astype(np.float32),
        classes=None if classes is None else np.frombuffer(classes, SINGLE),
        signature=None if signature is None else np.frombuffer(signature, SINGLE),
        details=unpack_details(details),
    )
    arrays = np.frombuffer(spread, DOUBLE), np.frombuffer(measures, DOUBLE)
    facts = faces, points, units, extents, size, area, label
    return Content(digest, encoding, *facts, *arrays, thumbnail)


def _blob(array: np.ndarray | None, dtype: np.dtype) -> bytes | None:
    return None if array is None else array.astype(dtype).tobytes()
