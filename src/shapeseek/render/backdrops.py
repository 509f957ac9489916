"""Tell the object in a picture from what lies behind it."""

import numpy as np
from scipy import ndimage

_LUMA = np.array([0.299, 0.587, 0.114], np.float32)
_PLAIN = 0.03  # the most by which a plain backdrop strays from a smooth gradient


def off_plain_backdrop(colour: np.ndarray) -> tuple[np.ndarray, bool]:
    """The mask (H, W) of an object on one colour or a smooth gradient, and whether that backdrop
    is spotless, as in a screenshot. With any other backdrop, the mask is the whole picture.

    `colour` is (H, W, 3) in 0..1.
    """
    height, width, _ = colour.shape
    y, x = np.meshgrid(np.linspace(-1, 1, height), np.linspace(-1, 1, width), indexing="ij")
    # A border cannot tell x^2 + y^2 from a constant, so only their difference is a term.
    terms = np.stack([np.ones_like(x), x, y, x * y, y * y - x * x], -1).astype(np.float32)
    rim_terms, rim = _rim(terms), _rim(colour)
    flat = np.abs(rim - np.median(rim, 0)).max(1)
    if np.mean(flat < 0.008) > 0.55:
        backdrop, misses = np.median(rim, 0), flat
    else:
        weights = np.ones(len(rim))
        for _ in range(12):  # reweighted, as the object may touch the border
            fit = np.linalg.lstsq(rim_terms * weights[:, None], rim * weights[:, None])[0]
            misses = np.abs(rim_terms @ fit - rim).max(1)
            weights = 1 / (misses + 0.01)
        if np.percentile(misses, 75) > _PLAIN:
            return np.ones((height, width), bool), False
        backdrop = terms @ fit.astype(np.float32)

    # JPEG smears hue much further than brightness, so hue counts for half.
    change = colour - backdrop
    distance = np.maximum(np.abs(change @ _LUMA), 0.5 * np.abs(change).max(2))
    noise = 0.02 + 4 * np.median(misses)
    mask = distance > noise
    # Ringing and soft edges are faint beside the object, and narrow. A faint face is wide.
    faint = distance < np.minimum(0.35 * ndimage.maximum_filter(distance, 13), 0.09 + noise)
    wide = ndimage.maximum_filter(ndimage.minimum_filter(mask & faint, 4), 5)
    enclosed = ndimage.minimum_filter(mask, 5)
    return _without_specks(mask & (~faint | wide | enclosed)), bool(np.mean(misses < 0.012) > 0.9)


def _rim(pixels: np.ndarray) -> np.ndarray:
    """The pixels just inside the border, which may itself be a frame."""
    inset = min(pixels.shape[:2]) // 100
    inner = pixels[inset : len(pixels) - inset, inset : pixels.shape[1] - inset]
    return np.concatenate([inner[0], inner[-1], inner[:, 0], inner[:, -1]])


def _without_specks(mask: np.ndarray) -> np.ndarray:
    """Drop what is small and apart from the rest: dust, a caption, a viewer's axes, a frame."""
    groups, count = ndimage.label(ndimage.maximum_filter(mask, max(mask.shape) // 40 | 1))
    if count < 2:
        return mask
    areas = np.bincount(groups[mask], minlength=count + 1)
    edges = (groups[0], groups[-1], groups[:, 0], groups[:, -1])
    for group in set.intersection(*map(set, edges)):
        if areas[group] < 0.05 * mask.size:
            areas[group] = 0
    return mask & (areas >= max(0.04 * areas.max(), 1))[groups]
