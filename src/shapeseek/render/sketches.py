"""Line drawings: telling one from a picture of a thing, and making one of nothing."""

import numpy as np
from PIL import Image, ImageDraw

_SIDE = 320
_STROKE = 8  # pixels at that size: whatever is wider is a face, and no line


def is_line_drawing(image: Image.Image) -> bool:
    """Thin strokes on bare paper, which may be unevenly lit. `image` is opaque."""
    from scipy import ndimage  # SciPy is slow to import

    image = image.convert("L")
    grey = np.asarray(
        image.resize([max(1, _SIDE * n // max(image.size)) for n in image.size]), "f4"
    )
    if np.median(grey) < 100:  # chalk on a board, or a CAD program's dark theme
        grey = 255 - grey
    paper = ndimage.uniform_filter(ndimage.maximum_filter(grey, _SIDE // 3), _SIDE // 3).clip(1)
    ink = grey < 0.85 * paper
    if not 0.002 < ink.mean() < 0.3:
        return False
    faces = ndimage.binary_opening(ink, np.ones((_STROKE, _STROKE)))
    return bool(faces.sum() < 0.12 * ink.sum())


def scribble(rng: np.random.Generator, side: int) -> Image.Image:
    image = Image.new("RGB", (side, side), "white")
    for _ in range(rng.integers(2, 8)):
        turns = rng.normal(0, 0.5, 20).cumsum() + rng.uniform(0, 7)
        line = (0.054 * np.c_[np.cos(turns), np.sin(turns)]).cumsum(0)
        line += rng.uniform(0.3, 0.7, 2) - line.mean(0)
        ImageDraw.Draw(image).line((side * line).ravel().tolist(), "black", 3)
    return image
