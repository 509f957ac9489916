"""Where two aligned surfaces stray from each other in a way that flat facets do not explain.

Facets explain a gap inside a facet, on the hollow side of the curve. They cannot move a vertex off
the curve, and where both meshes have the same facets they explain nothing.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from shapeseek.geometry.topology import patches
from shapeseek.matching.bvh import ClosestPoints, closest_points
from shapeseek.matching.facets import edge_shares
from shapeseek.matching.hausdorff import Gaps, largest_gap
from shapeseek.matching.surface import FACING, LIMIT, Pose, Surface

DEPTHS_ALLOWED = 3.0  # depths are estimates, and get this much room
# Tessellators leave the odd stray facet on a curved surface. This many side by side are an edit.
_FEATURE_FACES = 8
_SHARED = 0.6  # of the curved facets. Two tessellators agree on fewer
_CONGRUENT = 1e-3  # as a share of each edge
_FLAT = 2e-5
_POSE_ERROR = 0.1  # of the facets' depth
_PARALLEL = float(np.cos(np.radians(0.5)))
_LARGE_FLAT = 0.02  # of the area. Small facets are alike by chance
_REGULAR = 0.1  # the doubt about a row of equal facets is a smaller share of their depth


class _Corners(NamedTuple):
    """(V, 3) each: the corners of the visible faces, against the other mesh."""

    heights: np.ndarray  # over its facets, unsigned
    off_curve: np.ndarray  # beyond the doubt about its curve, signed along the face's own normal
    depths: np.ndarray  # of the smooth facets around there
    doubts: np.ndarray  # about those


class Deviation:
    """One direction of a comparison: from `own`, placed by `pose`, to `other`, in its lengths."""

    def __init__(self, own: Surface, other: Surface, pose: Pose) -> None:
        self.own, self.other, self.pose = own, other, pose
        self.points = pose(own.vertices)

    @cached_property
    def _nearest(self) -> ClosestPoints:
        return closest_points(self.other.bvh, self.points)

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

    @cached_property
    def depths(self) -> np.ndarray:
        """(V,): the depths around each visible face and around its partner, added up."""
        partners = self._partners.faces
        theirs = np.where(partners < 0, 0, self.other.facets.depth[partners])
        return self.own.facets.depth[self.own.visible] + theirs

    def gaps(self, allowed: float, limit: float = 0) -> tuple[Gaps, np.ndarray]:
        """The gaps over whole faces, and a place on `own` that is past its allowance, if any.

        That is `allowed`, and more on curved surfaces, up to `limit`.
        """
        own, other = self.own, self.other
        own_slack, slack = np.full(len(own.visible), allowed), np.zeros(len(other.faces))
        if limit > allowed:
            own_slack += DEPTHS_ALLOWED * self.depths
            slack += DEPTHS_ALLOWED * other.facets.depth
        triangles = self.points[own.faces[own.visible]]
        gaps, place = largest_gap(triangles, other.bvh, own_slack, slack, max(allowed, limit))
        return gaps, self.pose.inverse(place)

    def measured_at(self, points: np.ndarray) -> np.ndarray:
        """(P,) from (P, 3) points in the frame of `own`."""
        return closest_points(self.other.bvh, self.pose(points)).distances

    def largest(self) -> float:
        """The true gap at the place where the flat faces lie farthest apart."""
        place = self.gaps(np.inf)[1][None]
        place = self.own.lifted(place, closest_points(self.own.bvh.flat(), place).faces)
        return float(self.measured_at(place)[0])

    def typical_depth(self) -> float:
        """That of the facets where the gap is about its largest."""
        gaps = np.where(self._partners.faces < 0, 0, self._partners.distances)
        return float(np.average(self.depths, weights=gaps**4 + 1e-60))

    def edits(self, back: "Deviation", rounding: float, same_facets: bool) -> np.ndarray:
        """(F,): how far each face is from where it should be, if it is part of an edit; else 0.

        `back` is the other direction.
        """
        own, faces, corners = self.own, self.own.visible, self._corners
        plain = self.distances[own.faces[faces]]
        if same_facets:
            # One was made from the other. So each vertex must lie on the other's very facets, or
            # on the arc that they leave no doubt about.
            is_arc = corners.doubts < _REGULAR * corners.depths + rounding
            off_arc = np.minimum(np.abs(corners.off_curve), corners.heights)
            strays = np.maximum(np.where(is_arc, off_arc, plain).max(1), self._unpartnered)
            is_sure = own.widths[faces] > rounding
        else:
            # A wall that has moved shows from both sides. A poor guess at a curve shows from one.
            theirs = np.zeros(len(self.other.faces) + 1)  # the last is for no partner
            theirs[self.other.visible] = back._moved * self.pose.scale
            moved = np.minimum(self._moved, theirs[self._partners.faces])
            moved = np.maximum.reduce([moved, self._shifted, self._lost_flats])
            own_depths = own.facets.smooth_depth[faces]
            far = corners.heights - DEPTHS_ALLOWED * corners.depths - own_depths[:, None]
            touching = self.other.facets.depth[self._nearest.faces][own.faces[faces]]
            far = np.minimum(far, plain - touching).max(1)
            strays = np.maximum.reduce([moved, far, self._unpartnered])
            # A face narrower than the play around it could point anywhere.
            is_sure = own.widths[faces] > DEPTHS_ALLOWED * self.depths + rounding
            is_sure &= (own_depths < rounding) | (moved > rounding)
        chosen = strays > rounding
        labels = patches(own.faces[faces[chosen]])
        is_edit = (np.bincount(labels) >= _FEATURE_FACES) | (
            np.bincount(labels, is_sure[chosen]) > 0
        )
        edits = np.zeros(len(own.faces))
        edits[faces[chosen]] = strays[chosen] * is_edit[labels]
        return edits

    @cached_property
    def _corners(self) -> _Corners:
        """A corner is measured against a face that looks the same way as its own.

        The rim of a wider bore lies on the other part's top, but off the wall of its bore.
        """
        own, other = self.own, self.other
        faces, points = own.visible.repeat(3), self.points[own.faces[own.visible].ravel()]
        _, targets, weights = self._facing(points, faces)
        normals = other.normals[targets] * (targets >= 0)[:, None]
        heights = np.vecdot(points - other.vertices[other.faces[targets, 0]], normals)
        shares = edge_shares(weights)
        above = heights - np.vecdot(shares, other.facets.bulges[targets])
        doubts = np.maximum(other.facets.doubt[targets], own.facets.doubt[faces])
        side = np.sign(above * np.vecdot(own.normals[faces] @ self.pose.turn.T, normals))
        off_curve = side * (np.abs(above) - shares.sum(1) * doubts).clip(0)
        found = np.abs(heights), off_curve, other.facets.smooth_depth[targets], doubts
        return _Corners(*(values.reshape(-1, 3) for values in found))

    @cached_property
    def _moved(self) -> np.ndarray:
        """(V,): how far all three corners of a face are off the other's curve, to one side."""
        return np.maximum(self._corners.off_curve.min(1), -self._corners.off_curve.max(1))

    @cached_property
    def _shifted(self) -> np.ndarray:
        """(V,): how far a large flat has left a nearly parallel one of its own size.

        Equal chords of one arc lie side by side, whatever the arc. Neither lies above the other.
        """
        own, other, faces = self.own, self.other, self.own.visible
        partners = self._partners.faces
        areas, centres = (values[faces] for values in own.flats)
        their_areas, their_centres = (values[partners] for values in other.flats)
        unlike = np.abs(areas * self.pose.scale**2 / their_areas.clip(1e-30) - 1)
        normals, theirs = own.normals[faces] @ self.pose.turn.T, other.normals[partners]
        theirs *= np.sign(np.vecdot(normals, theirs))[:, None]
        apart, tilt = self.pose(centres) - their_centres, np.linalg.norm(normals - theirs, axis=1)
        is_pair = (partners >= 0) & (tilt < 0.1) & (unlike < 0.25)
        # A facet's depth goes with the square of its width. The pose is no surer than the facets
        # around, and a curve need not be an arc.
        play = 2 * unlike * DEPTHS_ALLOWED * np.abs(own.facets.bulges[faces]).max(1)
        play += _POSE_ERROR * self.depths + np.linalg.norm(apart, axis=1) * tilt / 2
        above = np.abs(np.vecdot(apart, normals + theirs)) / 2
        return (above - play) * (is_pair & (areas > _LARGE_FLAT * own.areas.sum()))

    @cached_property
    def _lost_flats(self) -> np.ndarray:
        """(V,): how far the other mesh is from a designed flat, which it must have too."""
        own, other, faces = self.own, self.other, self.own.visible
        is_design = own.facets.is_design[faces]
        if not is_design.any():
            return np.zeros(len(faces))
        distances, partners, _ = self._partners
        cosines = np.vecdot(own.normals[faces] @ self.pose.turn.T, other.normals[partners])
        # Another flat or a parallel face is this one, moved. Any other may be a facet of a curve.
        is_twin = other.facets.is_design[partners] | (np.abs(cosines) > _PARALLEL)
        usual = np.median(self.depths[self.depths > 0])  # next to a flat they are overestimated
        under_curve = np.minimum(other.facets.smooth_depth[partners], 2 * usual)
        is_twin |= own.facets.is_chord[faces]
        return (distances - np.where(is_twin, _POSE_ERROR * usual, under_curve)) * is_design

    @cached_property
    def _unpartnered(self) -> np.ndarray:
        """(V,): how far each visible face is from one that looks the same way, less facets.

        The wall of a small hole or of shallow lettering is near the other surface, but across
        it. A sliver can point anywhere, so one that lies on the surface counts only its width.
        """
        own, faces = self.own, self.own.visible
        found = self._partners
        past = np.where(found.faces < 0, LIMIT, found.distances - DEPTHS_ALLOWED * self.depths)
        thin = np.flatnonzero(past > own.widths[faces])
        middles = self.points[own.faces[faces[thin]]].mean(1)
        plain = closest_points(self.other.bvh, middles).distances
        past[thin] = np.maximum(own.widths[faces[thin]], np.minimum(past[thin], plain))
        return past

    @cached_property
    def _partners(self) -> ClosestPoints:
        faces = self.own.visible
        return self._facing(self.points[self.own.faces[faces]].mean(1), faces)

    def _facing(self, points: np.ndarray, faces: np.ndarray) -> ClosestPoints:
        normals = self.own.normals[faces] @ self.pose.turn.T
        return closest_points(self.other.bvh, points, LIMIT, normals, FACING)


def both_ways(first: Surface, second: Surface, pose: Pose) -> tuple[Deviation, Deviation]:
    """From the first and from the second, for a pose that lays the second on the first."""
    return Deviation(first, second, pose.inverse), Deviation(second, first, pose)


def have_same_facets(first: Surface, second: Surface, scale: float) -> bool:
    """Are the two of one tessellation, so that one was made from the other or alongside it?

    They are if their faces hang together alike, or if most curved facets have a congruent twin.
    No pose has a say, or a poor one could hide this, and an edit with it.
    """
    degrees = [np.sort(np.bincount(one.faces.ravel())) for one in (first, second)]
    if np.array_equal(degrees[0], degrees[1]):
        return True
    sides = []
    for surface, factor in ((first, 1), (second, scale)):
        corners = surface.vertices[surface.faces[surface.facets.smooth_depth > _FLAT]] * factor
        lengths = np.linalg.norm(corners - np.roll(corners, 1, 1), axis=2)
        sides.append(np.log(np.sort(lengths) + _FLAT))
    most = max(map(len, sides))
    for own, other in (sides, sides[::-1]):
        # A heap of equal facets would make the tree slow.
        tree = KDTree(np.unique(other.round(4), axis=0))
        twins = tree.query(own, p=np.inf, distance_upper_bound=_CONGRUENT)[0] < np.inf
        if twins.sum() <= _SHARED * most:
            return False
    return True
