"""A shape made ready for the rasteriser: triangles in the unit ball, with normals."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from shapeseek.geometry import Mesh, Shape
from shapeseek.geometry.pose import Frame, corners, principal_frame


@dataclass(frozen=True, eq=False)
class Drawable:
    """Vertices lie along the file's own axes; `frame` is the shape's pose in the file."""

    shape: Shape  # a cloud has been tidied
    frame: Frame
    vertices: np.ndarray  # (N, 3) about the frame's centre
    faces: np.ndarray  # (F, 3) int32
    normals: np.ndarray  # (F, 3) float32, unit

    def trace(
        self, camera: np.ndarray, distance: float, side: int, fill: float
    ) -> tuple[np.ndarray, np.ndarray]:
        """The face seen at each pixel (side, side), and the vertices on the screen (N, 3)."""
        from shapeseek.render.raster import project, rasterise  # Numba is slow to import

        screen = project(self.vertices, np.ascontiguousarray(camera), float(distance), side, fill)
        return rasterise(screen, self.faces, side), screen


@lru_cache(maxsize=1)  # views, thumbnail and signature are made from one shape in a row
def drawable_of(shape: Shape) -> Drawable:
    """Centre and scale a shape, in float64, and give a cloud a surface."""
    if isinstance(shape, Mesh):
        frame = principal_frame(shape)
        vertices = (corners(shape) - frame.centre) / frame.radius
        faces = shape.faces
        if len(vertices) < len(shape.vertices):
            faces = np.unique(faces, return_inverse=True)[1].reshape(-1, 3)
        normals = shape.face_normals
    else:
        from shapeseek.geometry.clouds import skin, tidy

        shape = tidy(shape)
        frame = principal_frame(shape)
        vertices = (shape.points - frame.centre) / frame.radius
        faces, normals = skin(vertices)
    return Drawable(
        shape,
        frame,
        np.ascontiguousarray(vertices),
        np.ascontiguousarray(faces, np.int32),
        np.ascontiguousarray(normals, np.float32),
    )
