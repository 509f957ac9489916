"""The files of a 7z archive, through py7zr."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import accumulate
from typing import IO

import py7zr
from py7zr.io import BytesIOFactory

from shapeseek.readers import limits
from shapeseek.readers.refusal import PASSWORD, Refusal

# To reach one file, all before it have to be unpacked. So its neighbours are kept, up to this size.
_BATCH_BYTES = 64_000_000


class SevenZipFiles:
    def __init__(self, stream: IO[bytes], size: int) -> None:
        self._stream, self._size = stream, size
        with self._opened() as archive:
            limits.MEMBERS.check(len(archive.files))
            entries = [entry for entry in archive.list() if entry.is_file and not entry.is_symlink]
        self.names = [entry.filename for entry in entries]
        self.sizes = [entry.uncompressed for entry in entries]
        self._ends = list(accumulate(self.sizes))
        self._batch: dict[int, bytes] = {}

    def read(self, number: int, most: int) -> bytes:
        if not self.sizes[number]:
            return b""
        limits.UNPACKED_BYTES.check(self.sizes[number])
        limits.check_packing(self._ends[number], self._size)
        if (content := self._batch.get(number)) is None:
            self._batch = {}
            with suppress(Exception):  # a damaged neighbour must cost only itself
                self._batch = self._unpack(self._neighbours(number))
            content = self._batch.get(number) or self._unpack([number])[number]
        return content[:most]

    def _neighbours(self, number: int) -> list[int]:
        batch = self._ends[number] // _BATCH_BYTES
        return [
            other
            for other, (size, end) in enumerate(zip(self.sizes, self._ends, strict=True))
            if end // _BATCH_BYTES == batch and size < _BATCH_BYTES
        ]

    def _unpack(self, numbers: list[int]) -> dict[int, bytes]:
        """py7zr is asked by name, and gives every file of that name, in order."""
        names = {self.names[number] for number in numbers}
        found = [n for n, name in enumerate(self.names) if name in names and self.sizes[n]]
        limits.UNPACKED_BYTES.check(sum(self.sizes[number] for number in found))
        factory = BytesIOFactory(limits.UNPACKED_BYTES.most)
        with self._opened() as archive:
            archive.extract(targets=names, factory=factory)
        contents = [product.read() for product in factory.products.values() if product.size()]
        return dict(zip(found, contents, strict=True))

    @contextmanager
    def _opened(self) -> Iterator[py7zr.SevenZipFile]:
        self._stream.seek(0)
        try:
            with py7zr.SevenZipFile(self._stream) as archive:
                yield archive
        except py7zr.PasswordRequired:
            raise Refusal(PASSWORD) from None
        except py7zr.UnsupportedCompressionMethodError:
            raise Refusal("packed with a method that is not read: unpack it first") from None
        except py7zr.exceptions.CrcError:
            raise Refusal("damaged: a checksum in the archive is wrong") from None
