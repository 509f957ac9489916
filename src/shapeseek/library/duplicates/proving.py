"""The task that compares two indexed shapes. It runs in a worker process."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from shapeseek.errors import ShapeError
from shapeseek.geometry import Mesh, Shape
from shapeseek.geometry.measures import measure
from shapeseek.geometry.units import conversions
from shapeseek.library.indexing.tasks import CHANGED, load_unchanged
from shapeseek.library.results import Part
from shapeseek.library.store.entries import KeyedEntry
from shapeseek.library.store.holdings import Holding
from shapeseek.matching.results import Verdict

if TYPE_CHECKING:
    from shapeseek.matching.surface import Surface

_KEPT_FACES = 300_000
_ALL_BUT_EQUAL = 0.002

# One file is compared with several others in a row, and reading it costs more than comparing it.
_recent: dict[tuple[str, int, bool], "Surface"] = {}


@dataclass(frozen=True)
class Source:
    """A shape, and a file to read it from."""

    key: str
    digest: str
    path: str
    stated_units: str | None
    part: Part | None = None  # unless it is the file's whole

    @classmethod
    def holding(cls, held: Holding) -> "Source":
        return replace(cls.of(held.entry), key=held.key, part=held.part)

    @classmethod
    def of(cls, entry: KeyedEntry) -> "Source":
        return cls(entry.key, entry.digest, str(entry.path), entry.stated_units)


def judge(
    _: str, first: Source, second: Source, tolerance: float | None, near: bool
) -> Verdict | None:
    """How the second is a copy of the first, or a near copy, if it is one."""
    from shapeseek.matching.comparison import copy_verdict, near_verdict

    def surfaces(fine: bool) -> tuple["Surface", "Surface"]:
        fixed, factors = _surface(first, fine), conversions(first.stated_units, second.stated_units)
        return fixed, _surface(second, fine).converted_for(fixed, factors)

    pair = surfaces(fine=False)
    verdict = (near_verdict if near else copy_verdict)(*pair, tolerance)
    if verdict or near or not all(one.is_mesh for one in pair):
        return verdict
    shapes = (Mesh(one.vertices, one.faces) for one in pair)
    if are_all_but_equal(*shapes) and any(
        load_unchanged(s.path, s.digest).is_cad for s in (first, second)
    ):
        return copy_verdict(*surfaces(fine=True), tolerance)
    return None


def are_all_but_equal(first: Shape, second: Shape) -> bool:
    """If so and no copy is proved, our own facets of a CAD file may be why: try finer ones."""
    return bool(np.abs(measure(first) - measure(second))[1:].max() < _ALL_BUT_EQUAL)


def _surface(source: Source, fine: bool) -> "Surface":
    from shapeseek.matching.surface import Surface

    fine = fine and load_unchanged(source.path, source.digest).is_cad
    name = source.digest, source.part.number if source.part else 0, fine
    surface = _recent.pop(name) if name in _recent else Surface(shape_of(source, fine))
    _recent[name] = surface
    while sum(len(kept.faces) for kept in _recent.values()) > _KEPT_FACES:
        del _recent[next(iter(_recent))]
    return surface


def shape_of(source: Source, fine: bool) -> Shape:
    if not (part := source.part):
        return load_unchanged(source.path, source.digest).whole(fine=fine).shape
    # Another version of shapeseek may have numbered the parts in another way.
    shapes = _parts(source.path, source.digest, False)[part.number - 1 : part.number]
    if (
        not shapes
        or len(shapes[0].faces) != part.faces
        or abs(shapes[0].area / (part.area or 1) - 1) > 1e-4
    ):
        raise ShapeError(source.path, CHANGED, True)
    if not fine:
        return shapes[0]
    finer = _parts(source.path, source.digest, True)
    # Each keeps its own coordinates, which tell it from its mirror image.
    places = [mesh.face_areas @ mesh.triangles.mean(1) / mesh.area for mesh in [*shapes, *finer]]
    gaps = np.linalg.norm(places[1:] - places[0], axis=1) / part.size
    gaps += [abs(mesh.area / shapes[0].area - 1) for mesh in finer]
    # If it is not plain which is the same part, no other may be proved in its place.
    (likely,) = np.nonzero(gaps < _ALL_BUT_EQUAL)
    return finer[likely[0]] if len(likely) == 1 else shapes[0]


@lru_cache(maxsize=3)
def _parts(path: str, digest: str, fine: bool) -> list[Mesh]:
    whole = load_unchanged(path, digest).whole(simplify=True, fine=fine)
    return [part.shape for part in whole.contents.parts]
