"""List and count the files that can be found, each joined with its whole shape."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, fields
from pathlib import Path
from sqlite3 import Connection
from typing import Any

import numpy as np

from shapeseek.errors import LibraryError
from shapeseek.library.results import Entry, Failure
from shapeseek.library.store import paths, rows
from shapeseek.library.store.encoders import SHAPE_ROLE
from shapeseek.library.store.filters import Filters
from shapeseek.library.store.paths import StrPath
from shapeseek.library.store.rows import AMONG, OsText, among

OCCURRENCES = """occurrences CROSS JOIN files ON files.id = file
    CROSS JOIN shapes ON shapes.id = shape"""
WHOLES = """files JOIN occurrences ON occurrences.file = files.id AND number = 0
    JOIN shapes ON shapes.id = occurrences.shape"""
# Every column of `files` and `shapes`, so that a field of Entry needs only the same name. Of two
# columns with one name, the first counts.
_ENTRIES = f"""(SELECT files.*, shapes.*, occurrences.shape, predicted_class,
        CASE WHEN stated_units NOTNULL THEN 'mm' END AS units,
        substr(path, 1, length(path) - length(member) - (length(member) > 0)) AS file
    FROM {WHOLES} LEFT JOIN vectors ON vectors.shape = shapes.id
        AND encoder = (SELECT id FROM encoders WHERE role = '{SHAPE_ROLE}'))"""


@dataclass(frozen=True)
class KeyedEntry(Entry):
    """An entry, with what the library needs of it and its users do not."""

    member: OsText
    key: str  # of its whole shape
    stated_units: str | None
    is_supported: bool
    is_exact: bool

    def public(self) -> dict[str, Any]:
        """The fields of an Entry."""
        return {field.name: getattr(self, field.name) for field in fields(Entry)}


def select(
    db: Connection, filters: Filters, offset: int = 0, limit: int | None = None
) -> list[KeyedEntry]:
    """In the order of their paths."""
    source, values = _passing(filters)
    # The page is chosen first, so that rows before it are not joined for nothing.
    page = f"SELECT files.id FROM {source} ORDER BY path LIMIT ? OFFSET ?"
    return _select(db, f"id IN ({page})", *values, *_page(offset, limit))


def with_ids(db: Connection, ids: Iterable[int]) -> list[KeyedEntry]:
    return _select(db, f"id {AMONG}", among(ids))


def by_id(db: Connection, id: int) -> KeyedEntry:
    found = _select(db, "id = ?", int(id)) if 0 < id < 2**63 else []
    if not found:
        raise LibraryError(f"the library has no entry {id}")
    return found[0]


def passing_shapes(
    db: Connection, filters: Filters, shapes: np.ndarray | None = None
) -> np.ndarray:
    """The ids of the shapes of the files that pass; if `shapes` are given, among those."""
    condition, values = filters.sql()
    if shapes is None:
        source, values = _passing(filters)
        return _ids(db, f"occurrences WHERE file IN (SELECT files.id FROM {source})", values)
    return _ids(
        db, f"{OCCURRENCES} WHERE shape {AMONG} AND {condition}", [among(shapes.tolist()), *values]
    )


def unused_shapes(db: Connection) -> np.ndarray:
    return _ids(db, "(SELECT id AS shape FROM shapes WHERE unused_since NOTNULL)", [])


def count(db: Connection, filters: Filters) -> int:
    source, values = _passing(filters) if filters else ("files WHERE digest NOTNULL", [])
    return rows.scalar(db, f"SELECT count(*) FROM {source}", values)


def formats(db: Connection, filters: Filters) -> dict[str, int]:
    """The number of entries of each, commonest first."""
    source, values = _passing(filters)
    query = f"SELECT format, count(*) AS files FROM {source} GROUP BY format"
    found = db.execute(f"{query} ORDER BY files DESC, format", values)
    return {row["format"]: row["files"] for row in found}


def subfolders(db: Connection, under: StrPath) -> dict[Path, int]:
    """The folders and archives directly under a folder, with the number of entries in each."""
    counts = {}
    for folder in paths.spellings(under):
        _, first, last = paths.span(folder)
        found = db.execute(
            """SELECT substr(path, 1, length(?1) + instr(substr(path, length(?1) + 1), ?3) - 1)
                AS child, count(*) AS files
            FROM files WHERE path >= ?1 AND path < ?2 AND +digest NOTNULL
            GROUP BY child HAVING length(child) > length(?1)""",
            (first, last, first[-1:]),
        )
        counts.update({Path(os.fsdecode(row["child"])): row["files"] for row in found})
    return counts


def failures(db: Connection, offset: int = 0, limit: int | None = None) -> list[Failure]:
    failed = "SELECT path, error AS reason, transient FROM files WHERE error NOTNULL ORDER BY path"
    return list(rows.select(db, Failure, f"({failed} LIMIT ? OFFSET ?)", _page(offset, limit)))


def failure_count(db: Connection) -> int:
    return rows.scalar(db, "SELECT count(*) FROM files WHERE error NOTNULL")


def _passing(filters: Filters) -> tuple[str, list[Any]]:
    """The files that pass, joined with no more than it takes to tell."""
    condition, values = filters.sql()
    return f"{WHOLES if filters.by_size else 'files'} WHERE {condition}", values


def _select(db: Connection, condition: str, *values: object) -> list[KeyedEntry]:
    return list(rows.select(db, KeyedEntry, f"{_ENTRIES} WHERE {condition} ORDER BY +path", values))


def _ids(db: Connection, source: str, values: list[Any]) -> np.ndarray:
    """As one text, which for a million is several times as quick as a row for each."""
    listed = rows.scalar(db, f"SELECT group_concat(shape) FROM {source}", values)
    return np.fromstring(listed, np.int64, sep=",") if listed else np.zeros(0, np.int64)


def _page(offset: int, limit: int | None) -> tuple[int, int]:
    if offset < 0 or (limit or 0) < 0:
        raise LibraryError("offset and limit cannot be negative")
    return -1 if limit is None else min(int(limit), 2**62), min(int(offset), 2**62)
