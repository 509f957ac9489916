"""List and count what a library holds."""

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import Connection
from typing import Any

import numpy as np

from shapeseek.errors import LibraryError
from shapeseek.library import paths
from shapeseek.library.paths import StrPath
from shapeseek.library.results import Entry, Failure

JOINED = "files CROSS JOIN shapes ON shapes.id = files.shape"
COLUMNS = """files.id, path, member, format, bytes, modified, digest, kind, faces, points, units,
    x, y, z, size, area, predicted_class"""
AMONG = "IN (SELECT value FROM json_each(?))"

_SAME_FORMAT = [{"step", "stp"}]


@dataclass(frozen=True)
class Filters:
    """Conditions that an entry must all meet."""

    name: str | None = None  # a part of the file's name, in any case
    under: StrPath | None = None
    format: str | None = None
    min_size: float | None = None
    max_size: float | None = None

    def __bool__(self) -> bool:
        return self != Filters()

    @property
    def by_size(self) -> bool:
        return self.min_size is not None or self.max_size is not None

    def sql(self) -> tuple[str, list[Any]]:
        """A condition on JOINED (on `files` alone, unless `by_size`), and its parameters."""
        conditions: list[str] = ["+files.shape IS NOT NULL"]
        values: list[Any] = []
        if self.name:
            conditions.append("instr(name, ?)")
            values.append(paths.folded(self.name))
        if self.under is not None:
            spans = [paths.span(path) for path in paths.spellings(self.under)]
            conditions.append(f"({' OR '.join([paths.UNDER] * len(spans))})")
            values += [bound for span in spans for bound in span]
        if self.format:
            name = paths.folded(self.format).lstrip(".")
            conditions.append(f"format {AMONG}")
            values.append(json.dumps(next(([*s] for s in _SAME_FORMAT if name in s), [name])))
        for comparison, bound in ((">=", self.min_size), ("<=", self.max_size)):
            if bound is not None:
                conditions.append(f"size {comparison} ?")
                values.append(float(bound))
        return " AND ".join(conditions), values


def from_row(row: tuple[Any, ...]) -> Entry:
    """An entry from the values of COLUMNS."""
    text, member = os.fsdecode(row[1]), os.fsdecode(row[2])
    path = Path(text)
    file = Path(paths.file_of(text, member)) if member else path
    facts: list[Any] = [*row[3:11], row[11:14], *row[14:17]]
    return Entry(row[0], path, file, member, *facts)


def select(
    db: Connection, filters: Filters | None = None, offset: int = 0, limit: int | None = None
) -> list[Entry]:
    """Entries in the order of their paths."""
    filters = filters or Filters()
    condition, values = filters.sql()
    # The page is chosen first, so that rows before it are not joined for nothing.
    rows = db.execute(
        f"""SELECT {COLUMNS} FROM {JOINED} WHERE files.id IN (
            SELECT files.id FROM {JOINED if filters.by_size else "files"} WHERE {condition}
            ORDER BY path LIMIT ? OFFSET ?
        ) ORDER BY path""",
        (*values, *_page(offset, limit)),
    )
    return [from_row(row) for row in rows]


def count(db: Connection, filters: Filters | None = None) -> int:
    if not filters:
        return db.execute("SELECT count(*) FROM files WHERE shape IS NOT NULL").fetchone()[0]
    condition, values = filters.sql()
    source = JOINED if filters.by_size else "files"
    return db.execute(f"SELECT count(*) FROM {source} WHERE {condition}", values).fetchone()[0]


def by_id(db: Connection, id: int) -> tuple[Entry, int]:
    """An entry, and the id of its shape."""
    query = f"SELECT {COLUMNS}, shape FROM {JOINED} WHERE files.id = ?"
    row = db.execute(query, (int(id),)).fetchone() if 0 < id < 2**63 else None
    if row is None:
        raise LibraryError(f"the library has no entry {id}")
    return from_row(row), row[-1]


def subfolders(db: Connection, under: StrPath) -> dict[Path, int]:
    """The folders and archives directly under a folder, with the number of entries in each."""
    counts = {}
    for folder in paths.spellings(under):
        _, first, last = paths.span(folder)
        rows = db.execute(
            """SELECT substr(path, 1, length(?1) + instr(substr(path, length(?1) + 1), ?3) - 1)
                AS child, count(*)
            FROM files WHERE path >= ?1 AND path < ?2 AND +shape IS NOT NULL
            GROUP BY child HAVING length(child) > length(?1)""",
            (first, last, first[-1:]),
        )
        counts.update({Path(os.fsdecode(child)): number for child, number in rows})
    return counts


def failures(db: Connection, offset: int = 0, limit: int | None = None) -> list[Failure]:
    rows = db.execute(
        "SELECT path, error, transient FROM files WHERE error IS NOT NULL "
        "ORDER BY path LIMIT ? OFFSET ?",
        _page(offset, limit),
    )
    return [Failure(Path(os.fsdecode(path)), why, bool(again)) for path, why, again in rows]


def measures(db: Connection, digests: Iterable[str] | None = None) -> dict[str, np.ndarray]:
    """What `geometry.measures.measure` gave for these contents, or for all that are in use."""
    query = "SELECT digest, data FROM shapes JOIN measures ON shape = id WHERE unused_since IS NULL"
    if digests is None:
        rows = db.execute(query)
    else:
        rows = db.execute(f"{query} AND digest {AMONG}", (json.dumps(list(digests)),))
    return {digest: np.frombuffer(data, "<f8") for digest, data in rows}


def _page(offset: int, limit: int | None) -> tuple[int, int]:
    if offset < 0 or (limit or 0) < 0:
        raise LibraryError("offset and limit cannot be negative")
    return -1 if limit is None else min(int(limit), 2**62), min(int(offset), 2**62)
