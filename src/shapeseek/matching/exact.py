"""Where a surface strays from a CAD file's true one.

That surface excuses nothing, so between two CAD files every gap is an edit. A mesh must have its
corners on it. Between them, it may cut across curves as deeply as its own bends show that it does.
"""

from functools import cached_property

import numpy as np

from shapeseek.matching.bvh import closest_points
from shapeseek.matching.facets import DEEPER, edge_shares, estimate_facets, most_among
from shapeseek.matching.hausdorff import largest_gap
from shapeseek.matching.surface import FACING, LIMIT, Pose, Surface

# Each face is measured at its corners, at the middles of its edges, and at its centre.
WEIGHTS = np.r_[np.eye(3), (np.eye(3) + np.roll(np.eye(3), 1, 1)) / 2, np.full((1, 3), 1 / 3)]
_BESIDE_EDGES = 0.75 * WEIGHTS[3:6] + 0.25 * WEIGHTS[6]
_PARALLEL = float(np.cos(np.radians(2)))
_STRAY = 6.0  # a stray facet may be so many times as deep as any other
_FEW = 4  # flats show how deep the facets of a wall are, and no more triangles are level by chance
_MOST_STRAYS = 0.1  # of the area
# Millimetres. A coarse export spans an arc this shallow with one facet, so that no bend shows it.
_SHALLOW = 0.04


class Samples:
    """S points on each face of `own`, placed by `pose`, against `other`.

    Arrays are (F, S), and lengths are those of `other` times `unit`.
    """

    def __init__(
        self, own: Surface, other: Surface, pose: Pose, unit: float, rounding: float
    ) -> None:
        self.own, self.other, self.pose, self.unit = own, other, pose, unit
        # One sample of each face at a time, to spare memory, and each vertex once.
        at_vertices = self._nearest(pose(own.vertices))
        columns = [[values[corners] for values in at_vertices] for corners in own.faces.T]
        at_centres = self._nearest(self.placed(WEIGHTS[6])[0])
        # Where a patch is all but flat, the other surface's own samples show what its edges would.
        least = rounding / 2 if own.is_exact and other.is_exact else -1
        rows = np.flatnonzero(own.sags * pose.scale * unit > least)
        for weights in WEIGHTS[3:6]:
            columns.append([values.copy() for values in at_centres])
            for values, found in zip(
                columns[-1], self._nearest(self.placed(weights, rows)[0]), strict=True
            ):
                values[rows] = found
        columns.append(at_centres)
        self.gaps, self.nearest, self.is_past_edge = (
            np.stack(row, 1) for row in zip(*columns, strict=True)
        )
        errors = np.maximum(own.errors[:, None] * pose.scale, other.errors[self.nearest])
        self.rounding = rounding + errors * unit  # what is explained without any facets

    def _nearest(self, points: np.ndarray) -> list[np.ndarray]:
        distances, faces, weights = closest_points(self.other.bvh, points)
        return [distances * self.unit, faces, weights.min(1) < 1e-9]

    def placed(
        self, weights: np.ndarray, faces: np.ndarray | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """Points and normals (P, 3) on these faces or on all, at weights (P, 3) or (3,)."""
        faces = np.arange(len(self.own.faces)) if faces is None else faces
        points, normals = self.own.at(faces, weights * np.ones((len(faces), 1)))
        return self.pose(points), normals @ self.pose.turn.T

    def facing(
        self, chosen: np.ndarray, cosine: float
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """(C,) each: the nearest face that looks the same way, the gap, and how much is height."""
        rows, columns = np.nonzero(chosen)
        points, normals = self.placed(WEIGHTS[columns], rows)
        distances, faces, weights = closest_points(self.other.bvh, points, LIMIT, normals, cosine)
        heights = np.abs(np.vecdot(points - self.other.at(faces, weights)[0], normals))
        gaps, heights = np.where(faces < 0, np.inf, [distances, heights]) * self.unit
        return faces, gaps, heights

    def is_in_plane(self, chosen: np.ndarray) -> np.ndarray:
        """(F, S): which of the chosen lie level with the nearest face parallel to theirs."""
        level = np.zeros_like(chosen)
        level[chosen] = self.facing(chosen, _PARALLEL)[2] <= self.rounding[chosen]
        return level


class ExactGaps:
    """Two aligned surfaces, of which one or both are exact. Lengths are the first's.

    `rounding` is explained everywhere. If it `is_given`, nothing else is.
    """

    def __init__(
        self, first: Surface, second: Surface, pose: Pose, rounding: float, is_given: bool
    ) -> None:
        self.sides = (
            Samples(first, second, pose.inverse, pose.scale, rounding),
            Samples(second, first, pose, 1.0, rounding),
        )
        self.allowed = [side.rounding for side in self.sides]  # (F, S) each
        if is_given:
            self.allowed = [np.full_like(side.gaps, rounding) for side in self.sides]
        elif not (first.is_exact and second.is_exact):
            mesh, cad = int(first.is_exact), int(second.is_exact)
            export = _Export(self.sides[mesh])
            self.allowed[mesh], self.allowed[cad] = export.of_mesh(), export.of_cad(self.sides[cad])

    def unexplained(self) -> tuple[int, np.ndarray] | None:
        """The side and the (3,) place on it of the worst gap that nothing explains, if any."""
        worst = [excess.max() for excess in self._excess]
        if max(worst) > 0:
            side = int(np.argmax(worst))
            last_first = self._excess[side][:, ::-1]  # a centre may stand in for its edges
            face, sample = np.unravel_index(last_first.argmax(), last_first.shape)
            return side, self.sides[side].own.at(np.array([face]), WEIGHTS[[-1 - sample]])[0][0]
        # Whatever a solid lacks has faces of its own. A hole in a sheet may lie between samples.
        for side, samples in enumerate(self.sides):
            own, other, pose = samples.own, samples.other, samples.pose
            if other.outward is None:
                own_slack = self.allowed[side].max(1) / samples.unit + own.sags * pose.scale
                triangles, slack = pose(own.vertices)[own.faces[own.visible]], other.sags
                gaps, place = largest_gap(
                    triangles, other.bvh, own_slack[own.visible], slack, least=np.inf
                )
                if gaps.excess > 0:
                    return side, pose.inverse(place)
        return None

    def largest(self) -> tuple[float, float]:
        """The largest gap, and what is allowed there."""
        found = []
        for side, allowed in zip(self.sides, self.allowed, strict=True):
            gaps = side.gaps[side.own.visible]
            found.append((float(gaps.max()), float(allowed[side.own.visible].flat[gaps.argmax()])))
        return max(found)

    def allowed_on_faces(self, side: int) -> np.ndarray:
        """(F,). Facets explain nothing on a face that is part of an edit, or across from one."""
        samples, (own, other) = self.sides[side], self._excess[:: 1 - 2 * side]
        is_edited = (own > 0).any(1) | (other[:, :3].min(1) > 0)[samples.nearest[:, -1]]
        return np.where(is_edited, samples.rounding.max(1), self.allowed[side].max(1))

    @cached_property
    def _excess(self) -> list[np.ndarray]:
        """(F, S) each, and 0 on faces that nobody can see."""
        excess = [np.zeros_like(side.gaps) for side in self.sides]
        for side, allowed, past in zip(self.sides, self.allowed, excess, strict=True):
            past[side.own.visible] = (side.gaps - allowed)[side.own.visible]
        return excess


class _Export:
    """A mesh, taken for an export of the CAD file. It says what its facets explain."""

    def __init__(self, samples: Samples) -> None:
        self._samples, self._mesh, cad = samples, samples.own, samples.other
        true_normals = [
            cad.at(*closest_points(cad.bvh, points, LIMIT, normals, FACING)[1:])[1]
            for points, normals in map(samples.placed, _BESIDE_EDGES)
        ]
        self._facets = estimate_facets(self._mesh.bvh, np.stack(true_normals, 1))
        bulges = np.abs(self._facets.bulges @ edge_shares(WEIGHTS).T)
        self._expected = bulges * samples.pose.scale * samples.unit
        # A depth counts if the bends around a facet call for it, and the true surface bears it out.
        self._shown = np.minimum(self._expected, samples.gaps).max(1)
        walls, flats = self._facets.walls, self._facets.flats
        self._in_plane = np.bincount(flats)[flats]  # (F,) triangles
        self._facets_in_wall = np.bincount(walls, 1 / self._in_plane)[walls].round()
        self._measure_moved_walls()

    def of_mesh(self) -> np.ndarray:
        """(F, S): what is allowed at the mesh's own samples."""
        samples, depths = self._samples, self._depths
        # A flat end reaches over the edge of a bore, as far as the bore's facets do.
        reaches = samples.is_in_plane(samples.gaps > samples.rounding + depths)
        allowed = self._allowed(samples, np.where(reaches, self._around[:, None], depths))
        is_corner = self._mesh.is_corner[self._mesh.faces]
        # Some exporters put the odd vertex on a chord. An edit takes whole faces off the surface.
        is_in_place = self._share_off(samples.gaps) <= _MOST_STRAYS
        at_corners = samples.rounding[:, :3] + self._shown.max() * is_in_place[:, None]
        allowed[:, :3][is_corner] = at_corners[is_corner]
        return allowed

    def _measure_moved_walls(self) -> None:
        """The rim of a wider bore lies on the true end face, so measure it from the true bore."""
        samples = self._samples
        gaps, chosen = samples.gaps.copy(), np.zeros_like(samples.gaps, bool)
        chosen[self._facets_in_wall >= _FEW, :3] = True
        facing = samples.facing(chosen, FACING)[1]
        gaps[chosen] = np.where(np.isfinite(facing), facing, gaps[chosen])
        # By number too, since the odd facet can point anywhere.
        is_off, walls = (gaps > samples.rounding)[:, :3].all(1), self._facets.walls
        has_moved = (self._share_off(gaps) > 0.5) & (np.bincount(walls, is_off)[walls] > _FEW)
        samples.gaps[has_moved] = gaps[has_moved]

    def _share_off(self, gaps: np.ndarray) -> np.ndarray:
        """(F,): how much of each face's wall has all three corners off, by (F, S) gaps."""
        is_off = (gaps > self._samples.rounding)[:, :3].all(1)
        walls, areas = self._facets.walls, self._mesh.areas
        return (np.bincount(walls, areas * is_off) / np.bincount(walls, areas).clip(1e-30))[walls]

    def of_cad(self, cad: Samples) -> np.ndarray:
        """(F, S): what is allowed at the CAD file's samples."""
        own = self._depths.max(1)
        # Under a curve that bends both ways, the nearest face need not be the one that spans it.
        is_shared = cad.is_past_edge | (cad.own.curved_ways == 2)[:, None] & (
            self._shown[cad.nearest] > cad.rounding / 10
        )
        allowed = self._allowed(
            cad, np.where(is_shared, self._around[cad.nearest], own[cad.nearest])
        )
        # The nearest face may be across an edge, or another body's.
        chosen = cad.gaps > allowed
        faces, gaps, _ = cad.facing(chosen, FACING)
        theirs = cad.rounding[chosen] + own[faces]
        allowed[chosen] = np.where(gaps <= theirs, theirs, allowed[chosen])
        # Facets may cut the rim of a plane, but the rest of it must be there.
        chosen = (cad.gaps > cad.rounding) & (cad.own.curved_ways == 0)[:, None]
        chosen &= (cad.own.widths * cad.pose.scale * cad.unit)[:, None] > 2 * cad.rounding
        return np.where(chosen & ~cad.is_in_plane(chosen), cad.rounding, allowed)

    def _allowed(self, samples: Samples, depths: np.ndarray) -> np.ndarray:
        cad = self._samples.other
        shallow = min(_STRAY * self._shown.max(), _SHALLOW / cad.to_file.scale * self._samples.unit)
        return np.maximum(samples.rounding + depths, shallow).clip(max=LIMIT)

    @cached_property
    def _depths(self) -> np.ndarray:
        """(F, S): how far the mesh's facets may be from the true surface."""
        samples, facets = self._samples, self._facets
        deepest = most_among(self._shown, facets.walls[:, None])[:, None]
        # A few triangles may be level by chance. More are a plane of the design, or a cut facet.
        in_plane = self._in_plane
        is_facet = in_plane <= _FEW
        # A wall of a few facets may span an arc without showing it, if others are as deep.
        is_small = is_facet & (self._facets_in_wall < _FEW)
        deepest[is_small] = deepest[is_small].clip(self._shown.max() / DEEPER)
        # On a cylinder or a cone the facets come out even, so one that is much wider is a flat.
        # Elsewhere they vary, but hardly along a line that is straight at both ends.
        is_uneven = (samples.other.curved_ways[samples.nearest] == 2) & is_facet[:, None]
        more = deepest / 2 + np.minimum(_STRAY * self._expected, 2 * deepest)
        depths = DEEPER * deepest + is_uneven * more
        # A tessellator leaves the odd triangle that is too large. Between its samples a smooth gap
        # rises little, so a dimple under it still shows.
        is_stray = (in_plane == 1) & (samples.gaps > samples.rounding + depths).any(1)
        if self._mesh.areas @ is_stray < _MOST_STRAYS * self._mesh.areas.sum():
            strays = np.minimum(_STRAY * self._shown.max(), 1.5 * samples.gaps.max(1))
            depths = np.maximum(depths, (strays * (in_plane == 1))[:, None])
        return depths

    @cached_property
    def _around(self) -> np.ndarray:
        """(F,): the most among the faces that touch each."""
        return most_among(self._depths.max(1), self._mesh.faces)
