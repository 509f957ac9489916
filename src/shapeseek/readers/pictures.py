"""Pictures, through Pillow: whatever was saved becomes upright 8-bit RGBA."""

import io
import os
import warnings
from contextlib import nullcontext
from typing import TYPE_CHECKING

from shapeseek.disk import as_path
from shapeseek.readers import limits
from shapeseek.readers.detection import refuse_impostor
from shapeseek.readers.files import read_file
from shapeseek.readers.native import optional_module, silenced
from shapeseek.readers.refusal import Refusal, blaming

if TYPE_CHECKING:
    from PIL.Image import Image

# Pillow knows more formats, but some of those hand the file to other programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "GIF", "TIFF", "AVIF")
_LONGEST_SIDE = 2048


def read_picture(path: str | os.PathLike[str]) -> "Image":
    """An upright RGBA image of at most 2,048 pixels a side. Raises ShapeError, and nothing else."""
    from PIL import ImageOps

    with blaming(path), warnings.catch_warnings(action="ignore"):
        image = _open(read_file(as_path(path)))
        limits.PIXELS.check(image.width * image.height)
        # A large JPEG decodes several times faster straight to a half or a quarter of its size.
        shrink = max(max(image.size) // _LONGEST_SIDE, 1)
        image.draft(None, (max(image.width // shrink, 1), max(image.height // shrink, 1)))
        try:
            with silenced() if image.format == "TIFF" else nullcontext():  # libtiff prints errors
                ImageOps.exif_transpose(image, in_place=True)
        except OSError as error:
            if "truncated" in str(error).lower():
                raise Refusal("cut short: part of the picture is missing") from None
            raise
        image = _to_rgba(image)
        image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        return image


def _open(data: bytes) -> "Image":
    from PIL import Image

    refuse_impostor(data)
    formats: tuple[str, ...] = _FORMATS
    if data[4:8] == b"ftyp" and data[8:11] != b"avi":
        optional_module("pi_heif", "HEIC pictures", "JPEG").register_heif_opener()
        formats += ("HEIF",)
    try:
        return Image.open(io.BytesIO(data), formats=formats)
    except Image.DecompressionBombError:
        raise limits.PIXELS.refusal() from None
    except Image.UnidentifiedImageError:
        raise Refusal("not a JPEG, PNG, WebP, HEIC, AVIF, TIFF, BMP or GIF picture") from None


def _to_rgba(image: "Image") -> "Image":
    if not image.mode.startswith(("I", "F")):
        return image.convert("RGBA")

    # Pillow would clip deep greys at 255 instead of scaling them.
    import numpy as np
    from PIL import Image

    levels = np.asarray(image, np.float32)
    brightest = float(np.nanmax(levels))
    # Cameras and renderers put 1, 8, 12 or 16 bits' worth of levels in these files.
    white = next((w for w in (1, 255, 4095, 65535) if brightest <= w), brightest)
    grey = np.nan_to_num(levels * (255 / white) + 0.5).clip(0, 255).astype(np.uint8)
    result = Image.fromarray(grey).convert("RGBA")
    if "transparency" in image.info:
        result.putalpha(Image.fromarray(levels != image.info["transparency"]))
    return result
