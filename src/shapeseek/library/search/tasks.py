"""What a worker process does with a query, beside what indexing does too."""

import io
from dataclasses import dataclass

import numpy as np

from shapeseek.encoders import Prepared, Preprocessing
from shapeseek.encoders.siglip.inputs import on_white, patches, square
from shapeseek.errors import ShapeError, ShapeseekError
from shapeseek.geometry import Mesh
from shapeseek.geometry.surfels import Surfels
from shapeseek.matching.partial.attempts import Attempt
from shapeseek.matching.partial.results import Registration
from shapeseek.readers import load, read_picture
from shapeseek.render.sketches import is_line_drawing

_PREVIEW_SIZE = 160
_MOST_FOR_WORDS = 3


@dataclass(frozen=True, eq=False)
class PreparedPictures:
    prepared: Prepared
    thumbnails: list[bytes]  # WebP
    patches: list[np.ndarray]  # of the first few, for the model for words
    are_drawn: bool  # all are line drawings


def read_pictures(
    first: str, others: list[str], preprocessing: Preprocessing, for_words: bool
) -> PreparedPictures:
    images = [read_picture(path) for path in (first, *others)]
    try:
        prepared = preprocessing.pictures(images)
    except ShapeseekError:
        for path, image in zip((first, *others), images, strict=True):  # which one was it?
            try:
                preprocessing.pictures([image])
            except ShapeseekError as error:
                raise ShapeError(path, str(error)) from None
        raise
    squares = [square(image) for image in images[:_MOST_FOR_WORDS] if for_words]
    are_drawn = for_words and all(is_line_drawing(on_white(image)) for image in images)
    thumbnails = []
    for image in images:
        image.thumbnail((_PREVIEW_SIZE, _PREVIEW_SIZE))
        image.save(buffer := io.BytesIO(), "WEBP", method=0)
        thumbnails.append(buffer.getvalue())
    return PreparedPictures(prepared, thumbnails, list(map(patches, squares)), are_drawn)


def register(
    _: str, scan: Surfels, attempts: list[Attempt], inner: Surfels | None
) -> list[Registration]:
    from shapeseek.matching.partial import registration  # Numba is slow to import

    return registration.register(scan, attempts, inner)


def read_parts(path: str) -> list[Mesh]:
    whole = load(path).whole(simplify=True)
    if parts := whole.contents.parts:
        return [part.shape.plain() for part in parts]
    shape = load(path).whole().shape if whole.is_simplified else whole.shape
    if not isinstance(shape, Mesh):
        raise ShapeError(path, "a point cloud, which has no parts")
    return [shape.plain()]
