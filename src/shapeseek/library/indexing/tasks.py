"""What worker processes do with a library's files."""

import time
from collections.abc import Generator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from shapeseek import readers
from shapeseek.disk import changed_ns
from shapeseek.encoders import Kind, Prepared, Preprocessing
from shapeseek.errors import ShapeError
from shapeseek.geometry import Axis, CadMesh, Mesh, Shape
from shapeseek.geometry.fingerprint import Fingerprint, fingerprint
from shapeseek.geometry.hashing import geometry_key
from shapeseek.geometry.measures import measure
from shapeseek.geometry.pose import principal_frame
from shapeseek.geometry.sizes import box_of
from shapeseek.library.store import stamps
from shapeseek.library.store.files import Content, Occurrence
from shapeseek.library.store.shapes import ShapeFacts
from shapeseek.matching.partial.proxy import Proxy, proxy_of
from shapeseek.render import thumbnail
from shapeseek.render.highlights import part_masks

if TYPE_CHECKING:
    from shapeseek.readers.whole import Whole

# Raise this when `describe` would store other facts about a shape. A pass then measures them again.
FACTS_VERSION = 5
CHANGED = "it has changed since it was indexed"


def reader_version() -> str:
    return str(readers.READER_VERSION)


@dataclass(frozen=True)
class FileHashed:
    """A question: should these bytes be parsed?"""

    hash: str  # the file's digest
    sidecars: dict[str, str]


@dataclass(frozen=True)
class ShapeHashed:
    """A question: should this shape be described?"""

    hash: str  # the shape's key
    fingerprint: Fingerprint | None
    is_part: bool  # then the same mesh in any pose will do


@dataclass(frozen=True, eq=False)
class DescribedShape:
    """All that the library keeps of a shape, with the network's input in place of its output."""

    facts: ShapeFacts
    thumbnail: bytes
    prepared: Prepared | None  # None if no model was named
    proxy: Proxy | None


@dataclass(frozen=True, eq=False)
class ParsedFile:
    content: Content
    occurrences: list[Occurrence]


def read_file(
    path: str, preprocessing: Preprocessing | None, most_parts: int | None = None
) -> Generator[FileHashed | ShapeHashed | DescribedShape, bool, ParsedFile | None]:
    """Read a file once, and ask before each costly step whether it is needed.

    Each shape is handed over as soon as it is drawn, so that it can be encoded meanwhile.
    """
    started = time.time()
    loaded = readers.load(path)
    digest, sidecars = loaded.digest, map(str, loaded.sidecars)
    if not (yield FileHashed(digest, {side: _stamp_as_of(side, started) for side in sidecars})):
        return None
    whole = loaded.whole(simplify=True)
    del loaded  # a large file would otherwise be held twice
    shape, key, extents, contents = whole.shape, whole.key, _sides(whole.extents), whole.contents
    known_by = fingerprint(shape) if isinstance(shape, Mesh) and not whole.is_simplified else None
    if (yield ShapeHashed(key, known_by, False)):
        yield describe_whole(whole, key, preprocessing)
    occurrences = [Occurrence(key, (whole.name,) if whole.name else (), 1, extents)]

    parts = contents.parts[:most_parts]
    masks = part_masks(whole.subject, whole.up, [part.places for part in parts]) if parts else []
    for part, mask in zip(parts, masks, strict=True):
        key, names = geometry_key(part.shape), tuple(part.names)
        occurrences.append(Occurrence(key, names, part.count, _sides(part.shape.extents), mask))
        if (yield ShapeHashed(key, fingerprint(part.shape), True)):
            yield describe(part.shape, key, preprocessing, up=whole.up)
    about_parts = contents.is_supported, contents.left_out
    content = Content(digest, whole.point_count, whole.stated_units, extents, *about_parts)
    return ParsedFile(content, occurrences)


def load_unchanged(path: str, digest: str) -> readers.Loaded:
    loaded = readers.load(path)
    if loaded.digest != digest:
        raise ShapeError(path, CHANGED, True)
    return loaded


def describe(
    shape: Shape,
    key: str,
    preprocessing: Preprocessing | None,
    subject: Shape | None = None,
    up: Axis = "z",
) -> DescribedShape:
    """`subject` is the shape without its strays."""
    subject = subject or shape
    frame, measures = principal_frame(subject), measure(shape)
    box = box_of(subject, frame)
    facts = ShapeFacts(
        key=key,
        version=FACTS_VERSION,
        kind=Kind.of(shape).value,
        faces=len(shape.faces) if isinstance(shape, Mesh) else 0,
        size=box.dimensions[0],
        dimensions=box.dimensions,
        axes=box.axes.ravel(),
        radius=float(np.exp(measures[0])),
        area=subject.area if isinstance(subject, Mesh) else None,
        spread=frame.spread,
        measures=measures,
        is_exact=isinstance(shape, CadMesh),
    )
    prepared = preprocessing.shape(subject) if preprocessing else None
    proxy = proxy_of(subject) if preprocessing else None
    return DescribedShape(facts, thumbnail(subject, up), prepared, proxy)


def describe_whole(whole: "Whole", key: str, preprocessing: Preprocessing | None) -> DescribedShape:
    described = describe(whole.shape, key, preprocessing, whole.subject, whole.up)
    return replace(described, facts=replace(described.facts, faces=whole.face_count))


def _sides(extents: np.ndarray) -> tuple[float, float, float]:
    x, y, z = extents.tolist()
    return x, y, z


def _stamp_as_of(path: str, moment: float) -> str:
    """A side file's stamp, or none if the file may have changed since it was read."""
    try:
        status = Path(path).stat()
    except OSError:
        return stamps.current_stamp(path)
    is_fresh = moment <= changed_ns(path, status) / 1e9 <= time.time()
    return "" if is_fresh else stamps.stamp(path, status)
