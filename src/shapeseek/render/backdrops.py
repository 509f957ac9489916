"""Tell the object in a picture from what lies behind it."""

import numpy as np
from numba import njit
from scipy import ndimage

_LUMA = np.array([0.299, 0.587, 0.114], np.float32)
_PLAIN = 0.03  # the most by which a plain backdrop strays from a smooth gradient


def off_plain_backdrop(colour: np.ndarray) -> np.ndarray | None:
    """Mask (H, W) of an object on one colour or a smooth gradient; None for any other backdrop.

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
            return None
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
    return _without_specks(mask & (~faint | wide | enclosed))


def standing_out(colour: np.ndarray) -> np.ndarray:
    """Mask (H, W): a guess at the object in a busy picture, as what the border's colours cannot
    reach without a large change (minimum barrier distance, Zhang et al., 2015)."""
    smooth = ndimage.gaussian_filter(colour, (1, 1, 0))
    barrier = sum(_barrier(np.ascontiguousarray(smooth[..., n])) for n in range(3))
    level = barrier.mean()
    for _ in range(8):  # halfway between the means of the two sides
        if barrier.max() > level:
            level = (barrier[barrier > level].mean() + barrier[barrier <= level].mean()) / 2
    return _without_specks(barrier > 0.85 * level, least=0.2)


@njit(cache=True, nogil=True)
def _barrier(plane: np.ndarray) -> np.ndarray:
    """(H, W): the least range of values on a path from the border, by four raster sweeps."""
    height, width = plane.shape
    barrier = np.zeros(plane.shape, np.float32)
    barrier[1:-1, 1:-1] = 2
    low, high = plane.copy(), plane.copy()
    for step in (1, -1, 1, -1):
        for i in range(1, height - 1):
            row = i if step > 0 else height - 1 - i
            for j in range(1, width - 1):
                column = j if step > 0 else width - 1 - j
                for r, c in ((row - step, column), (row, column - step)):
                    least = min(low[r, c], plane[row, column])
                    most = max(high[r, c], plane[row, column])
                    if most - least < barrier[row, column]:
                        barrier[row, column] = most - least
                        low[row, column], high[row, column] = least, most
    return barrier


def _rim(pixels: np.ndarray) -> np.ndarray:
    """The pixels just inside the border, which may itself be a frame."""
    inset = min(pixels.shape[:2]) // 100
    inner = pixels[inset : len(pixels) - inset, inset : pixels.shape[1] - inset]
    return np.concatenate([inner[0], inner[-1], inner[:, 0], inner[:, -1]])


def _without_specks(mask: np.ndarray, least: float = 0.04) -> np.ndarray:
    """Drop what is small and apart from the rest: dust, a caption, a viewer's axes, a frame."""
    groups, count = ndimage.label(ndimage.maximum_filter(mask, max(mask.shape) // 40 | 1))
    if count < 2:
        return mask
    areas = np.bincount(groups[mask], minlength=count + 1)
    edges = (groups[0], groups[-1], groups[:, 0], groups[:, -1])
    for group in set.intersection(*map(set, edges)):
        if areas[group] < 0.05 * mask.size:
            areas[group] = 0
    return mask & (areas >= max(least * areas.max(), 1))[groups]
