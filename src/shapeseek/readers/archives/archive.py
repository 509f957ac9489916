"""The members of an archive by name, and the models among them."""

import io
import posixpath
import sys
import zipfile
from itertools import count
from typing import Any, Protocol

from shapeseek.readers import limits
from shapeseek.readers.archives.zip_files import ZipFiles
from shapeseek.readers.detection import (
    ARCHIVE_SUFFIXES,
    SHAPE_SUFFIXES,
    TABLE_SUFFIXES,
    refuse_impostor,
    suffix_of,
)
from shapeseek.readers.refusal import Refusal, quoted, unless_damaged

_SEVEN_ZIP = b"7z\xbc\xaf\x27\x1c"
_ZIP_END = 20 + 22 + 65_535  # its last two records, and the longest comment


class _Files(Protocol):
    """What each kind of archive offers."""

    names: list[str]
    sizes: list[int]

    def read(self, number: int, most: int) -> bytes: ...


class Archive:
    """Each file has a name of its own, which cannot lead out of the archive."""

    def __init__(self, stream: io.BytesIO | io.RawIOBase, depth: int = 1) -> None:
        self._depth, self._size = depth, stream.seek(0, io.SEEK_END)
        self._last_inner: tuple[str, Archive] | None = None
        self._files = _open(stream, self._size)
        self._numbers = _by_name(self._files.names)
        self.sizes = {name: self._files.sizes[number] for name, number in self._numbers.items()}

    def read(self, name: str, most: int = sys.maxsize) -> bytes:
        return self._files.read(self._numbers[name], most)

    def inner(self, name: str) -> "Archive":
        """An archive in this one. The last is kept, as its members are asked for in a row."""
        last = self._last_inner
        if not last or last[0] != name:
            limits.ARCHIVE_NESTING.check(self._depth + 1)
            last = self._last_inner = name, Archive(io.BytesIO(self.read(name)), self._depth + 1)
        return last[1]

    def models(self) -> dict[str, int]:
        """The size of each model by its name, with those in inner archives as `in.zip/a.stl`."""
        found, waiting = {}, [("", self)]
        listed = unpacked = 0
        while waiting:
            prefix, archive = waiting.pop()
            listed += len(archive.sizes)
            limits.MEMBERS.check(listed)
            for name, size in archive.sizes.items():
                if name.rpartition("/")[2].startswith("._") or "__MACOSX" in name.split("/"):
                    continue
                if suffix_of(name) in ARCHIVE_SUFFIXES:
                    unpacked += size
                    limits.check_unpacking(unpacked, self._size)
                    if inner := unless_damaged(archive.inner, name):
                        waiting.append((f"{prefix}{name}/", inner))
                    else:  # listed as itself, so that loading it gives the reason
                        found[prefix + name] = size
                elif suffix_of(name) in SHAPE_SUFFIXES or unless_damaged(archive._is_cloud, name):
                    found[prefix + name] = size
        return dict(sorted(found.items()))

    def find(self, member: str) -> tuple["Archive", str]:
        """The innermost archive that holds `member`, and the member's name there."""
        if member in self.sizes:
            return self, member
        parts = member.split("/")
        for cut in range(1, len(parts)):
            name = "/".join(parts[:cut])
            if name in self.sizes and suffix_of(name) in ARCHIVE_SUFFIXES:
                return self.inner(name).find("/".join(parts[cut:]))
        raise Refusal(f"the archive holds no {quoted(member)}")

    def _is_cloud(self, name: str) -> bool:
        if suffix_of(name) not in TABLE_SUFFIXES:
            return False
        from shapeseek.readers.point_layout import SAMPLE_BYTES, holds_points

        return holds_points(self.read(name, SAMPLE_BYTES))


def _open(stream: Any, size: int) -> _Files:
    stream.seek(0)
    opening = stream.read(1024)
    if opening.startswith(_SEVEN_ZIP):
        from shapeseek.readers.archives.seven_zip_files import SevenZipFiles

        if 32 + sum(int.from_bytes(opening[at : at + 8], "little") for at in (12, 20)) <= size:
            return SevenZipFiles(stream, size)
    elif _is_split(stream, size):
        raise Refusal("a split ZIP archive, which is not read: unpack it, or pack it as one file")
    else:
        try:
            return ZipFiles(stream)
        except zipfile.BadZipFile:
            refuse_impostor(opening)
    if opening.startswith((b"PK", _SEVEN_ZIP)):
        raise Refusal("cut short: its list of files is missing")
    raise Refusal("not a ZIP or 7z archive")


def _is_split(stream: Any, size: int) -> bool:
    """A ZIP file's last record has the number of its piece, from 0. ZIP64's has their count."""
    stream.seek(max(size - _ZIP_END, 0))
    before, found, end = stream.read(_ZIP_END).rpartition(b"PK\x05\x06")
    if before[-20:-16] == b"PK\x06\x07":
        return int.from_bytes(before[-4:], "little") > 1
    # A stored member may hold the same four bytes, but not with the length of what follows them.
    return bool(found) and any(end[:2]) and int.from_bytes(end[16:18], "little") == len(end) - 18


def _by_name(names: list[str]) -> dict[str, int]:
    """Each file's number. Of several with one name the last keeps it, as when they are unpacked."""
    plain = [
        "/".join(part for part in name.replace("\\", "/").split("/") if part not in ("", ".", ".."))
        for name in names
    ]
    numbers = {name: number for number, name in enumerate(plain)}
    counters: dict[str, count[int]] = {}
    for number, name in enumerate(plain):
        if numbers[name] != number:
            cut = len(name) - len(suffix_of(posixpath.basename(name)))
            others = (
                f"{name[:cut]} ({n}){name[cut:]}" for n in counters.setdefault(name, count(2))
            )
            numbers[next(other for other in others if other not in numbers)] = number
    return numbers
