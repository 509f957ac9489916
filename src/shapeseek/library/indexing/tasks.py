"""What worker processes do with a library's files."""

import time
from collections.abc import Generator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from shapeseek import readers
from shapeseek.encoders import Kind, Prepared, Preprocessing
from shapeseek.geometry import Axis, Mesh, Shape
from shapeseek.geometry.hashing import geometry_key
from shapeseek.geometry.measures import measure
from shapeseek.geometry.pose import corners, principal_frame
from shapeseek.geometry.sizes import size_of
from shapeseek.library.store import stamps
from shapeseek.library.store.files import Content, Occurrence
from shapeseek.library.store.shapes import ShapeFacts
from shapeseek.render import thumbnail

# Raise this when `describe` would store other facts about the same shape. Every file is then read
# again, but keeps its vector.
FACTS_VERSION = 3


def reader_version() -> str:
    return f"{readers.READER_VERSION}.{FACTS_VERSION}"


@dataclass(frozen=True)
class FileHashed:
    """A question: should these bytes be parsed?"""

    hash: str  # the file's digest
    sidecars: dict[str, str]


@dataclass(frozen=True)
class ShapeHashed:
    """A question: should this shape be described?"""

    hash: str  # the shape's key


@dataclass(frozen=True, eq=False)
class DescribedShape:
    """All that the library keeps of a shape, with the network's input in place of its output."""

    facts: ShapeFacts
    thumbnail: bytes
    prepared: Prepared


@dataclass(frozen=True, eq=False)
class ParsedFile:
    content: Content
    occurrences: list[Occurrence]
    shapes: list[DescribedShape]  # those that were wanted


def read_file(
    path: str, preprocessing: Preprocessing
) -> Generator[FileHashed | ShapeHashed, bool, ParsedFile | None]:
    """Read a file once, and ask before each costly step whether it is needed."""
    started = time.time()
    loaded = readers.load(path)
    digest, sidecars = loaded.digest, map(str, loaded.sidecars)
    if not (yield FileHashed(digest, {side: _stamp_as_of(side, started) for side in sidecars})):
        return None
    whole = loaded.whole()
    del loaded  # a large file would otherwise be held twice
    shape, key = whole.shape, geometry_key(whole.shape)
    extents = tuple(whole.subject.extents.tolist())
    content = Content(digest, len(corners(shape)), whole.stated_units, extents)
    wanted = yield ShapeHashed(key)
    shapes = [describe(shape, key, preprocessing, whole.subject, whole.up)] if wanted else []
    return ParsedFile(content, [Occurrence(key, whole.name, np.eye(4).ravel())], shapes)


def describe(
    shape: Shape,
    key: str,
    preprocessing: Preprocessing,
    subject: Shape | None = None,
    up: Axis = "z",
) -> DescribedShape:
    """`subject` is the shape without its strays."""
    subject = subject or shape
    frame = principal_frame(subject)
    facts = ShapeFacts(
        key=key,
        version=FACTS_VERSION,
        kind=Kind.of(shape).value,
        faces=len(shape.faces) if isinstance(shape, Mesh) else 0,
        size=size_of(subject, frame),
        area=subject.area if isinstance(subject, Mesh) else None,
        spread=frame.spread,
        measures=measure(shape),
    )
    prepared = preprocessing.shape(subject)
    return DescribedShape(facts, thumbnail(subject, up), prepared)


def _stamp_as_of(path: str, moment: float) -> str:
    """A side file's stamp, or none if the file may have changed since it was read."""
    try:
        status = Path(path).stat()
    except OSError:
        return stamps.current_stamp(path)
    return "" if moment <= status.st_ctime <= time.time() else stamps.stamp(status)
