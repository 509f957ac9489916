"""Pictures of a shape for people to look at."""

import io

import numpy as np
from PIL import Image

from shapeseek.geometry import Axis, Mesh, Shape
from shapeseek.render.cameras import orbit
from shapeseek.render.drawable import Drawable, drawable_of
from shapeseek.render.look import Look
from shapeseek.render.views import light

THUMBNAIL_SIZE = 192
FILL, DISTANCE = 0.92, 6.0  # as in a Look
_STEEL = np.array([168, 190, 218], np.float32)
_TO_Z_UP = {
    "x": np.array([(0, 1, 0), (0, 0, 1), (1, 0, 0)]),
    "y": np.array([(1, 0, 0), (0, 0, -1), (0, 1, 0)]),
    "z": np.eye(3),
}
_LAMP = np.array([-0.3, 0.5, 0.81])  # above the viewer's left shoulder


def portrait(
    shape: Shape,
    size: int,
    vertex_colours: np.ndarray | None = None,
    camera: np.ndarray | None = None,
) -> Image.Image:
    """An RGBA three-quarter view on a clear ground, with Z up unless a `camera` is given.

    `vertex_colours` is (N, 3) in 0..255, a row for each vertex or point.
    """
    drawable = drawable_of(shape)
    if camera is None:
        camera = portrait_camera(shape)
    look = Look(size=size, ambient=0.32, diffuse=0.72, fill=FILL, distance=DISTANCE)
    brightness, seen, screen = light(drawable, camera, _LAMP @ camera, look)
    rows, columns = np.nonzero(seen >= 0)
    colours = _STEEL
    if vertex_colours is not None:
        corners = drawable.faces[seen[rows, columns]]
        weights = _barycentric(screen[corners, :2], np.stack([columns, rows], 1))
        by_vertex = vertex_colours[_source_rows(shape, drawable)]
        colours = np.einsum("pc,pcx->px", weights, by_vertex[corners])
    pixels = np.zeros((*seen.shape, 4), np.uint8)
    pixels[rows, columns, :3] = (colours * brightness[rows, columns, None]).clip(0, 255)
    pixels[rows, columns, 3] = 255
    return Image.fromarray(pixels).reduce(2)


def thumbnail(shape: Shape, up: Axis = "z") -> bytes:
    """A portrait as WebP, of about 2 kB."""
    buffer = io.BytesIO()
    picture = portrait(shape, THUMBNAIL_SIZE, camera=portrait_camera(shape, up))
    picture.save(buffer, "WEBP", quality=65, alpha_quality=20, method=1)
    return buffer.getvalue()


def portrait_camera(shape: Shape, up: Axis = "z") -> np.ndarray:
    """(3, 3): the usual three-quarter view, unless it would show a flat or long shape end on."""
    cameras = orbit([35, 60, -35, 35], [28, 28, 28, 55]) @ _TO_Z_UP[up]
    frame = drawable_of(shape).frame
    shadows = np.linalg.norm(cameras[:, 2] @ frame.axes.T / frame.spread.clip(1e-30), axis=1)
    return cameras[(shadows * [1.3, 1, 1, 1]).argmax()]


def _source_rows(shape: Shape, drawable: Drawable) -> np.ndarray:
    """(N,): the row of the shape that each of the drawable's vertices came from."""
    if isinstance(shape, Mesh):
        return np.unique(shape.faces)
    from scipy.spatial import KDTree

    return KDTree(shape.points).query(
        drawable.vertices * drawable.frame.radius + drawable.frame.centre
    )[1]


def _barycentric(triangles: np.ndarray, points: np.ndarray) -> np.ndarray:
    """(P, 3) corner weights of (P, 2) points that lie in the (P, 3, 2) triangles."""
    offsets = triangles - points[:, None]
    b, c = np.roll(offsets, -1, 1), np.roll(offsets, -2, 1)
    areas = np.abs(b[..., 0] * c[..., 1] - b[..., 1] * c[..., 0]) + 1e-12
    return areas / areas.sum(1, keepdims=True)
