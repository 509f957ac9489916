"""The task that compares two indexed shapes. It runs in a worker process."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from shapeseek.errors import ShapeError
from shapeseek.geometry.units import in_millimetres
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

    @classmethod
    def of(cls, entry: KeyedEntry) -> "Source":
        return cls(entry.key, entry.digest, str(entry.path))


def prove(_: str, first: Source, second: Source, tolerance: float | None) -> Verdict | None:
    """How the second is a copy of the first, if it is one."""
    from shapeseek.matching.congruence import prove_copy

    fit = prove_copy(_surface(first), _surface(second), tolerance)
    return Verdict(fit.scale, fit.mirrored, fit.deviation, fit.tolerance) if fit else None


def _surface(source: Source) -> "Surface":
    from shapeseek.matching.surface import Surface

    surface = _recent.pop(source.digest, None)
    if surface is None:
        loaded = load(source.path)
        if loaded.digest != source.digest:
            raise ShapeError(source.path, CHANGED, True)
        surface = Surface(in_millimetres(loaded.parse()))
    _recent[source.digest] = surface
    while sum(len(kept.faces) for kept in _recent.values()) > _KEPT_FACES:
        del _recent[next(iter(_recent))]
    return surface
