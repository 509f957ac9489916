"""A picture of a scan laid on a model, from their surfels alone."""

import io

import numpy as np
from PIL import ImageDraw

from shapeseek.geometry import Mesh
from shapeseek.geometry.surfels import Surfels
from shapeseek.matching.icp import transform_points
from shapeseek.render.cameras import look_from
from shapeseek.render.drawable import drawable_of
from shapeseek.render.portraits import DISTANCE, FILL, THUMBNAIL_SIZE, portrait

_ORANGE = "#e8590c"
_SIDES = 8


def overlay(scan: Surfels, model: Surfels, matrix: np.ndarray) -> bytes:
    """WebP, from the side that the scan shows. `matrix` (4, 4) is between their own coordinates."""
    discs = _discs(model)
    points = transform_points(scan.placed[:700], np.linalg.inv(model.matrix) @ matrix)
    nearest = np.linalg.norm(points[:200, None] - model.points, axis=2).argmin(1)
    eye = model.normals[nearest].mean(0) + np.array([0.12, 0.08, 0.05])
    camera = look_from(eye, up=np.cross(eye, (0.01, 0, 1)))[0]  # its length lies across
    side = 2 * THUMBNAIL_SIZE
    picture = portrait(discs, side, camera=camera)

    from shapeseek.render.raster import project  # Numba is slow to import

    drawable = drawable_of(discs)
    frame, vertices = drawable.frame, drawable.vertices
    screen = project(vertices, camera, DISTANCE, side, FILL)
    # The picture was fitted to the model alone, so the points get the same fit.
    seen = np.r_[vertices, (points - frame.centre) / frame.radius] @ camera.T
    flat = np.c_[seen[:, :2] / (DISTANCE - seen[:, 2:]), np.ones(len(seen))]
    to_screen = np.linalg.lstsq(flat[: len(vertices)], screen[:, :2])[0]
    draw = ImageDraw.Draw(picture)
    for x, y in flat[len(vertices) :] @ to_screen:
        draw.circle((x, y), 2.2, _ORANGE)
    picture.reduce(2).save(buffer := io.BytesIO(), "WEBP", quality=85)
    return buffer.getvalue()


def _discs(surfels: Surfels) -> Mesh:
    normals = surfels.normals.astype(float)
    across = np.cross(normals, np.eye(3)[np.abs(normals).argmin(1)])
    across /= np.linalg.norm(across, axis=1, keepdims=True).clip(1e-9)
    angles = np.linspace(0, 2 * np.pi, _SIDES, endpoint=False)[:, None, None]
    rims = np.cos(angles) * across + np.sin(angles) * np.cross(normals, across)
    vertices = (surfels.points + 0.85 * surfels.spacing * rims).swapaxes(0, 1).reshape(-1, 3)
    fan = np.c_[np.zeros(_SIDES - 2, int), np.arange(1, _SIDES - 1), np.arange(2, _SIDES)]
    return Mesh(vertices, (np.arange(len(normals))[:, None, None] * _SIDES + fan).reshape(-1, 3))
