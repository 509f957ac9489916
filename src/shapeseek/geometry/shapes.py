"""The two kinds of shape. Coordinates are float64 and stay where the file put them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np

Axis = Literal["x", "y", "z"]
PATCH = np.dtype(
    [
        ("bulges", np.float32, (3, 3)),  # from the middle of each edge to the true surface
        ("error", np.float32),  # how far it may be from that: as measured, or as the file says
        ("curved_ways", np.int8),  # 0 on a plane, 1 on a cylinder or a cone, and otherwise 2
    ]
)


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

    def plain(self) -> "Mesh":
        """Its triangles alone, as users get them."""
        return Mesh(self.vertices, self.faces, self.units)

    def with_faces(self, rows: np.ndarray) -> Self:
        """Only these faces, by number or by mask, over the same vertices."""
        return replace(self, faces=self.faces[rows])


@dataclass(frozen=True, eq=False, kw_only=True)
class CadMesh(Mesh):
    """A CAD file's true surface. Each face stands for a patch: a quadratic triangle.

    A patch passes through its face's corners, and through the true surface at the middle of each
    edge. Edge e runs from corner e to the next.
    """

    patches: np.ndarray  # (F,) of PATCH

    def with_faces(self, rows: np.ndarray) -> Self:
        return replace(self, faces=self.faces[rows], patches=self.patches[rows])

    def with_midpoints(self) -> Mesh:
        """Its faces, and those between the middles of their edges, which fix the patches."""
        corners = self.triangles
        middles = ((corners + np.roll(corners, -1, 1)) / 2 + self.patches["bulges"]).reshape(-1, 3)
        inner = len(self.vertices) + np.arange(len(middles)).reshape(-1, 3)
        return Mesh(np.r_[self.vertices, middles], np.r_[self.faces, inner])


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
