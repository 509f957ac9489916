import io
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from shapeseek import ShapeError
from shapeseek.readers import read_picture

PICTURES = Path(__file__).parent / "forms/pictures"


def on_white(image):
    white = Image.new("RGBA", image.size, "white")
    return np.asarray(Image.alpha_composite(white, image), float)


def encoded(image, kind, **options):
    stream = io.BytesIO()
    image.save(stream, kind, **options)
    return stream.getvalue()


def difference_from_reference(path):
    with Image.open(PICTURES / "reference.png") as reference:
        return np.abs(on_white(read_picture(path)) - on_white(reference.convert("RGBA"))).mean()


@pytest.mark.parametrize(
    "path",
    [*sorted(PICTURES.iterdir()), Path(__file__).parent / "turned.heic"],
    ids=lambda p: p.name,
)
def test_every_form_shows_the_reference(path):
    assert difference_from_reference(path) < 1


@pytest.mark.parametrize("kind", ["BMP", "GIF", "TIFF", "AVIF"])
def test_other_formats(save, kind):
    image = read_picture(PICTURES / "reference.png").convert("RGB")
    assert difference_from_reference(save("picture.png", encoded(image, kind))) < 1


@pytest.mark.parametrize(("dtype", "white"), [("<u2", 4095), (">u2", 65535), ("f4", 1)])
def test_deep_greys_are_scaled(save, dtype, white):
    grey = np.asarray(read_picture(PICTURES / "reference.png").convert("L")) / 255
    image = Image.fromarray((grey * white).astype(dtype))
    assert difference_from_reference(save("deep.tif", encoded(image, "TIFF"))) < 1


def test_a_large_photo_is_made_smaller_and_upright(save):
    exif = Image.Exif()
    exif[0x0112] = 6
    photo = save("photo.jpg", encoded(Image.new("L", (5000, 1250)), "JPEG", exif=exif))
    assert read_picture(photo).size == (512, 2048)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"<html>Sign in</html>", "a web page"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "not a JPEG"),
        ((PICTURES / "cmyk.jpg").read_bytes()[:2500], "cut short"),
        ((PICTURES / "reference.png").read_bytes()[:250], "cut short"),
    ],
    ids=["empty", "page", "postscript", "jpeg", "png"],
)
def test_refusals(save, content, cause):
    with pytest.raises(ShapeError, match=cause) as caught:
        read_picture(save("picture.jpg", content))
    assert not caught.value.transient
