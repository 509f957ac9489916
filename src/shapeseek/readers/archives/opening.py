"""An archive on disk, kept for its next member without holding the file open."""

import io
from functools import lru_cache
from pathlib import Path

from shapeseek.disk import changed_ns
from shapeseek.readers.archives.archive import Archive
from shapeseek.readers.files import check_plain_file


def open_archive(path: Path) -> Archive:
    check_plain_file(path)
    status = path.stat()
    version = status.st_ino, status.st_size, status.st_mtime_ns, changed_ns(path, status)
    return _last_archive(path.absolute(), version)


@lru_cache(maxsize=1)
def _last_archive(path: Path, version: tuple[int, ...]) -> Archive:
    """Reading the list of files anew for each member would take quadratic time."""
    with path.open("rb"):  # zipfile would take a read error for a damaged archive
        return Archive(_ClosedBetweenReads(path))


class _ClosedBetweenReads(io.RawIOBase):
    """A file that is not held open, so that Windows lets the user move or delete it."""

    def __init__(self, path: Path) -> None:
        self._path, self._size, self._position = path, path.stat().st_size, 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        position = offset + (0, self._position, self._size)[whence]
        if position < 0:
            raise OSError("an offset points before the start of the archive")
        self._position = position
        return position

    def read(self, size: int = -1) -> bytes:
        with self._path.open("rb") as stream:
            stream.seek(min(self._position, self._size))
            data = stream.read(min(size, self._size))
        self._position += len(data)
        return data
