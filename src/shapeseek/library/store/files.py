"""The files that were seen, what came of reading them, and the shapes that occur in them."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection

from shapeseek.library.store import names, paths, rows
from shapeseek.library.store.paths import UNDER
from shapeseek.library.store.rows import AMONG, OsText, among
from shapeseek.library.store.stamps import current_stamp
from shapeseek.readers import suffix_of

_STALE = "digest IS NULL AND error IS NULL"


@dataclass(slots=True)
class FileState:
    """A file, or a member of an archive, as it was when it was read."""

    path: OsText  # ends with the member, if there is one
    member: OsText
    stamp: str
    sidecars: dict[str, str] | None  # the stamp of each side file
    reader: str  # the version that read it
    file_size: int
    modified: float
    inode: int
    mount: OsText
    error: str | None
    transient: bool

    @property
    def file(self) -> str:
        """The file on disk: `path` itself, or the archive."""
        return paths.file_of(self.path, self.member)

    def is_current(self, stamp: str) -> bool:
        """Are the file, whose stamp this is now, and its side files as they were when read?"""
        if stamp != self.stamp or not self.sidecars:
            return stamp == self.stamp
        return all(current_stamp(path) == old for path, old in self.sidecars.items())


@dataclass(slots=True, eq=False)
class FileRow(FileState):
    id: int
    digest: str | None  # None unless it can be found


@dataclass(frozen=True)
class Content:
    """What a file's bytes say, as opposed to the geometry, which other files may have too."""

    digest: str
    points: int
    stated_units: str | None
    extents: tuple[float, float, float]  # in millimetres, if it states a unit
    is_supported: bool = False  # its parts stand on print supports
    parts_left_out: int = 0  # beyond the most that a file may have

    @property
    def units(self) -> str | None:
        return "mm" if self.stated_units else None


@dataclass(frozen=True, eq=False)
class Occurrence:
    """A shape in a file. A file's first is its whole; any others are its parts, largest first."""

    key: str  # of the shape
    names: tuple[str, ...]
    count: int
    extents: tuple[float, float, float]  # as this file has it
    mask: bytes | None = None  # a part's place in the whole's thumbnail, as PNG


def under(db: Connection, folders: Iterable[str]) -> dict[str, FileRow]:
    found = (row for folder in folders for row in _select(db, UNDER, *paths.span(folder)))
    return {row.path: row for row in found}


def at(db: Connection, path: str) -> FileRow | None:
    return next(_select(db, "path = ?", os.fsencode(path)), None)


def with_ids(db: Connection, ids: Iterable[int]) -> list[FileRow]:
    return list(_select(db, f"id {AMONG}", among(ids)))


def with_inode(db: Connection, inode: int, modified: float) -> list[FileRow]:
    """The rows that may be another name of a file: inodes repeat from drive to drive."""
    return list(_select(db, "inode = ? AND modified = ?", inode, modified)) if inode else []


def sharing_bytes(db: Connection, folder: str) -> list[FileRow]:
    """The files under a folder that have a byte-identical copy, and those copies."""
    shared = f"""SELECT digest FROM files AS here WHERE {UNDER}
        AND EXISTS (SELECT 1 FROM files WHERE digest = here.digest AND id != here.id)"""
    return list(_select(db, f"digest IN ({shared})", *paths.span(folder)))


def read_before(db: Connection, digest: str, reader: str) -> int | None:
    """The id of a file with these very bytes, which this reader has read."""
    query = "SELECT id FROM files WHERE digest = ? AND reader = ? AND error IS NULL LIMIT 1"
    return rows.scalar(db, query, (digest, reader))


def digests(db: Connection, reader: str) -> Iterator[str]:
    """All for which `read_before` finds a file."""
    query = "SELECT digest FROM files WHERE digest NOTNULL AND reader = ? AND error IS NULL"
    return (row["digest"] for row in db.execute(query, (reader,)))


def holdings(db: Connection, file: int) -> tuple[Content, list[Occurrence]]:
    source = "occurrences JOIN shapes ON id = shape WHERE file = ? ORDER BY number"
    (content,) = rows.select(db, Content, "files WHERE id = ?", (file,))
    return content, list(rows.select(db, Occurrence, source, (file,)))


def with_parts_left_out(db: Connection, folders: Iterable[str]) -> list[str]:
    condition = f"{UNDER} AND parts_left_out"
    return sorted({r.path for f in folders for r in _select(db, condition, *paths.span(f))})


def holds(db: Connection, path: str, stale: bool = False) -> bool:
    """Is any file, or any stale file, at or below this path?"""
    query = f"SELECT 1 FROM files WHERE {UNDER} AND {_STALE if stale else 1} LIMIT 1"
    return bool(rows.scalar(db, query, paths.span(path)))


def stale_count(db: Connection) -> int:
    return rows.scalar(db, f"SELECT count(*) FROM files WHERE {_STALE}")


def any_but_failures(db: Connection) -> bool:
    query = "SELECT 1 FROM files WHERE digest NOTNULL OR error IS NULL LIMIT 1"
    return bool(rows.scalar(db, query))


def save(
    db: Connection,
    state: FileState,
    content: Content | None = None,
    occurrences: Sequence[Occurrence] = (),
) -> None:
    """The shapes that occur must be stored already."""
    if state.error:  # it may quote a name that is no valid text
        state = replace(state, error=_valid_text(state.error))
    name = paths.member_path(os.path.basename(state.file), state.member)
    row = rows.to_row(state) | {
        "folded_name": paths.folded(name),
        "format": paths.folded(suffix_of(state.path)[1:]),
    }
    row |= rows.to_row(content) if content else dict.fromkeys(rows.columns(Content))
    file = rows.upsert(db, "files", "path", row)
    db.execute("DELETE FROM occurrences WHERE file = ?", (file,))
    db.executemany(
        """INSERT INTO occurrences (file, number, shape, names, count, extents, mask)
        VALUES (:file, :number, (SELECT id FROM shapes WHERE key = :key), :names, :count, :extents,
            :mask)""",
        [rows.to_row(one) | {"file": file, "number": n} for n, one in enumerate(occurrences)],
    )
    names.save(db, file, state.path, [one.names for one in occurrences])


def delete(db: Connection, gone: Iterable[FileRow]) -> None:
    # A row that another run has written since is newer than what we know.
    query = "DELETE FROM files WHERE id = ? AND stamp = ?"
    db.executemany(query, [(row.id, row.stamp) for row in gone])


def make_all_stale(db: Connection) -> None:
    db.execute("DELETE FROM occurrences")
    db.execute("UPDATE files SET digest = NULL, stamp = ''")


def _select(db: Connection, condition: str, *values: object) -> Iterator[FileRow]:
    return rows.select(db, FileRow, f"files WHERE {condition}", values)


def _valid_text(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()
