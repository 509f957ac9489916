"""The grey views of a shape that a network sees."""

import numpy as np

from shapeseek.geometry import PointCloud, Shape
from shapeseek.render.cameras import principal_cameras, ring_cameras
from shapeseek.render.drawable import Drawable, drawable_of
from shapeseek.render.look import Look


def draw_views(shape: Shape, look: Look, cameras: np.ndarray | None = None) -> np.ndarray:
    """(V, S, S) uint8, grey on white. Each view is cropped to its silhouette.

    `cameras` (V, 3, 3) replace the look's own twelve. Like those, they stand in the file's frame
    for a "ring" look and in the shape's principal frame for a "principal" one.
    """
    drawable = drawable_of(shape)
    if look.cameras == "principal":
        cameras = (principal_cameras() if cameras is None else cameras) @ drawable.frame.axes
    elif cameras is None:
        cameras = ring_cameras()
    views = np.empty((len(cameras), look.size, look.size), np.uint8)
    for view, camera in zip(views, cameras, strict=True):
        image = light(drawable, camera, camera[2], look)[0]
        # Drawn at twice the size and averaged down, for smooth edges.
        pairs = image[::2] + image[1::2]
        view[:] = ((pairs[:, ::2] + pairs[:, 1::2]) * (255 / 4) + 0.5).clip(0, 255)
    return views


def light(
    drawable: Drawable, camera: np.ndarray, lamp: np.ndarray, look: Look
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Brightness (2S, 2S) under a lamp in the direction (3,), then what `Drawable.trace` gives."""
    from shapeseek.render.raster import shade  # Numba is slow to import

    seen, screen = drawable.trace(camera, look.distance, 2 * look.size, float(look.fill))
    image = shade(seen, drawable.normals, lamp.copy(), float(look.ambient), float(look.diffuse))
    if isinstance(drawable.shape, PointCloud):
        covered = seen >= 0
        # Half the points lie on the side that we see; blur over about the gap between them.
        gap = np.sqrt(covered.sum() / (len(drawable.vertices) / 2))
        image = _blur_within(image, covered, max(1, round(0.7 * gap)))
    return image, seen, screen


def _blur_within(image: np.ndarray, covered: np.ndarray, reach: int) -> np.ndarray:
    """Box-blur the covered pixels of an (S, S) image among themselves: the outline stays sharp."""
    sums = np.stack([image * covered, covered.astype(np.float32)])
    for _ in range(2):
        running = np.pad(sums, ((0, 0), (reach + 1, reach), (0, 0))).cumsum(1)
        sums = (running[:, 2 * reach + 1 :] - running[:, : -2 * reach - 1]).transpose(0, 2, 1)
    return np.where(covered, sums[0] / sums[1].clip(1), image)
