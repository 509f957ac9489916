"""The two kinds of shape. Coordinates are float64 and stay where the file put them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

Axis = Literal["x", "y", "z"]


def _sides(points: np.ndarray) -> np.ndarray:
    return np.array([np.ptp(column) for column in points.T])  # far quicker than along axis 0


@dataclass(frozen=True, eq=False)
class Mesh:
    """A triangle mesh. `units`, such as "mm" or "m", is None unless the file states one."""

    vertices: np.ndarray  # (N, 3) float64
    faces: np.ndarray  # (F, 3) indices into vertices
    units: str | None = None

    @property
    def triangles(self) -> np.ndarray:
        """(F, 3, 3): the corners of each face."""
        return self.vertices[self.faces]

    @cached_property
    def face_areas(self) -> np.ndarray:
        """(F,)"""
        return self._areas_and_normals[0]

    @property
    def face_normals(self) -> np.ndarray:
        """(F, 3) float32: of unit length, or zero for a face with no area."""
        return self._areas_and_normals[1]

    @cached_property
    def _areas_and_normals(self) -> tuple[np.ndarray, np.ndarray]:
        from shapeseek.geometry import integrals  # Numba is slow to import

        return integrals.areas_and_normals(*integrals.arrays(self.vertices, self.faces))

    @property
    def area(self) -> float:
        return float(self.face_areas.sum())

    @cached_property
    def used_vertices(self) -> np.ndarray:
        """(U, 3): the vertices that some face uses."""
        used = np.zeros(len(self.vertices), bool)
        used[self.faces] = True
        return self.vertices if used.all() else self.vertices[used]

    @cached_property
    def extents(self) -> np.ndarray:
        """(3,): the sides of the bounding box along the file's own axes."""
        return _sides(self.used_vertices)


@dataclass(frozen=True, eq=False)
class PointCloud:
    """Points on a surface, as from a scanner."""

    points: np.ndarray  # (N, 3) float64
    units: str | None = None

    @cached_property
    def extents(self) -> np.ndarray:
        """(3,): the sides of the bounding box along the file's own axes."""
        return _sides(self.points)


Shape = Mesh | PointCloud
