"""The task that compares two indexed shapes. It runs in a worker process."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from shapeseek.errors import ShapeError
from shapeseek.geometry import Mesh, Shape
from shapeseek.geometry.units import conversions
from shapeseek.library.indexing.tasks import CHANGED, load_unchanged
from shapeseek.library.results import Part
from shapeseek.library.store.entries import KeyedEntry
from shapeseek.library.store.holdings import Holding
from shapeseek.matching.results import Question, Verdict
from shapeseek.readers import CAD_SUFFIXES

if TYPE_CHECKING:
    from shapeseek.matching.surface import Surface

_KEPT_FACES = 300_000

# One file is compared with several others in a row, and reading it costs more than comparing it.
_recent: dict[tuple[str, int], "Surface"] = {}


@dataclass(frozen=True)
class Source:
    """A shape, and a file to read it from."""

    key: str
    digest: str
    path: str
    stated_units: str | None
    faces: int  # of the whole file, or its points
    is_exact: bool
    part: Part | None = None  # unless it is the file's whole

    @classmethod
    def holding(cls, held: Holding) -> "Source":
        return replace(cls.of(held.entry), key=held.key, part=held.part)

    @classmethod
    def of(cls, entry: KeyedEntry) -> "Source":
        # Until a CAD file is read again after an upgrade, its key tells only of its triangles.
        is_outdated = f".{entry.format}" in CAD_SUFFIXES and not entry.is_exact
        key = entry.digest if is_outdated else entry.key
        faces = entry.faces or entry.points
        return cls(key, entry.digest, str(entry.path), entry.stated_units, faces, entry.is_exact)


def judge(
    _: str, first: Source, second: Source, question: str, tolerance: float | None
) -> Verdict | None:
    """The answer to the Question of that value, about the second."""
    from shapeseek.matching import comparison

    fixed, factors = _surface(first), conversions(first.stated_units, second.stated_units)
    moving = _surface(second).converted_for(fixed, factors)
    return comparison.judge(fixed, moving, Question(question), tolerance)


def _surface(source: Source) -> "Surface":
    from shapeseek.matching.surface import Surface

    name = source.digest, source.part.number if source.part else 0
    surface = _recent.pop(name) if name in _recent else Surface(shape_of(source))
    _recent[name] = surface
    while sum(len(kept.faces) for kept in _recent.values()) > _KEPT_FACES:
        del _recent[next(iter(_recent))]
    return surface


def shape_of(source: Source) -> Shape:
    if not (part := source.part):
        return load_unchanged(source.path, source.digest).whole().shape
    # Another version of shapeseek may have numbered the parts in another way.
    shapes = _parts(source.path, source.digest)[part.number - 1 : part.number]
    if (
        not shapes
        or len(shapes[0].faces) != part.faces
        or abs(shapes[0].area / (part.area or 1) - 1) > 1e-4
    ):
        raise ShapeError(source.path, CHANGED, True)
    return shapes[0]


@lru_cache(maxsize=3)
def _parts(path: str, digest: str) -> list[Mesh]:
    whole = load_unchanged(path, digest).whole(simplify=True)
    return [part.shape for part in whole.contents.parts]
