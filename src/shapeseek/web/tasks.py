"""What the server asks of the library's worker processes, which guard the reading of files."""

from typing import Any

from shapeseek.errors import ShapeError
from shapeseek.library.duplicates.comparison import compare_loaded
from shapeseek.matching.results import RAMP_IN_CSS
from shapeseek.readers import Loaded, load
from shapeseek.web import display

CHANGED = "changed since it was indexed. Refresh the library"


def content(path: str, digest: str) -> bytes:
    return _load(path, digest).data


def geometry(path: str, digest: str | None) -> dict[str, Any]:
    whole = _load(path, digest).whole(simplify=True)
    return display.geometry(whole.subject, display.bounding_sphere(whole.subject), whole.up)


def difference(path: str, digest: str | None, other_path: str, other_digest: str) -> dict[str, Any]:
    """The fields of `schemas.Difference`."""
    found = compare_loaded(_load(path, digest), _load(other_path, other_digest))
    sphere = display.bounding_sphere(found.first.shape, found.second.shape)
    return {
        "first": display.geometry(found.first.shape, sphere, found.up, found.colours(found.first)),
        "second": display.geometry(
            found.second.shape, sphere, found.up, found.colours(found.second)
        ),
        "relation": found.relation,
        "description": found.describe(),
        "scale": found.scale,
        "mirrored": found.mirrored,
        "deviation": found.deviation,
        "tolerance": found.tolerance,
        "units": found.first.units,
        "full_scale": found.full_scale,
        "ramp": RAMP_IN_CSS,
    }


def _load(path: str, digest: str | None) -> Loaded:
    """An indexed file comes with its digest, so that nothing else is served in its name."""
    loaded = load(path)
    if digest not in (None, loaded.digest):
        raise ShapeError(path, CHANGED)
    return loaded
