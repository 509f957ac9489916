"""Pictures and phrases, as SigLIP's graphs take them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PIL import Image

from shapeseek.geometry import Axis, Shape
from shapeseek.render import portrait, portrait_camera

SIZE, _PATCH = 224, 16
_GRID = SIZE // _PATCH
PATCH_BYTES = 3 * _PATCH**2
TOKENS, END = 64, 1


def shape_views(shape: Shape, up: Axis) -> list[np.ndarray]:
    """The `patches` of two portraits: upright, and with the other usual axis up, in case it is."""
    cameras = portrait_camera(shape, up), portrait_camera(shape, "z" if up == "y" else "y")
    upright, other = (square(portrait(shape, SIZE, camera=camera)) for camera in cameras)
    return [patches(upright), patches(other, ground=16)]


def square(image: Image.Image) -> np.ndarray:
    """(SIZE, SIZE, 3) uint8: on white, and squeezed to a square as in the model's training."""
    return np.asarray(on_white(image).resize((SIZE, SIZE), Image.Resampling.BICUBIC))


def on_white(image: Image.Image) -> Image.Image:
    ground = Image.new("RGBA", image.size, "white")
    return Image.alpha_composite(ground, image.convert("RGBA")).convert("RGB")


def patches(pixels: np.ndarray, ground: int | None = None) -> np.ndarray:
    """(1, T, PATCH_BYTES + 1) uint8 from a `square`: each patch's pixels, then its place.

    With `ground`, only so many of the blank patches stay. They are most of a view.
    """
    cut = pixels.reshape(_GRID, _PATCH, _GRID, -1).swapaxes(1, 2).reshape(-1, PATCH_BYTES)
    kept = np.arange(len(cut))
    if ground is not None:
        blank = np.flatnonzero(cut.min(1) > 245)
        kept = np.setdiff1d(kept, blank[np.argsort(blank * 0.6180339887 % 1)[ground:]])
    return np.c_[cut[kept], kept.astype(np.uint8)][None]


def tokens(tokenizer: Any, phrases: Sequence[str]) -> np.ndarray:
    """(V, TOKENS) int32. The model reads the last place, so the padding matters."""
    ids = np.full((len(phrases), TOKENS), END, np.int32)
    for row, phrase in zip(ids, phrases, strict=True):
        own = tokenizer.encode(phrase).ids[: TOKENS - 1]
        row[: len(own)] = own
    return ids
