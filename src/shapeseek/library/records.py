"""The rows that say which files were seen, and what came of reading them."""

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import Any, NamedTuple

from shapeseek.errors import ShapeError
from shapeseek.library import contents, paths
from shapeseek.library.contents import Content
from shapeseek.library.scan import Found, Root
from shapeseek.library.versions import Version

# A file that went may turn up in another folder, and should not be encoded again when it does.
_KEEP_UNUSED_SECONDS = 30 * 24 * 3600

COLUMNS = "path, member, id, stamp, sidecars, shape, error, transient, inode, modified, mount"


class Record(NamedTuple):
    """A row of `files`."""

    path: str
    member: str
    id: int
    stamp: str
    sidecars: str | None
    shape: int | None
    error: str | None
    transient: bool
    inode: int
    modified: float
    mount: bytes

    @classmethod
    def from_row(cls, row: tuple[Any, ...]) -> "Record":
        return cls(os.fsdecode(row[0]), os.fsdecode(row[1]), *row[2:])

    @property
    def file(self) -> str:
        return paths.file_of(self.path, self.member)

    def is_current(self, stamp: str) -> bool:
        """Are the file, whose stamp this is now, and its side files as they were when read?"""
        if stamp != self.stamp or not self.sidecars:
            return stamp == self.stamp
        return all(paths.current_stamp(p) == old for p, old in json.loads(self.sidecars).items())


class Job(NamedTuple):
    """A model to read."""

    found: Found
    member: str
    before: Record | None

    @property
    def path(self) -> str:
        return paths.member_path(self.found.path, self.member)


@dataclass
class Reading:
    """What came of reading a model. With neither content nor error, the content was known."""

    digest: str | None = None
    sidecars: dict[str, str] = field(default_factory=dict)
    content: Content | None = None
    error: ShapeError | None = None


class Outcome(NamedTuple):
    job: Job
    reading: Reading


def under(db: Connection, folders: Iterable[str]) -> dict[str, Record]:
    query = f"SELECT {COLUMNS} FROM files WHERE {paths.UNDER}"
    rows = (row for folder in folders for row in db.execute(query, paths.span(folder)))
    return {record.path: record for record in map(Record.from_row, rows)}


def with_inode(db: Connection, inode: int, modified: float) -> list[Record]:
    """The rows that may be another name of a file: inodes repeat from drive to drive."""
    query = f"SELECT {COLUMNS} FROM files WHERE inode = ? AND modified = ?"
    return [Record.from_row(row) for row in db.execute(query, (inode, modified))] if inode else []


def roots(db: Connection) -> dict[str, Root]:
    rows = db.execute("SELECT path, exclude FROM roots ORDER BY path")
    return {os.fsdecode(p): Root(os.fsdecode(p), json.loads(exclude)) for p, exclude in rows}


def remember(db: Connection, root: Root) -> None:
    db.execute(
        "INSERT INTO roots VALUES (?1, ?2) ON CONFLICT (path) DO UPDATE SET exclude = ?2 "
        "WHERE exclude != ?2",
        (os.fsencode(root.path), json.dumps(root.exclude)),
    )


def shape_of(db: Connection, outcome: Outcome, version: Version) -> int | None:
    """The shape that a file has after this outcome, stored first if it is new."""
    job, reading = outcome
    if reading.error:
        # What could not be read today is still what it was, unless its bytes say otherwise.
        row = db.execute(
            "SELECT shape, digest FROM files JOIN shapes ON shapes.id = shape WHERE path = ?",
            (os.fsencode(job.path),),
        ).fetchone()
        kept = row and reading.error.transient and reading.digest in (None, row[1])
        return row[0] if kept else None
    assert reading.digest
    shape = contents.find(db, reading.digest, version)
    if shape is None and reading.content:
        return contents.insert(db, reading.content, version)
    return shape


def save(db: Connection, outcome: Outcome, shape: int | None) -> None:
    job, reading = outcome
    found, error = job.found, reading.error
    values = {
        "member": os.fsencode(job.member),
        "name": paths.folded(paths.member_path(os.path.basename(found.path), job.member)),
        "format": paths.folded(paths.suffix(job.path)[1:]),
        "stamp": found.stamp,
        "sidecars": json.dumps(reading.sidecars) if reading.sidecars else None,
        "bytes": found.size,
        "modified": found.modified,
        "inode": found.inode,
        "mount": os.fsencode(found.mount),
        "shape": shape,
        "error": error and error.reason.encode(errors="backslashreplace").decode(),
        "transient": bool(error and error.transient),
    }
    db.execute(
        f"""INSERT INTO files (path, {", ".join(values)}) VALUES (?{", ?" * len(values)})
        ON CONFLICT (path) DO UPDATE SET {", ".join(f"{c} = excluded.{c}" for c in values)}""",
        (os.fsencode(job.path), *values.values()),
    )


def forget(db: Connection, folder: str) -> None:
    """Delete every row for a path and all below it."""
    for table in ("files", "roots", "folders", "archives"):
        db.execute(f"DELETE FROM {table} WHERE {paths.UNDER}", paths.span(folder))


def drop_unused_shapes(db: Connection, older_than: int = _KEEP_UNUSED_SECONDS) -> None:
    db.execute("DELETE FROM shapes WHERE unused_since <= strftime('%s') - ?", (older_than,))
