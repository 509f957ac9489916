"""The task that compares two indexed contents. It runs in a worker process."""

from typing import TYPE_CHECKING

from shapeseek.errors import ShapeError

if TYPE_CHECKING:
    from shapeseek.matching.surface import Surface

CHANGED = "it has changed since it was indexed"
_KEPT_FACES = 300_000

# One file is compared with several others in a row, and reading it costs more than comparing it.
_recent: dict[str, "Surface"] = {}


def prove(
    path: str, digest: str, first_path: str, first_digest: str, tolerance: float | None
) -> list[float] | None:
    """The fields of a Verdict on `path` as a copy of `first_path`, or None if it is none."""
    from shapeseek.matching.congruence import prove_copy

    fit = prove_copy(_surface(first_path, first_digest), _surface(path, digest), tolerance)
    return None if fit is None else [fit.scale, fit.mirrored, fit.deviation, fit.tolerance]


def _surface(path: str, digest: str) -> "Surface":
    from shapeseek.matching.surface import Surface
    from shapeseek.readers import load

    surface = _recent.pop(digest, None)
    if surface is None:
        loaded = load(path)
        if loaded.digest != digest:
            raise ShapeError(path, CHANGED, True)
        surface = Surface(loaded.parse())
    _recent[digest] = surface
    while sum(len(kept.faces) for kept in _recent.values()) > _KEPT_FACES:
        del _recent[next(iter(_recent))]
    return surface
