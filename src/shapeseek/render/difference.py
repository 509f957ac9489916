"""A picture of two aligned shapes, coloured by how far each lies from the other."""

from pathlib import Path
from textwrap import shorten

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from shapeseek.geometry import Shape
from shapeseek.geometry.pose import principal_frame
from shapeseek.matching.results import COLOUR_RAMP, UNSEEN_COLOUR, Difference, Side
from shapeseek.render.drawable import drawable_of
from shapeseek.render.portraits import portrait, portrait_camera
from shapeseek.text import length_text, printable

_PANEL, _SMALL, _TITLE, _LEGEND = 480, 320, 44, 84
_RING = 22
_INK, _GREY = "#1d2433", "#667085"


def draw_difference(difference: Difference, names: tuple[str, str]) -> Image.Image:
    """A column for each shape and a row for each of two opposite views, over a colour bar."""
    image = Image.new("RGB", (2 * _PANEL, _TITLE + 2 * _PANEL + _LEGEND), "white")
    draw = ImageDraw.Draw(image)
    cameras = _cameras(difference)
    for column, side in enumerate((difference.first, difference.second)):
        name = printable(names[column])
        name = name if len(name) < 48 else f"\N{HORIZONTAL ELLIPSIS}{name[-46:]}"
        draw.text(((column + 0.5) * _PANEL, _TITLE / 2), name, _INK, _font(16), anchor="mm")
        for row, camera in enumerate(cameras):
            view = _view(difference, side, camera, _PANEL)
            image.paste(view, (column * _PANEL, _TITLE + row * _PANEL), view)
    _draw_legend(image, difference)
    return image


def side_by_side(difference: Difference) -> Image.Image:
    """The second shape and then the first, small and without words, facing their difference."""
    image, camera = Image.new("RGBA", (2 * _SMALL, _SMALL)), _cameras(difference)[0]
    for column, side in enumerate((difference.second, difference.first)):
        image.paste(_view(difference, side, camera, _SMALL), (column * _SMALL, 0))
    return image


def _view(difference: Difference, side: Side, camera: np.ndarray, size: int) -> Image.Image:
    view = portrait(side.shape, size, difference.colours(side), camera)
    if difference.place is not None:  # ringed, since it may be tiny or hidden inside
        centre = _pixel_near(side.shape, camera, difference.place, size).clip(_RING, size - _RING)
        ImageDraw.Draw(view).circle(centre.tolist(), _RING, outline=_INK, width=2)
    return view


def _cameras(difference: Difference) -> list[np.ndarray]:
    """The usual view and its opposite, with the one that faces the difference first."""
    camera = portrait_camera(difference.first.shape, difference.up)
    cameras = [camera, camera * [[-1], [1], [-1]]]
    if difference.place is None:
        return cameras
    outward = difference.place - principal_frame(difference.first.shape).centre
    return cameras if camera[2] @ outward >= 0 else cameras[::-1]


def _pixel_near(shape: Shape, camera: np.ndarray, place: np.ndarray, size: int) -> np.ndarray:
    """(2,): where the shape's portrait shows its vertex nearest to a place."""
    drawable = drawable_of(shape)
    offsets = drawable.vertices * drawable.frame.radius + drawable.frame.centre - place
    screen = drawable.trace(camera, distance=6, side=size, fill=0.92)[1]  # a portrait's framing
    return screen[np.linalg.norm(offsets, axis=1).argmin(), :2]


def _draw_legend(image: Image.Image, difference: Difference) -> None:
    draw, top, left = ImageDraw.Draw(image), image.height - _LEGEND, _PANEL // 2
    unit = f" {difference.first.units}" if difference.first.units else ""
    verdict = shorten(difference.describe(), 85)
    summary = f"{verdict}; largest gap {length_text(difference.deviation)}{unit}"
    draw.text((_PANEL, top + 18), summary, _INK, _font(16), anchor="mm")
    stops = np.linspace(0, _PANEL, len(COLOUR_RAMP))
    bar = np.stack([np.interp(np.arange(_PANEL), stops, c) for c in COLOUR_RAMP.T], 1)
    image.paste(Image.fromarray(np.tile(bar.astype(np.uint8), (12, 1, 1))), (left, top + 46))
    draw.text((left - 10, top + 52), "0", _GREY, _font(13), anchor="rm")
    if difference.seen is not None:
        draw.rectangle((30, top + 46, 42, top + 58), UNSEEN_COLOUR)
        draw.text((50, top + 52), "not seen", _GREY, _font(13), anchor="lm")
    end = length_text(difference.full_scale) + unit
    draw.text((left + _PANEL + 10, top + 52), end, _GREY, _font(13), anchor="lm")


def _font(size: int) -> ImageFont.FreeTypeFont:
    import matplotlib  # for its font, which has more letters than Pillow's

    return ImageFont.truetype(Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf"), size)
