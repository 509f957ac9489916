"""Rows of the store as the arrays that the ranking works on."""

import json
from collections.abc import Iterable, Sequence
from sqlite3 import Connection
from typing import Any

import numpy as np

from shapeseek.encoders import unpack_details
from shapeseek.library.contents import DOUBLE, SINGLE, VECTOR
from shapeseek.library.entries import AMONG
from shapeseek.library.ranking import Fit, Gallery

IN_USE = "unused_since IS NULL"

_CACHED_DETAILS = 8192


class Shapes:
    """Some shapes, in the order of their digests, so that nothing depends on names or history."""

    def __init__(self, db: Connection, rows: list[tuple[Any, ...]]) -> None:
        rows.sort()
        columns = zip(*rows, strict=True)
        digests, ids, kinds, faces, sizes, areas, spreads, vectors, signatures, classes = columns
        self.ids, self.sizes, self.areas = np.array(ids), np.array(sizes), np.array(areas)
        self.faces = np.array(faces)
        self.spreads = _stacked(spreads, DOUBLE)
        self.gallery = Gallery(
            digests=digests,
            kinds=kinds,
            vectors=_stacked(vectors, VECTOR).astype(np.float32),
            signatures=None if signatures[0] is None else _stacked(signatures, SINGLE),
            classes=None if classes[0] is None else _stacked(classes, SINGLE),
            details=_Details(db, self.ids),
        )

    def projected(self, fit: Fit) -> np.ndarray:
        """(N, d), in the space where the ranking's first stage compares."""
        return fit.project(self.gallery.vectors, self.gallery.signatures)


def load_shapes(db: Connection, condition: str, *values: object) -> Shapes | None:
    rows = db.execute(
        f"""SELECT digest, id, kind, faces, size, coalesce(area, 0), spread, vector, signature,
        classes FROM shapes CROSS JOIN vectors ON shape = id WHERE {condition}""",
        values,
    ).fetchall()
    return Shapes(db, rows) if rows else None


def sample_ids(db: Connection, count: int = Fit.SAMPLE) -> list[int]:
    """The shapes with the lowest digests, which are those that the ranking is fitted on."""
    query = f"SELECT id FROM shapes WHERE {IN_USE} ORDER BY digest LIMIT ?"
    return [shape for (shape,) in db.execute(query, (count,))]


def load_sample(db: Connection, count: int = Fit.SAMPLE) -> Shapes | None:
    return load_shapes(db, f"id {AMONG}", json.dumps(sample_ids(db, count)))


class _Details:
    """Reads the large part of an encoding for just the rows asked for, inside a transaction."""

    def __init__(self, db: Connection, ids: np.ndarray) -> None:
        self._db, self._ids = db, ids
        self._loaded: dict[int, dict[str, np.ndarray]] = {}

    def __call__(self, rows: Iterable[int]) -> list[dict[str, np.ndarray]]:
        shapes = self._ids[list(rows)].tolist()
        if len(self._loaded) > _CACHED_DETAILS:
            self._loaded.clear()
        if missing := [shape for shape in shapes if shape not in self._loaded]:
            query = f"SELECT shape, data FROM details WHERE shape {AMONG}"
            for shape, data in self._db.execute(query, (json.dumps(missing),)):
                self._loaded[shape] = unpack_details(data)
        return [self._loaded[shape] for shape in shapes]


def _stacked(blobs: Sequence[bytes], dtype: np.dtype) -> np.ndarray:
    """(N, D) from one blob a row."""
    return np.frombuffer(b"".join(blobs), dtype).reshape(len(blobs), -1)
