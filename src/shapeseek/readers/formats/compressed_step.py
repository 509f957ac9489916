"""STEP that was compressed with gzip or put in a ZIP file. A `.stpZ` may be either."""

import gzip
import io

from shapeseek.geometry import Scene
from shapeseek.readers import limits
from shapeseek.readers.archives import Archive
from shapeseek.readers.detection import GZIP, suffix_of
from shapeseek.readers.formats import step
from shapeseek.readers.refusal import Refusal

_CHUNK = 1 << 24


def read(data: bytes) -> Scene:
    return step.read(_gunzip(data) if data.startswith(GZIP) else _unzip(data))


def _gunzip(data: bytes) -> bytes:
    """Nothing in the file says truly how large it will be."""
    text = bytearray()
    try:
        with gzip.open(io.BytesIO(data)) as stream:
            while chunk := stream.read(_CHUNK):
                text += chunk
                limits.check_unpacking(len(text), len(data))
    except EOFError:
        raise Refusal("cut short: its compressed data ends too early") from None
    return bytes(text)


def _unzip(data: bytes) -> bytes:
    archive = Archive(io.BytesIO(data))
    names = [name for name in archive.models() if suffix_of(name) in (".stp", ".step")]
    names = names or list(archive.sizes)
    if len(names) != 1:
        raise Refusal("a ZIP archive, but not of one STEP file: rename it to .zip")
    inner, name = archive.find(names[0])
    return inner.read(name)
