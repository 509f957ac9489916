"""Each encoder's vectors: one shape's as an Encoding, or many shapes' as arrays."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from sqlite3 import Connection, Row
from typing import Any

import numpy as np

from shapeseek.encoders import Details, Encoding, Kind
from shapeseek.library.store.rows import AMONG, among, pack_arrays, unpack_arrays
from shapeseek.ranking import Gallery, Projection
from shapeseek.ranking.projection import SAMPLE

# Half precision moves a cosine by about 1e-5, far less than the int8 network does.
VECTOR = np.dtype("<f2")
SINGLE = np.dtype("<f4")


@dataclass(frozen=True, eq=False)
class ShapeArrays:
    """Some shapes in the order of their keys, so that nothing depends on names or history."""

    ids: np.ndarray  # (N,)
    keys: list[str]
    is_cloud: np.ndarray  # (N,)
    is_part: np.ndarray  # (N,): it is no file's whole
    sizes: np.ndarray  # (N,)
    dimensions: np.ndarray  # (N, 3)
    measures: np.ndarray  # (N, M)
    vectors: np.ndarray  # (N, D)
    signatures: np.ndarray | None  # (N, G)
    classes: np.ndarray | None  # (N, C)

    def row_of(self, key: str) -> int | None:
        row = bisect_left(self.keys, key)
        return row if self.keys[row : row + 1] == [key] else None

    def gallery(self, projection: Projection, rows: np.ndarray | slice = slice(None)) -> Gallery:
        signatures, classes = (a if a is None else a[rows] for a in (self.signatures, self.classes))
        return Gallery(projection, self.vectors[rows], signatures, classes)


def save(db: Connection, shape: int, encoder: int, encoding: Encoding, label: str | None) -> None:
    db.execute("DELETE FROM vectors WHERE shape = ? AND encoder = ?", (shape, encoder))
    id = db.execute(
        """INSERT INTO vectors (shape, encoder, predicted_class, vector, signature, classes)
        VALUES (:shape, :encoder, :label, :vector, :signature, :classes)""",
        {
            "shape": shape,
            "encoder": encoder,
            "label": label,
            "vector": _blob(encoding.vector, VECTOR),
            "signature": _blob(encoding.signature, SINGLE),
            "classes": _blob(encoding.classes, SINGLE),
        },
    ).lastrowid
    if encoding.details:
        arrays = pack_arrays(vars(encoding.details))
        db.execute("INSERT INTO details (id, arrays) VALUES (?, ?)", (id, arrays))


def encoding_of(row: Row) -> Encoding:
    """From a row of `vectors`, joined with its shape and its details."""
    return Encoding(
        Kind(row["kind"]),
        np.frombuffer(row["vector"], VECTOR).astype(np.float32),
        classes=row["classes"] and np.frombuffer(row["classes"], SINGLE),
        signature=row["signature"] and np.frombuffer(row["signature"], SINGLE),
        details=row["arrays"] and _details(row["arrays"]),
    )


def in_use(db: Connection, encoder: int) -> ShapeArrays | None:
    """Every shape that some file holds."""
    return _load(db, encoder, "unused_since IS NULL")


def picked(db: Connection, encoder: int, ids: Iterable[int], key: str = "") -> ShapeArrays | None:
    """Those with these ids or this key that some file holds."""
    condition = f"(shapes.id {AMONG} OR key = ?) AND +unused_since IS NULL"
    return _load(db, encoder, condition, among(ids), key)


def in_range(db: Connection, encoder: int, ids: range) -> ShapeArrays | None:
    """Unused shapes too, since they keep their ids if they come back."""
    return _load(db, encoder, "shapes.id >= ? AND shapes.id < ?", ids.start, ids.stop)


def of_files(db: Connection, encoder: int | None, files: Sequence[int]) -> np.ndarray:
    """(N, D) float32: the vectors of these files' wholes, in order."""
    query = f"""SELECT file, vector FROM occurrences JOIN vectors USING (shape)
        WHERE file {AMONG} AND number = 0 AND encoder = ?"""
    blobs = {row["file"]: row["vector"] for row in db.execute(query, (among(files), encoder))}
    joined = np.frombuffer(b"".join(blobs[file] for file in files), VECTOR)
    return joined.reshape(len(files), -1 if files else 0).astype(np.float32)


def details(db: Connection, encoder: int, shapes: Sequence[int]) -> list[Details]:
    """For these shapes, in order. An encoder that keeps none gives an empty list."""
    query = f"SELECT shape, arrays FROM vectors JOIN details USING (id) WHERE shape {AMONG}"
    found = db.execute(f"{query} AND encoder = ?", (among(shapes), encoder))
    by_shape = {row["shape"]: _details(row["arrays"]) for row in found}
    return [by_shape[shape] for shape in shapes] if by_shape else []


def sample_ids(db: Connection, count: int = SAMPLE) -> list[int]:
    """The whole shapes of the files with the lowest digests: a sample that ignores history."""
    lowest = (
        "SELECT min(id) FROM files WHERE digest NOTNULL GROUP BY digest ORDER BY digest LIMIT ?"
    )
    query = f"SELECT DISTINCT shape FROM occurrences WHERE file IN ({lowest}) AND number = 0"
    return sorted(row["shape"] for row in db.execute(query, (count,)))


def encoded(db: Connection, encoder: int, ids: Iterable[int]) -> list[int]:
    """Those that have a vector of this encoder."""
    query = f"SELECT shape FROM vectors WHERE shape {AMONG} AND encoder = ? ORDER BY shape"
    return [row["shape"] for row in db.execute(query, (among(ids), encoder))]


def fit_projection(db: Connection, encoder: int, ids: Sequence[int]) -> Projection:
    sample = picked(db, encoder, ids)
    assert sample
    return Projection.fit(
        sample.vectors, sample.signatures, details(db, encoder, sample.ids.tolist())
    )


def _load(db: Connection, encoder: int, condition: str, *values: object) -> ShapeArrays | None:
    found = db.execute(
        f"""SELECT shape, key, kind, size, dimensions, measures, vector, signature, classes,
            NOT EXISTS (SELECT 1 FROM occurrences WHERE shape = shapes.id AND number = 0) AS is_part
        FROM shapes CROSS JOIN vectors ON shape = shapes.id AND encoder = ? WHERE {condition}""",
        (encoder, *values),
    ).fetchall()
    if not found:
        return None
    found.sort(key=lambda row: row["key"])
    column = dict(zip(found[0].keys(), zip(*found, strict=True), strict=True))

    def stacked(name: str, dtype: np.dtype) -> Any:
        blobs = column[name]
        return blobs[0] and np.frombuffer(b"".join(blobs), dtype).reshape(len(blobs), -1)

    return ShapeArrays(
        ids=np.array(column["shape"]),
        keys=list(column["key"]),
        is_cloud=np.array(column["kind"]) == Kind.CLOUD.value,
        is_part=np.array(column["is_part"], bool),
        sizes=np.array(column["size"]),
        dimensions=stacked("dimensions", np.dtype("<f8")),
        measures=stacked("measures", np.dtype("<f8")),
        vectors=stacked("vector", VECTOR).astype(np.float32),
        signatures=stacked("signature", SINGLE),
        classes=stacked("classes", SINGLE),
    )


def _details(blob: bytes) -> Details:
    return Details(unpack_arrays(blob)["views"])


def _blob(array: np.ndarray | None, dtype: np.dtype) -> bytes | None:
    return None if array is None else array.astype(dtype).tobytes()
