"""What worker processes do with users' files.

The imports are inside the functions because the parent imports this module too, and has no use
for the renderer.
"""

import io
import time
from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from shapeseek import readers
from shapeseek.errors import ShapeError, ShapeseekError
from shapeseek.library import paths

if TYPE_CHECKING:
    from shapeseek.encoders import Prepared
    from shapeseek.geometry import Shape

_PREVIEW_SIZE = 160


def list_archive(path: str) -> list[str]:
    return readers.list_members(path)


def read_model(path: str, card: str) -> Generator[dict[str, Any], bool, dict[str, Any] | None]:
    """Ask whether the content is wanted, by its digest, and if so describe it in one read."""
    started = time.time()
    loaded = readers.load(path)
    sidecars = {str(side): _stamp_as_of(str(side), started) for side in loaded.sidecars}
    if not (yield {"digest": loaded.digest, "sidecars": sidecars}):
        return None
    shape = loaded.parse()
    del loaded
    return describe(shape, card)


def describe(shape: "Shape", card: str) -> dict[str, Any]:
    """All that the library keeps of a shape, with the network's input in place of its output."""
    from shapeseek.encoders import ModelCard, prepare
    from shapeseek.geometry import Mesh
    from shapeseek.geometry.measures import measure
    from shapeseek.geometry.pose import corners, principal_frame
    from shapeseek.geometry.sizes import size_of
    from shapeseek.render import thumbnail

    frame = principal_frame(shape)
    return {
        "prepared": prepare(shape, ModelCard.from_json(card)),
        "faces": len(shape.faces) if isinstance(shape, Mesh) else 0,
        "points": len(corners(shape)),
        "units": shape.units,
        "extents": shape.extents.tolist(),
        "size": size_of(shape, frame),
        "area": shape.area if isinstance(shape, Mesh) else None,
        "spread": frame.spread,
        "measures": measure(shape),
        "thumbnail": thumbnail(shape),
    }


def prepare_model(path: str, card: str) -> "Prepared":
    from shapeseek.encoders import ModelCard, prepare

    return prepare(readers.read_shape(path), ModelCard.from_json(card))


def read_pictures(first: str, others: list[str], card: str) -> dict[str, Any]:
    from shapeseek.encoders import ModelCard, prepare_pictures

    images = [readers.read_picture(path) for path in (first, *others)]
    model = ModelCard.from_json(card)
    try:
        prepared = prepare_pictures(images, model)
    except ShapeseekError:
        for path, image in zip((first, *others), images, strict=True):  # which one was it?
            try:
                prepare_pictures([image], model)
            except ShapeseekError as error:
                raise ShapeError(path, str(error)) from None
        raise
    thumbnails = []
    for image in images:
        image.thumbnail((_PREVIEW_SIZE, _PREVIEW_SIZE))
        image.save(buffer := io.BytesIO(), "WEBP", method=0)
        thumbnails.append(buffer.getvalue())
    return {"prepared": prepared, "thumbnails": thumbnails}


def _stamp_as_of(path: str, moment: float) -> str:
    """A side file's stamp, or none if the file may have changed since it was read."""
    try:
        status = Path(path).stat()
    except OSError:
        return paths.current_stamp(path)
    return "" if moment <= status.st_ctime <= time.time() else paths.stamp(status)
