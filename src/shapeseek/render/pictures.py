"""Bring a picture to the look of our views: the object alone, grey, cropped, on white."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from shapeseek.errors import ShapeseekError
from shapeseek.render.look import Look

_WORKING_SIDE = 640


@dataclass(frozen=True, eq=False)
class Cutout:
    """An object in grey on white, and the pixels that it covers."""

    grey: Image.Image
    mask: np.ndarray  # (H, W) bool
    is_clean: bool  # the backdrop was spotless, so the mask can be trusted

    def view(self, look: Look, degrees: float = 0) -> np.ndarray:
        """(S, S) uint8: turned anticlockwise, then cropped and scaled as a drawn view is."""
        rows, columns = np.nonzero(self.mask)
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        across = (columns + 0.5) * cos + (rows + 0.5) * sin
        down = (rows + 0.5) * cos - (columns + 0.5) * sin
        span = (max(np.ptp(across), np.ptp(down)) + 1) / look.fill
        x, y = ((axis.min() + axis.max() - span) / 2 for axis in (across, down))
        over = int(np.ceil(span / look.size))  # an affine map does not filter when it shrinks
        step = span / (look.size * over)
        to_column = (step * cos, -step * sin, x * cos - y * sin)
        to_row = (step * sin, step * cos, x * sin + y * cos)
        turned = self.grey.transform(
            (look.size * over,) * 2,
            Image.Transform.AFFINE,
            (*to_column, *to_row),
            Image.Resampling.BICUBIC,
            fillcolor=255,
        )
        return np.asarray(turned.reduce(over))


def picture_view(image: Image.Image, look: Look) -> np.ndarray:
    """(S, S) uint8: a picture as one view."""
    return cut_out(image, look).view(look)


def photo_view(image: Image.Image, size: int) -> np.ndarray:
    """(size, size) uint8: the whole picture in its own greys, padded with its border's."""
    grey = image.convert("L")
    pixels = np.asarray(grey)
    border = np.median(np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]]))
    sides = [max(1, round(side * size / max(grey.size))) for side in grey.size]
    padded = Image.new("L", (size, size), int(border))
    padded.paste(
        grey.resize((sides[0], sides[1])), ((size - sides[0]) // 2, (size - sides[1]) // 2)
    )
    return np.asarray(padded)


def cut_out(image: Image.Image, look: Look) -> Cutout:
    """Lift the object off a clear or plain backdrop. Any other picture is kept whole."""
    from shapeseek.render.backdrops import off_plain_backdrop  # SciPy is slow to import

    image = image.convert("RGBA")
    image.thumbnail((_WORKING_SIDE, _WORKING_SIDE))
    pixels = np.asarray(image, np.float32) / 255
    colour, opaque = pixels[..., :3], pixels[..., 3] > 0.5
    # A few clear pixels are a window's rounded corners, not a backdrop.
    mask, is_clean = (opaque, True) if opaque.mean() < 0.97 else off_plain_backdrop(colour)
    if not mask.any():
        raise ShapeseekError("the picture is blank: no object stands out from its ground")
    return Cutout(_in_our_light(colour.mean(2), mask, look), mask, is_clean)


def _in_our_light(grey: np.ndarray, mask: np.ndarray, look: Look) -> Image.Image:
    from scipy import ndimage

    # Pixels on the outline are mixed with the backdrop: they take the grey from just inside.
    inside = ndimage.binary_erosion(mask, np.ones((3, 3)), border_value=1)
    share = ndimage.uniform_filter(inside.astype(np.float32), 3)
    borrowed = ndimage.uniform_filter(grey * inside, 3) / share.clip(1e-3)
    grey = np.where(~inside & (share > 0.05), borrowed, grey)
    # Whatever the object's colour, its brightest faces get the grey of ours that face the lamp.
    lit = (grey / max(np.percentile(grey[mask], 97), 0.02)).clip(0, 1.05)
    grey = np.where(mask, look.ambient + 0.95 * look.diffuse * lit**1.3, 1).clip(0, 1)
    return Image.fromarray((grey * 255 + 0.5).astype(np.uint8))
