"""What the server asks of the library's worker processes, which guard the reading of files."""

import io
import zipfile
from typing import Any

from shapeseek.errors import ShapeError
from shapeseek.geometry.scene import joined
from shapeseek.geometry.simplify import within_budget
from shapeseek.library.duplicates.comparison import compare_loaded
from shapeseek.matching.results import RAMP_IN_CSS
from shapeseek.readers import Loaded, load
from shapeseek.text import printable
from shapeseek.web import display

CHANGED = "changed since it was indexed. Refresh the library"


def content(path: str, digest: str) -> bytes:
    return _load(path, digest).data


def with_buffers(path: str, digest: str) -> bytes | None:
    """A ZIP of a glTF and its side files, if it has any."""
    loaded = _load(path, digest)
    if not loaded.side_data:
        return None
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in {printable(loaded.path.name): loaded.data, **loaded.side_data}.items():
            archive.writestr(name, data)
    return packed.getvalue()


def geometry(path: str, digest: str | None, part: int = 0) -> dict[str, Any]:
    """The fields of `schemas.Geometry`."""
    whole = _load(path, digest).whole(simplify=True)
    sphere = display.bounding_sphere(whole.subject)
    shown = display.geometry(whole.subject, sphere, whole.up)
    if part:
        if part > len(whole.contents.parts):
            raise ShapeError(path, f"it has no part {part}")
        places = within_budget(whole.contents.parts[part - 1].places, display.MAX_FACES)
        placed = joined(*(one.placed() for one in places))
        shown["part"] = display.geometry(placed, sphere, whole.up)
    return shown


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
        "is_near": found.is_near,
        "place": None if found.place is None else ((found.place - sphere[0]) / sphere[1]).tolist(),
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
