"""ZIP archives, also one inside another. Members are read into memory, never written to disk."""

import io
import stat
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from shapeseek.readers import limits
from shapeseek.readers.files import check_plain_file
from shapeseek.readers.formats import ARCHIVE_SUFFIXES, SHAPE_SUFFIXES, refuse_impostor, suffix_of
from shapeseek.readers.refusal import Refusal, quoted


class Archive:
    """The files of a ZIP archive, under names that cannot lead out of it."""

    def __init__(self, stream: BinaryIO, depth: int = 1) -> None:
        limits.ARCHIVE_NESTING.check(depth)
        self._depth = depth
        try:
            self._zip = zipfile.ZipFile(stream)
        except zipfile.BadZipFile:
            stream.seek(0)
            opening = stream.read(1024)
            refuse_impostor(opening)
            if opening.startswith(b"PK"):
                raise Refusal("cut short: its list of files is missing") from None
            raise Refusal("not a ZIP archive") from None
        limits.MEMBERS.check(len(self._zip.infolist()))
        self.entries = {
            _plain_name(entry.filename): entry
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
        return Archive(io.BytesIO(self.read(name)), self._depth + 1)

    def models(self) -> Iterator[str]:
        for name in self.entries:
            if name.rpartition("/")[2].startswith("._") or "__MACOSX" in name.split("/"):
                continue
            if suffix_of(name) in SHAPE_SUFFIXES:
                yield name
            elif suffix_of(name) in ARCHIVE_SUFFIXES:
                try:
                    yield from [f"{name}/{model}" for model in self.inner(name).models()]
                except (Refusal, zipfile.BadZipFile):
                    # Listed as itself: loading it gives the reason, and its neighbours are kept.
                    yield name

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


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    check_plain_file(path)
    with path.open("rb") as stream:
        yield Archive(stream)


def _plain_name(name: str) -> str:
    return "/".join(p for p in name.replace("\\", "/").split("/") if p not in ("", ".", ".."))
