"""Bring a picture to the look of our views: the object alone, grey, cropped, on white."""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageFilter

from shapeseek.render.look import Look

_WORKING_SIDE = 640


@dataclass(frozen=True, eq=False)
class Cutout:
    """An object in grey on white, and how much of each pixel it covers."""

    grey: Image.Image
    cover: np.ndarray  # (H, W) in 0..1

    def view(self, look: Look, degrees: float = 0) -> np.ndarray:
        """(S, S) uint8: turned anticlockwise, then cropped and scaled as a drawn view is."""
        rows, columns = np.nonzero(self.cover > 0.5)
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        across = (columns + 0.5) * cos + (rows + 0.5) * sin
        down = (rows + 0.5) * cos - (columns + 0.5) * sin
        span = (max(np.ptp(across), np.ptp(down)) + 1) / look.fill
        x, y = ((axis.min() + axis.max() - span) / 2 for axis in (across, down))
        over = int(np.ceil(span / look.size))  # an affine map does not filter when it shrinks
        step = span / (look.size * over)
        matrix = (step * cos, -step * sin, x * cos - y * sin)
        matrix += (step * sin, step * cos, x * sin + y * cos)
        turned = self.grey.transform(
            (look.size * over,) * 2,
            Image.Transform.AFFINE,
            matrix,
            Image.Resampling.BICUBIC,
            fillcolor=255,
        )
        return np.asarray(turned.reduce(over))


def picture_view(image: Image.Image, look: Look) -> np.ndarray:
    """(S, S) uint8: a picture as one view."""
    return cut_out(image, look).view(look)


def cut_out(image: Image.Image, look: Look) -> Cutout:
    """Lift the object off a clear or plain backdrop. Any other picture is kept whole."""
    image = image.convert("RGBA")
    image.thumbnail((_WORKING_SIDE, _WORKING_SIDE))
    pixels = np.asarray(image, np.float32) / 255
    colour, cover = pixels[..., :3], pixels[..., 3]
    grey = colour.mean(2)
    if cover.min() > 0.5:
        cover = _off_backdrop(colour)
    if not (cover > 0.5).any():
        cover = np.ones_like(grey)
    solid = Image.fromarray((cover > 0.9).astype(np.uint8)).filter(ImageFilter.MinFilter(3))
    inside = np.asarray(solid, bool)
    top = np.percentile(grey[inside if inside.sum() > 20 else cover > 0.5], 98)
    grey = look.ambient + (look.diffuse - 0.03) * (grey / max(top, 0.02)).clip(0, 1.05) ** 1.3
    return Cutout(Image.fromarray(((grey * cover + 1 - cover) * 255 + 0.5).astype(np.uint8)), cover)


def _off_backdrop(colour: np.ndarray) -> np.ndarray:
    """Cover (H, W) of what differs from the border's colour in an (H, W, 3) picture."""
    border = np.concatenate([colour[0], colour[-1], colour[:, 0], colour[:, -1]])
    backdrop = np.median(border, 0)
    if np.percentile(np.abs(border - backdrop).max(1), 80) > 0.04:
        return np.ones(colour.shape[:2], np.float32)
    return ((np.abs(colour - backdrop).max(2) - 0.04) / 0.05).clip(0, 1)
