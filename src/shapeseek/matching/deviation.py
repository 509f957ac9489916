"""Where an aligned surface strays from another by more than their flat faces explain."""

from functools import cached_property

import numpy as np

from shapeseek.matching.hausdorff import Gaps, largest_gap
from shapeseek.matching.proximity import ClosestPoints, closest_points
from shapeseek.matching.surface import FACING, LIMIT, Pose, Surface

# Bulges are estimates, and get this much room.
_MARGIN = 3.0
_COINCIDENT = 2e-6
_PARALLEL = float(np.cos(np.radians(20)))


class Deviation:
    """One direction of a comparison: from `own`, placed by `pose`, to `other`, in its lengths."""

    def __init__(self, own: Surface, other: Surface, pose: Pose) -> None:
        self.own, self.other, self.pose = own, other, pose
        self.points = pose(own.vertices)

    @cached_property
    def _nearest(self) -> ClosestPoints:
        return closest_points(self.other.tree, self.points)

    @cached_property
    def distances(self) -> np.ndarray:
        """(N,) from each vertex."""
        distances = np.zeros(len(self.points))
        distances[self.own.corners] = self._nearest.distances[self.own.corners]
        return distances

    @cached_property
    def to_twins(self) -> np.ndarray:
        """(N, 3) from each vertex to the nearest corner of its nearest face."""
        corners = self.other.faces[self._nearest.faces]
        twins = corners[np.arange(len(corners)), self._nearest.weights.argmax(1)]
        return self.other.vertices[twins] - self.points

    def gaps(self, allowed: float, limit: float = 0) -> tuple[Gaps, np.ndarray]:
        """The gaps over whole faces, and a place on `own` that is past its allowance, if any.

        That is `allowed`, and more on curved surfaces, up to `limit`.
        """
        own, other = self.own, self.other
        own_slack, slack = np.full(len(own.visible), allowed), np.zeros(len(other.faces))
        if limit > allowed:
            own_slack += _MARGIN * self._reach
            slack += _MARGIN * other.facets.reach
        triangles = self.points[own.faces[own.visible]]
        gaps, place = largest_gap(triangles, other.tree, own_slack, slack, max(allowed, limit))
        return gaps, self.pose.inverse(place)

    @cached_property
    def at_vertices(self) -> np.ndarray:
        """(N,): how far each vertex lies off the curved surface that `other` stands for.

        Vertices are on the true surface, so only the other mesh's facets excuse a distance. A
        vertex is measured once for each of its faces, against a face that looks the same way:
        the rim of a wider bore lies on the other part's top, but off the wall of its bore.
        """
        own, other = self.own, self.other
        faces, vertices = own.visible.repeat(3), own.faces[own.visible].ravel()
        moved = (np.linalg.norm(self.to_twins, axis=1) > _COINCIDENT)[vertices]
        faces, vertices = faces[moved], vertices[moved]
        targets = self._facing(self.points[vertices], faces).faces
        faces, vertices, targets = (part[targets >= 0] for part in (faces, vertices, targets))
        normals = other.normals[targets]
        offsets = self.points[vertices] - other.vertices[other.faces[targets, 0]]
        heights = np.einsum("px,px->p", offsets, normals)
        around = other.facets.smooth_reach[targets]
        plain = self.distances - other.facets.reach[self._nearest.faces]
        past = np.minimum(np.abs(heights) - _MARGIN * around, plain[vertices])

        # The bulges of a coarse mesh are rough guesses. Those of facets about as fine as one's
        # own, or finer, are good enough to hold a vertex to its facet and to the bulging side.
        if len(own.faces) < 1.05 * len(other.faces):
            cosines = np.einsum("px,px->p", own.normals[faces] @ self.pose.turn.T, normals)
            sure = (own.widths[faces] > 0.6 * other.widths[targets]) & (np.abs(cosines) > _PARALLEL)
            towards = (other.facets.bulges[targets] * np.sign(heights)[:, None]).max(1).clip(0)
            play = around / 2 + np.abs(own.facets.bulges[faces]).max(1) / 10
            strict = (np.abs(heights) - _MARGIN * towards - play) * sure
            # A wall that has moved takes more than one corner of a face with it.
            company = np.bincount(faces, strict > _COINCIDENT)[faces] > 1
            past = np.maximum(past, strict * company)
        excess = np.zeros(len(self.points))
        np.maximum.at(excess, vertices, past)
        return excess

    @cached_property
    def at_faces(self) -> np.ndarray:
        """(F,): how far each face's middle is from a face that looks the same way, less facets.

        The wall of a small hole or of shallow lettering is near the other surface, but across
        it. A sliver can point anywhere, so one that lies on the surface counts only its width.
        """
        own, faces = self.own, self.own.visible
        found = self._partners
        past = np.where(found.faces < 0, LIMIT, found.distances - _MARGIN * self._reach)
        thin = np.flatnonzero(past > own.widths[faces])
        plain = closest_points(
            self.other.tree, self.points[own.faces[faces[thin]]].mean(1)
        ).distances
        past[thin] = np.maximum(own.widths[faces[thin]], np.minimum(past[thin], plain))
        excess = np.zeros(len(own.faces))
        excess[faces] = past.clip(0)
        return excess

    @cached_property
    def _partners(self) -> ClosestPoints:
        faces = self.own.visible
        return self._facing(self.points[self.own.faces[faces]].mean(1), faces)

    @cached_property
    def _reach(self) -> np.ndarray:
        """The bulges around each visible face and around its partner, added up."""
        partners = self._partners.faces
        theirs = np.where(partners < 0, 0, self.other.facets.reach[partners])
        return self.own.facets.reach[self.own.visible] + theirs

    def _facing(self, points: np.ndarray, faces: np.ndarray) -> ClosestPoints:
        normals = self.own.normals[faces] @ self.pose.turn.T
        return closest_points(self.other.tree, points, LIMIT, normals, FACING)
