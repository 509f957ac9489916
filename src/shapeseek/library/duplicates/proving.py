"""The task that compares two indexed shapes. It runs in a worker process."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from shapeseek.errors import ShapeError
from shapeseek.geometry.units import conversions
from shapeseek.library.store.entries import KeyedEntry
from shapeseek.matching.results import Verdict
from shapeseek.readers import load

if TYPE_CHECKING:
    from shapeseek.matching.surface import Surface

CHANGED = "it has changed since it was indexed"
_KEPT_FACES = 300_000

# One file is compared with several others in a row, and reading it costs more than comparing it.
_recent: dict[str, "Surface"] = {}


@dataclass(frozen=True)
class Source:
    """A shape, and a file to read it from."""

    key: str
    digest: str
    path: str
    stated_units: str | None

    @classmethod
    def of(cls, entry: KeyedEntry) -> "Source":
        return cls(entry.key, entry.digest, str(entry.path), entry.stated_units)


def judge(
    _: str, first: Source, second: Source, tolerance: float | None, near: bool
) -> Verdict | None:
    """How the second is a copy of the first, or a near copy, if it is one."""
    from shapeseek.matching.comparison import copy_verdict, near_verdict

    fixed = _surface(first)
    moving = _surface(second).converted_for(
        fixed, conversions(first.stated_units, second.stated_units)
    )
    return (near_verdict if near else copy_verdict)(fixed, moving, tolerance)


def _surface(source: Source) -> "Surface":
    from shapeseek.matching.surface import Surface

    surface = _recent.pop(source.digest, None)
    if surface is None:
        loaded = load(source.path)
        if loaded.digest != source.digest:
            raise ShapeError(source.path, CHANGED, True)
        surface = Surface(loaded.whole().shape)
    _recent[source.digest] = surface
    while sum(len(kept.faces) for kept in _recent.values()) > _KEPT_FACES:
        del _recent[next(iter(_recent))]
    return surface
