import io

import numpy as np
import pytest
from PIL import Image, ImageDraw

from shapeseek import ShapeseekError
from shapeseek.demo.parts import mug
from shapeseek.render import Look, picture_view, portrait
from shapeseek.render.pictures import cut_out

LOOK = Look(size=96)
OBJECT = portrait(mug(41, 41, 95), 240)


def on(backdrop, place=(70, 30)):
    pixels = np.broadcast_to(np.asarray(backdrop, np.uint8), (330, 480, 3))
    picture = Image.fromarray(pixels.copy())
    picture.paste(OBJECT, place, OBJECT)
    return picture


def as_jpeg(picture):
    picture.save(buffer := io.BytesIO(), "JPEG", quality=80)
    return Image.open(buffer)


def with_caption(picture):
    ImageDraw.Draw(picture).text((420, 300), "x y z", fill="red")
    return picture


@pytest.mark.parametrize(
    "picture",
    [
        on(255),
        on(0),
        on((20, 160, 40), place=(235, 85)),
        as_jpeg(on(30)),
        on(np.linspace((10, 10, 60), (70, 40, 30), 330)[:, None]),
        with_caption(on(255)),
    ],
    ids=["white", "black", "green", "jpeg", "gradient", "caption"],
)
def test_any_plain_backdrop_gives_the_view_of_the_bare_object(picture):
    difference = picture_view(picture, LOOK).astype(int) - picture_view(OBJECT, LOOK)
    assert np.abs(difference).mean() < 2.5
    assert cut_out(picture, LOOK).is_clean


def test_a_turned_view_is_the_view_turned():
    cutout = cut_out(OBJECT, LOOK)
    difference = cutout.view(LOOK, 90).astype(int) - np.rot90(cutout.view(LOOK))
    assert np.abs(difference).max() <= 2


def test_a_busy_picture_is_kept_whole():
    clutter = np.random.default_rng(0).integers(0, 256, (330, 480, 3))
    assert cut_out(on(clutter), LOOK).mask.all()
    assert not cut_out(on(clutter), LOOK).is_clean


@pytest.mark.parametrize("colour", ["white", (0, 0, 0, 0)])
@pytest.mark.parametrize("size", [(1, 1), (50, 40)])
def test_a_blank_picture_is_refused(colour, size):
    with pytest.raises(ShapeseekError, match="blank"):
        cut_out(Image.new("RGBA", size, colour), LOOK)
