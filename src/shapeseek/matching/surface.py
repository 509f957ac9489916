"""A shape made ready for alignment and measuring, and the poses that lay one on another."""

import copy
from functools import cached_property
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np

from shapeseek.geometry.hashing import distinct_faces
from shapeseek.geometry.pose import principal_frame
from shapeseek.geometry.shapes import CadMesh, Mesh, Shape
from shapeseek.geometry.subdivision import with_short_edges
from shapeseek.geometry.topology import outward_signs, weld
from shapeseek.matching.bvh import build_bvh, point_bvh
from shapeseek.matching.facets import Facets, estimate_facets, face_widths, flat_centres
from shapeseek.matching.triangles import points_on_patches

# No gap above this share of the diameter is put down to meshing. A circle of 12 sides has 1.7%.
LIMIT = 0.02
# Faces whose normals meet with at least this cosine can be the same piece of surface.
FACING = float(np.cos(np.radians(50)))
# A face narrower than this is a line. Converters drop such faces, and nobody can see them.
_HAIRLINE = 2e-6
_LATTICE = np.array([(u, v, 16 - u - v) for u in range(17) for v in range(17 - u)]) / 16


class Pose(NamedTuple):
    """Turn (and perhaps mirror), scale, then shift."""

    turn: np.ndarray  # (3, 3) orthogonal
    scale: float
    shift: np.ndarray  # (3,)

    @classmethod
    def identity(cls) -> "Pose":
        return cls(np.eye(3), 1.0, np.zeros(3))

    @classmethod
    def of(cls, matrix: np.ndarray) -> "Pose":
        """From a (4, 4) matrix that neither shears nor stretches."""
        scale = float(np.linalg.norm(matrix[:3, 0]))
        return cls(matrix[:3, :3] / scale, scale, matrix[:3, 3])

    @property
    def matrix(self) -> np.ndarray:
        """(4, 4)"""
        return np.r_[np.c_[self.scale * self.turn, self.shift], [[0, 0, 0, 1]]]

    def __call__(self, points: np.ndarray) -> np.ndarray:
        return points @ (self.scale * self.turn.T) + self.shift

    def then(self, later: "Pose") -> "Pose":
        return Pose(later.turn @ self.turn, later.scale * self.scale, later(self.shift))

    @property
    def inverse(self) -> "Pose":
        return Pose(self.turn.T, 1 / self.scale, -self.turn.T @ self.shift / self.scale)

    @property
    def mirrored(self) -> bool:
        return bool(np.linalg.det(self.turn) < 0)


class Surface:
    """A shape centred on its principal axes and scaled to a diameter of 1.

    Every length here is a share of `size`, the diameter in the file's own units. A CAD file's
    surface `is_exact`: distances to it, and the points on it, are those of its patches.
    """

    def __init__(self, shape: Shape) -> None:
        shape = distinct_faces(shape)
        self.is_mesh, self.is_exact = isinstance(shape, Mesh), isinstance(shape, CadMesh)
        frame = principal_frame(shape)
        self.size = 2 * frame.radius
        self.spread = frame.spread / self.size
        self.to_file = Pose(frame.axes.T, self.size, frame.centre)
        if isinstance(shape, Mesh):
            vertices, faces = weld(shape.vertices, shape.faces)
            bulges = None
            if isinstance(shape, CadMesh):
                bulges = shape.patches["bulges"] @ frame.axes.T / self.size
            self.bvh = build_bvh(frame.local(vertices) / 2, faces, bulges)
        else:
            vertices = shape.points
            self.bvh = point_bvh(frame.local(vertices) / 2)
        self.vertices, self.faces, self.normals = self.bvh[:3]
        # Most formats hold float32, whose steps grow with the distance from the origin.
        single = not self.is_exact and np.array_equal(vertices, vertices.astype(np.float32))
        self.rounding = single * float(np.abs(vertices).max()) * 2.0**-23 / self.size
        self.errors, self.curved_ways = np.zeros((2, len(self.faces)))
        if isinstance(shape, CadMesh):
            self.errors += shape.patches["error"][self.bvh.numbers] / self.size
            self.curved_ways += shape.patches["curved_ways"][self.bvh.numbers]

    def at(self, faces: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Points (P, 3) and normals (P, 3), from faces (P,) and weights (P, 3) on their corners."""
        if self.is_exact:
            return points_on_patches(self.vertices, self.faces, self.bvh.bulges, faces, weights)
        points = np.einsum("pc,pcx->px", weights, self.vertices[self.faces[faces]])
        return points, self.normals[faces]

    def lifted(self, points: np.ndarray, faces: np.ndarray) -> np.ndarray:
        """(P, 3) points of the flat faces (P,), moved onto the true surface if that is known."""
        if not self.is_exact:
            return points
        rays = self.vertices[self.faces[faces]] - points[:, None]
        areas = (
            np.linalg.norm(np.cross(np.roll(rays, -1, 1), np.roll(rays, -2, 1)), axis=2) + 1e-300
        )
        return self.at(faces, areas / areas.sum(1, keepdims=True))[0]

    def subdivided(self, faces: np.ndarray, **limits: Any) -> tuple[Mesh, np.ndarray, np.ndarray]:
        """`with_short_edges` for some faces, with the vertices (V, 3) on the true surface too."""
        mesh, parents = with_short_edges(Mesh(self.vertices, self.faces[faces]), **limits)
        owners, count = np.zeros(len(mesh.vertices), np.int64), len(self.vertices)
        owners[mesh.faces] = faces[parents, None]
        new = self.lifted(mesh.vertices[count:], owners[count:])
        return mesh, faces[parents], np.r_[self.vertices, new]

    @property
    def detail(self) -> tuple[bool, bool, int, float]:
        """The truer of two surfaces has more. It orders any two, however they lie."""
        return self.is_exact, self.is_mesh, len(self.faces), self.areas.sum()

    @property
    def sags(self) -> np.ndarray:
        """(F,): how far each patch is from its flat face at most."""
        return self.bvh.sags if self.is_exact else np.zeros(len(self.faces))

    @property
    def deepest_facet(self) -> float:
        return float((self.sags if self.is_exact else self.facets.depth).max())

    @cached_property
    def widths(self) -> np.ndarray:
        """(F,)"""
        return face_widths(self.bvh)

    @cached_property
    def areas(self) -> np.ndarray:
        """(F,). The points of a cloud count alike."""
        areas = Mesh(self.vertices, self.faces).face_areas
        return areas if areas.any() else np.ones(len(areas))

    @cached_property
    def visible(self) -> np.ndarray:
        """The numbers of the faces that a copy must have too."""
        wide = np.flatnonzero(self.widths > _HAIRLINE)
        return wide if len(wide) else np.arange(len(self.faces))

    @cached_property
    def corners(self) -> np.ndarray:
        """The numbers of those faces' vertices."""
        return np.flatnonzero(np.bincount(self.faces[self.visible].ravel()))

    @cached_property
    def facets(self) -> Facets:
        return estimate_facets(self.bvh) if self.is_mesh else Facets.none(len(self.faces))

    @cached_property
    def flats(self) -> tuple[np.ndarray, np.ndarray]:
        """The area (F,) and the centre (F, 3) of the flat that each face is a part of."""
        areas, centres = flat_centres(self.bvh, labels := self.facets.flats)
        return areas[labels], centres[labels]

    @cached_property
    def is_corner(self) -> np.ndarray:
        """(N,). Where fewer than three planes meet, a mesh's vertex only subdivides a facet."""
        if self.is_exact:
            return np.ones(len(self.vertices), bool)
        meetings = np.unique(self.faces.astype(np.int64) << 32 | self.facets.flats[:, None])
        return np.bincount(meetings >> 32) >= 3

    @cached_property
    def outward(self) -> np.ndarray | None:
        """(F,): the signs that turn the normals out of the solid. None unless it is closed."""
        return outward_signs(Mesh(self.vertices, self.faces)) if self.is_mesh else None

    @cached_property
    def volume(self) -> float | None:
        if self.outward is None:
            return None
        return float(self.outward @ np.linalg.det(self.vertices[self.faces])) / 6 or None

    def box_axes(self, *others: np.ndarray) -> np.ndarray:
        """(3, 3): the file's axes, unless any others or our own give a clearly smaller box."""
        frames = [self.to_file.turn, *others, np.eye(3)]
        volumes = np.array([np.prod(np.ptp(self.vertices @ f.T, axis=0) + 1e-4) for f in frames])
        return frames[0 if volumes[0] < 1.02 * volumes.min() else volumes.argmin()]

    def dimensions(self, axes: np.ndarray) -> np.ndarray:
        """(3,): the sides of its own snug box, each in the place of the nearest of (3, 3) axes."""
        snug = self.box_axes(axes)
        order = max(permutations(range(3)), key=lambda rows: np.abs(snug[[*rows]] @ axes.T).trace())
        return np.array([self._reach(axis) + self._reach(-axis) for axis in snug[[*order]]])

    def _reach(self, direction: np.ndarray) -> float:
        """How far the surface goes along (3,). A circle's outermost point need not be a vertex."""
        heights = self.vertices @ direction
        rises = (self.bvh.bulges @ direction).max(1) * (4 / 3)
        rows = np.flatnonzero(
            heights[self.faces[: len(rises)]].max(1) + rises > heights.max() + _HAIRLINE
        )
        points = self.at(rows.repeat(len(_LATTICE)), np.tile(_LATTICE, (len(rows), 1)))[0]
        return float((points @ direction).max(initial=heights.max()))

    def converted_for(self, other: "Surface", factors: tuple[float, ...]) -> "Surface":
        """With its size multiplied by the factor that brings it nearest to the other's."""
        factor = min(factors, key=lambda factor: abs(np.log(factor * self.size / other.size)))
        converted = copy.copy(self) if factor != 1 else self
        converted.size = factor * self.size
        return converted

    def pick_faces(self, count: int) -> np.ndarray:
        """(count,) seeded face numbers: by area and by number in turn, to reach small features."""
        rng = np.random.default_rng(0)
        cumulative = np.cumsum(self.areas)
        faces = np.searchsorted(cumulative, rng.random(count) * cumulative[-1])
        faces[1::2] = rng.choice(self.visible, count // 2)
        return faces

    @cached_property
    def probes(self) -> np.ndarray:
        """(400, 3) seeded points on the surface."""
        weights = np.random.default_rng(0).dirichlet(np.ones(3), 400)
        return self.at(self.pick_faces(400), weights)[0]
