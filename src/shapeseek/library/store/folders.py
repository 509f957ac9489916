"""What was given to `add`, the folders found there, and the members of archives."""

import json
import os
from collections.abc import Iterable, Mapping
from sqlite3 import Connection

from shapeseek.library.store import paths
from shapeseek.library.store.rows import scalar


def roots(db: Connection) -> dict[str, list[str]]:
    """The patterns to exclude, by path."""
    found = db.execute("SELECT path, exclude FROM roots ORDER BY path")
    return {os.fsdecode(row["path"]): json.loads(row["exclude"]) for row in found}


def remember_root(db: Connection, path: str, exclude: list[str]) -> None:
    db.execute(
        """INSERT INTO roots (path, exclude) VALUES (:path, :exclude)
        ON CONFLICT (path) DO UPDATE SET exclude = :exclude WHERE exclude != :exclude""",
        {"path": os.fsencode(path), "exclude": json.dumps(exclude)},
    )


def inode(db: Connection, folder: str) -> int | None:
    return scalar(db, "SELECT inode FROM folders WHERE path = ?", (os.fsencode(folder),))


def save_inodes(db: Connection, inodes: Mapping[str, int]) -> None:
    db.executemany(
        """INSERT INTO folders (path, inode) VALUES (:path, :inode)
        ON CONFLICT (path) DO UPDATE SET inode = :inode WHERE inode != :inode""",
        [{"path": os.fsencode(path), "inode": inode} for path, inode in inodes.items()],
    )


def members(db: Connection, archive: str, stamp: str, reader: str) -> dict[str, int] | None:
    """The size of each by its name, if they were listed."""
    query = "SELECT members FROM archives WHERE path = ? AND stamp = ? AND reader = ?"
    return json.loads(scalar(db, query, (os.fsencode(archive), stamp, reader)) or "null")


def save_members(
    db: Connection, archive: str, stamp: str, reader: str, sizes: dict[str, int]
) -> None:
    db.execute(
        "REPLACE INTO archives (path, stamp, reader, members) VALUES (?, ?, ?, ?)",
        (os.fsencode(archive), stamp, reader, json.dumps(sizes)),
    )


def forget_members(db: Connection, archives: Iterable[str]) -> None:
    db.executemany("DELETE FROM archives WHERE path = ?", [(os.fsencode(a),) for a in archives])


def forget(db: Connection, path: str) -> None:
    """Delete every row for a path and all below it."""
    for table in ("files", "roots", "folders", "archives"):
        db.execute(f"DELETE FROM {table} WHERE {paths.UNDER}", paths.span(path))
