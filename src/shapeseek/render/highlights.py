"""Show where a part is, in the thumbnail of the file that holds it."""

import io
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from shapeseek.geometry import Axis, Component, Mesh, Shape
from shapeseek.geometry.simplify import within_budget
from shapeseek.render.drawable import drawable_of
from shapeseek.render.portraits import DISTANCE, FILL, THUMBNAIL_SIZE, portrait_camera

_MOST_FACES = 1_000_000
_DARK, _LIGHT = "#b23c00", "#ffb066"
_FEWEST_PIXELS = 60  # a part that covers fewer is drawn larger


def part_masks(
    whole: Shape, up: Axis, parts: Sequence[Sequence[Component[Mesh]]]
) -> list[bytes | None]:
    """For each part, the pixels of the whole's thumbnail that it covers, hidden or not, as PNG."""
    from shapeseek.render.raster import project, rasterise  # Numba is slow to import

    drawable, side = drawable_of(whole), THUMBNAIL_SIZE
    coarse = within_budget([one for places in parts for one in places], _MOST_FACES)
    meshes = [one.placed() for one in coarse]
    points = [(mesh.vertices - drawable.frame.centre) / drawable.frame.radius for mesh in meshes]
    # The picture is fitted to what is projected, so a stray outside it has to be left out.
    points = [own if np.abs(own).max() < 1.05 else own[:0] for own in points]
    camera = np.ascontiguousarray(portrait_camera(whole, up))
    screen = project(np.concatenate([drawable.vertices, *points]), camera, DISTANCE, side, FILL)
    screens = np.split(screen, np.cumsum([len(drawable.vertices), *map(len, points)]))[1:]
    placed = iter(zip(meshes, screens, strict=False))

    masks: list[bytes | None] = []
    for places in parts:
        covered = np.zeros((side, side), bool)
        for mesh, own in (next(placed) for _ in places):
            if len(own):
                covered |= rasterise(own, mesh.faces.astype(np.int32), side) >= 0
                columns, rows = own[:, :2].round().clip(0, side - 1).astype(int).T
                covered[rows, columns] = True  # for a part that falls between the pixels
        Image.fromarray(covered).save(buffer := io.BytesIO(), "PNG")
        masks.append(buffer.getvalue() if covered.any() else None)
    return masks


def highlighted(thumbnail: bytes, mask: bytes | None) -> bytes:
    """The thumbnail with the mask's pixels in orange, as WebP."""
    if mask is None:
        return thumbnail
    picture = Image.open(io.BytesIO(thumbnail)).convert("RGBA")
    covered = Image.open(io.BytesIO(mask)).convert("L")
    if np.count_nonzero(np.asarray(covered)) < _FEWEST_PIXELS:
        covered = covered.filter(ImageFilter.MaxFilter(5))
    picture.paste(ImageOps.colorize(picture.convert("L"), _DARK, _LIGHT), mask=covered)
    picture.save(buffer := io.BytesIO(), "WEBP", quality=85)
    return buffer.getvalue()
