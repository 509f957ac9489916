"""Turn the files that a user asks with into a query."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from shapeseek.encoders import Encoding, Model
from shapeseek.encoders.preparing import check_takes_pictures
from shapeseek.errors import LibraryError, ShapeError
from shapeseek.library import contents, paths, records, tasks
from shapeseek.library.contents import Content
from shapeseek.library.paths import StrPath
from shapeseek.library.records import Record
from shapeseek.library.store import Store
from shapeseek.library.versions import Version
from shapeseek.readers import PICTURE_SUFFIXES
from shapeseek.workers import Workers

MAX_PICTURES = 24


@dataclass(frozen=True, eq=False)
class Query:
    """A shape or some pictures, read and encoded. Pictures have no digest and no lengths."""

    encoding: Encoding
    thumbnails: list[bytes]  # WebP: one of the shape, or one of each picture
    path: Path | None = None
    content: Content | None = None
    entry_id: int | None = None  # if the file is itself in the library

    @classmethod
    def of(cls, content: Content, path: Path, entry_id: int | None) -> "Query":
        return cls(content.encoding, [content.thumbnail], path, content, entry_id)

    @property
    def kind(self) -> str:
        return self.encoding.kind

    @property
    def digest(self) -> str | None:
        return self.content.digest if self.content else None

    @property
    def extents(self) -> tuple[float, ...] | None:
        return tuple(self.content.extents) if self.content else None

    @property
    def size(self) -> float | None:
        return self.content.size if self.content else None

    @property
    def units(self) -> str | None:
        return self.content.units if self.content else None

    @property
    def faces(self) -> int:
        return self.content.faces if self.content else 0

    @property
    def points(self) -> int:
        return self.content.points if self.content else 0


def read_query(
    files: StrPath | Sequence[StrPath], store: Store, workers: Workers, model: Model
) -> Query:
    names = [files] if isinstance(files, str | os.PathLike) else list(files)
    if not names:
        raise LibraryError("a query needs a 3D model, or one or more pictures")
    others = [name for name in names if paths.suffix(os.fspath(name)) not in PICTURE_SUFFIXES]
    if not others:
        return _read_pictures([paths.absolute(name) for name in names], workers, model)
    if len(names) > 1:
        raise ShapeError(others[-1], "not a picture: ask with one 3D model, or with pictures alone")
    return _read_shape(paths.absolute(names[0]), store, workers, model)


def _read_pictures(files: list[Path], workers: Workers, model: Model) -> Query:
    if len(files) > MAX_PICTURES:
        raise LibraryError(f"a query takes at most {MAX_PICTURES} pictures, not {len(files)}")
    check_takes_pictures(model.card)
    card = model.card.to_json()
    read = _while_warming(model, workers, tasks.read_pictures, files[0], files[1:], card)
    return Query(model.encode(read["prepared"]), read["thumbnails"])


def _read_shape(path: Path, store: Store, workers: Workers, model: Model) -> Query:
    version = Version.of(model)
    with store.reading() as db:
        own, is_current = _own_record(db, path)
        if own and own.shape and is_current and not own.error:
            return Query.of(contents.load(db, own.shape), path, own.id)
    digest, content = "", None

    def is_wanted(read: dict[str, Any]) -> bool:
        nonlocal digest, content
        digest = read["digest"]
        with store.reading() as db:
            if shape := contents.find(db, digest, version):
                content = contents.load(db, shape)
        return content is None

    card = model.card.to_json()
    description = _while_warming(model, workers, tasks.read_model, path, card, answer=is_wanted)
    content = content or contents.encode(digest, description, model)
    return Query.of(content, path, own.id if own else None)


def _own_record(db: Connection, path: Path) -> tuple[Record | None, bool]:
    """The library's row for this very file, under any of its names, and whether it is current."""
    file, member = paths.split_archive(str(path))
    try:
        status = Path(file).stat()
    except (OSError, ValueError):
        return None, False
    stamp = paths.stamp(status)
    same_file = [
        record
        for record in records.with_inode(db, paths.inode(status), status.st_mtime)
        if record.member == member and record.is_current(stamp)
    ]
    if len(same_file) == 1:
        return same_file[0], True
    query = f"SELECT {records.COLUMNS} FROM files WHERE path = ?"
    for name in paths.spellings(path):
        if row := db.execute(query, (os.fsencode(name),)).fetchone():
            record = Record.from_row(row)
            return record, record.is_current(stamp)
    return None, False


def _while_warming(model: Model, workers: Workers, *task: Any, **options: Any) -> Any:
    """Run a task in a worker, and load the network meanwhile: each takes most of a second."""
    _ = model.folder  # a first use builds the model, and Ctrl-C only works on this thread
    with ThreadPoolExecutor(1) as executor:
        executor.submit(model.warm)  # if this fails, so does `encode`
        return (workers.converse if options else workers.run)(*task, **options)
