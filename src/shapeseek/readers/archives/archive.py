"""ZIP archives, also one inside another. Members are read into memory, never written to disk."""

import io
import stat
import zipfile
import zlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from shapeseek.readers import limits
from shapeseek.readers.detection import ARCHIVE_SUFFIXES, SHAPE_SUFFIXES, refuse_impostor, suffix_of
from shapeseek.readers.files import check_plain_file
from shapeseek.readers.refusal import Refusal, quoted


class Archive:
    """The files of a ZIP archive, under names that cannot lead out of it."""

    def __init__(self, stream: io.BytesIO | io.RawIOBase, depth: int = 1) -> None:
        self._depth, self._size = depth, stream.seek(0, io.SEEK_END)
        self._last_inner: tuple[str, Archive] | None = None
        try:
            self._zip = zipfile.ZipFile(stream)
        except zipfile.BadZipFile:
            stream.seek(0)
            opening = stream.read(1024) or b""
            refuse_impostor(opening)
            if opening.startswith(b"PK"):
                raise Refusal("cut short: its list of files is missing") from None
            raise Refusal("not a ZIP archive") from None
        limits.MEMBERS.check(len(self._zip.infolist()))
        self.entries = {
            _plain_name(entry): entry
            for entry in self._zip.infolist()
            if not entry.is_dir() and not stat.S_ISLNK(entry.external_attr >> 16)
        }

    def read(self, name: str) -> bytes:
        entry = self.entries[name]
        if entry.flag_bits & 1:
            raise Refusal("the archive is protected by a password")
        limits.check_unpacking(entry.file_size, entry.compress_size)
        try:
            with self._zip.open(entry) as stream:
                # With no size given, `read` unpacks all there is, whatever size was declared.
                return stream.read(entry.file_size + 1)
        except NotImplementedError:
            method = zipfile.compressor_names.get(entry.compress_type, "an unknown method")  # type: ignore[attr-defined]
            raise Refusal(f"packed with {method}, which is not read: unpack it first") from None

    def inner(self, name: str) -> "Archive":
        """An archive in this one. The last is kept, as its members are asked for in a row."""
        last = self._last_inner
        if not last or last[0] != name:
            limits.ARCHIVE_NESTING.check(self._depth + 1)
            last = self._last_inner = name, Archive(io.BytesIO(self.read(name)), self._depth + 1)
        return last[1]

    def models(self) -> list[str]:
        """The names of all models, with those in inner archives as `inner.zip/part.stl`."""
        found, waiting = [], [("", self)]
        listed = unpacked = 0
        while waiting:
            prefix, archive = waiting.pop()
            listed += len(archive.entries)
            limits.MEMBERS.check(listed)
            for name, entry in archive.entries.items():
                if name.rpartition("/")[2].startswith("._") or "__MACOSX" in name.split("/"):
                    continue
                if suffix_of(name) in SHAPE_SUFFIXES:
                    found.append(prefix + name)
                elif suffix_of(name) in ARCHIVE_SUFFIXES:
                    unpacked += entry.file_size
                    limits.check_unpacking(unpacked, self._size)
                    try:
                        waiting.append((f"{prefix}{name}/", archive.inner(name)))
                    except (Refusal, zipfile.BadZipFile, zlib.error):
                        # Listed as itself, so that loading it gives the reason.
                        found.append(prefix + name)
        return sorted(found)

    def find(self, member: str) -> tuple["Archive", str]:
        """The innermost archive that holds `member`, and the member's name there."""
        if member in self.entries:
            return self, member
        parts = member.split("/")
        for cut in range(1, len(parts)):
            name = "/".join(parts[:cut])
            if name in self.entries and suffix_of(name) in ARCHIVE_SUFFIXES:
                return self.inner(name).find("/".join(parts[cut:]))
        raise Refusal(f"the archive holds no {quoted(member)}")


def open_archive(path: Path) -> Archive:
    check_plain_file(path)
    status = path.stat()
    version = status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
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


def _plain_name(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & 0x800:  # macOS writes UTF-8 without setting the flag that says so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return "/".join(p for p in name.replace("\\", "/").split("/") if p not in ("", ".", ".."))
