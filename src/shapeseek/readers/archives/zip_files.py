"""The files of a ZIP archive."""

import stat
import zipfile
from typing import IO

from shapeseek.readers import limits
from shapeseek.readers.refusal import PASSWORD, Refusal

_UTF_8 = 0x800  # a flag


class ZipFiles:
    def __init__(self, stream: IO[bytes]) -> None:
        self._zip = zipfile.ZipFile(stream)
        limits.MEMBERS.check(len(self._zip.infolist()))
        self._entries = [
            entry
            for entry in self._zip.infolist()
            if not entry.is_dir() and not stat.S_ISLNK(entry.external_attr >> 16)
        ]
        self.names = [_name(entry) for entry in self._entries]
        self.sizes = [entry.file_size for entry in self._entries]

    def read(self, number: int, most: int) -> bytes:
        entry = self._entries[number]
        if entry.flag_bits & 1:
            raise Refusal(PASSWORD)
        limits.check_unpacking(min(entry.file_size, most), entry.compress_size)
        try:
            with self._zip.open(entry) as stream:
                # With no size given, `read` unpacks all there is, whatever size was declared.
                return stream.read(min(entry.file_size + 1, most))
        except NotImplementedError:
            method = zipfile.compressor_names.get(entry.compress_type, "an unknown method")  # type: ignore[attr-defined]
            raise Refusal(f"packed with {method}, which is not read: unpack it first") from None


def _name(entry: zipfile.ZipInfo) -> str:
    if entry.flag_bits & _UTF_8 or entry.filename.isascii():
        return entry.filename
    from ftfy import fix_encoding  # macOS writes UTF-8 without setting the flag that says so

    return fix_encoding(entry.filename)
