"""Where two aligned shapes that are no copies differ, and whether they are near copies."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import ndimage

from shapeseek.geometry import Mesh
from shapeseek.matching.deviation import DEPTHS_ALLOWED, both_ways, have_same_facets
from shapeseek.matching.exact import ExactGaps
from shapeseek.matching.rounding import rounding
from shapeseek.matching.surface import LIMIT, Pose, Surface

# Shares of the diameter, as all lengths here.
_CELL = 0.025  # spots that differ and lie this near each other are one place
_SCAN_NOISE = 0.01
_SAMPLES, _DOUBT = 1000, 0.05  # so many points tell a share this well
_LITTLE = 0.1  # of a surface
NEAR_GAP = 0.1  # the most by which the bulk of a near copy's surface has moved


@dataclass(frozen=True, eq=False)
class Patches:
    """One surface, cut into P small pieces and laid in the first's frame."""

    middles: np.ndarray  # (P, 3)
    shares: np.ndarray  # (P,) of the area
    gaps: np.ndarray  # (P,) from the other surface
    differs: np.ndarray  # (P,)
    faces: np.ndarray  # (P,) that they were cut from

    def share_differing(self, chosen: np.ndarray) -> float:
        """Of the area of the pieces that (P,) `chosen` marks."""
        return float(self.shares[chosen & self.differs].sum() / (self.shares[chosen].sum() or 1))


@dataclass(frozen=True, eq=False)
class Spot:
    """A connected place that differs."""

    position: np.ndarray  # (3,) where its gap is largest
    gap: float
    share: float  # the larger of its shares of the two surfaces
    members: tuple[np.ndarray, np.ndarray]  # its pieces on each


class Differences:
    """`given` is a gap that is allowed everywhere, in place of what the files explain."""

    def __init__(self, first: Surface, second: Surface, pose: Pose, given: float | None) -> None:
        self.first, self.second, self.pose = first, second, pose
        self._both, self._given = both_ways(first, second, pose), given
        self.tolerance = given or rounding(self._both)

    @cached_property
    def deviation(self) -> float:
        """The largest distance between the surfaces, either way."""
        back, forth = (deviation.largest() for deviation in self._both)
        largest = max(back * self.pose.scale, forth)
        return max(largest, *(float(side.gaps.max()) for side in self.sides))

    @cached_property
    def sides(self) -> tuple[Patches, Patches]:
        return self._patches(0, Pose.identity()), self._patches(1, self.pose)

    @property
    def is_near(self) -> bool:
        """Little has moved far; and either little has moved much, or half has not moved at all."""
        if self.first.is_mesh != self.second.is_mesh:
            return False
        areas = self.first.areas.sum(), self.second.areas.sum() * self.pose.scale**2
        if self.first.is_mesh and max(areas) > 1.5 * min(areas):  # as with a thin shell and a solid
            return False
        if self._is_plainly_far(0) or self._is_plainly_far(1):
            return False
        far, moved = (
            max(side.shares @ (side.gaps > gap) for side in self.sides) for gap in (NEAR_GAP, LIMIT)
        )
        differing = max(side.shares @ side.differs for side in self.sides)
        return bool(far < _LITTLE and (moved < _LITTLE or differing < 0.5))

    @cached_property
    def spots(self) -> list[Spot]:
        """The largest gap first."""
        rows = [np.flatnonzero(side.differs) for side in self.sides]
        if not any(map(len, rows)):  # it was a sum that told them apart, such as the area
            largest = max(side.gaps.max() for side in self.sides)
            rows = [np.flatnonzero(side.gaps == largest)[:1] for side in self.sides]
        middles, gaps = (
            np.concatenate(
                [getattr(side, name)[own] for side, own in zip(self.sides, rows, strict=True)]
            )
            for name in ("middles", "gaps")
        )
        cells = ((middles - middles.min(0)) / _CELL).astype(int)
        grid = np.zeros(cells.max(0) + 1, bool)
        grid[tuple(cells.T)] = True
        labels = ndimage.label(grid, np.ones((3, 3, 3)))[0][tuple(cells.T)]
        spots = []
        for label in range(1, labels.max() + 1):
            inside = labels == label
            members = rows[0][inside[: len(rows[0])]], rows[1][inside[len(rows[0]) :]]
            share = max(
                side.shares[own].sum() for side, own in zip(self.sides, members, strict=True)
            )
            # The middle of the worst of it, which unlike the very worst piece is no accident.
            worst = middles[inside & (gaps >= 0.98 * gaps[inside].max())]
            position = worst[np.linalg.norm(worst - worst.mean(0), axis=1).argmin()]
            spots.append(Spot(position, float(gaps[inside].max()), float(share), members))
        return sorted(spots, key=lambda spot: (-spot.gap, -spot.share))

    @cached_property
    def _same_facets(self) -> bool:
        return have_same_facets(self.first, self.second, self.pose.scale)

    @cached_property
    def _against_cad(self) -> ExactGaps:
        return ExactGaps(self.first, self.second, self.pose, self.tolerance, is_given=False)

    def _is_plainly_far(self, side: int) -> bool:
        """From a few points, which spares most refusals the cutting into patches."""
        deviation, rng = self._both[side], np.random.default_rng(0)
        own = deviation.own
        faces = rng.choice(len(own.faces), _SAMPLES, p=own.areas / own.areas.sum())
        gaps = deviation.measured_at(own.at(faces, rng.dirichlet(np.ones(3), _SAMPLES))[0])
        gaps *= 1 if side else self.pose.scale
        moved, differing = (gaps > LIMIT).mean(), (gaps > self._allowed[side][faces]).mean()
        return bool(moved > _LITTLE + _DOUBT and differing > 0.5 + _DOUBT)

    @cached_property
    def _allowed(self) -> list[np.ndarray]:
        """(F,) for each side: the gap that is no difference."""
        return [self._allowed_on(side) for side in (0, 1)]

    def _allowed_on(self, side: int) -> np.ndarray:
        deviation, back = self._both[side], self._both[1 - side]
        own, other = deviation.own, deviation.other
        allowed = np.full(len(own.faces), self.tolerance)
        if self._given:
            return allowed
        if not (own.is_mesh and other.is_mesh):
            allowed[:] = _SCAN_NOISE
        elif own.is_exact and other.is_exact:
            allowed += max(own.errors.max(), other.errors.max())
        elif own.is_exact or other.is_exact:
            allowed = self._against_cad.allowed_on_faces(side)
        else:
            is_edited = deviation.edits(back, self.tolerance, self._same_facets)[own.visible] > 0
            allowed[own.visible] += ~is_edited * (DEPTHS_ALLOWED * deviation.depths).clip(max=LIMIT)
        return allowed

    def _patches(self, side: int, to_first: Pose) -> Patches:
        deviation = self._both[side]
        own = deviation.own
        faces, mesh, vertices = (
            own.visible,
            Mesh(own.vertices, own.faces[own.visible]),
            own.vertices,
        )
        if own.is_mesh:
            mesh, faces, vertices = own.subdivided(faces, longest=_CELL * 0.8, most_faces=50_000)
        triangles = mesh.triangles
        middles = own.lifted(triangles.mean(1), faces)
        at_vertices, at_middles = map(deviation.measured_at, (vertices, middles))
        unit = to_first.scale / deviation.pose.scale
        gaps = np.maximum(at_vertices[mesh.faces].max(1), at_middles) * unit
        differs = gaps > self._allowed[side][faces]
        # Halfway up a hole's wall is where it is farthest from the top and from the bottom.
        lengths = np.linalg.norm(triangles - np.roll(triangles, 1, 1), axis=2).max(1)
        rows = np.flatnonzero(differs & (lengths * to_first.scale > gaps / 10))
        edges = (triangles[rows] + np.roll(triangles[rows], 1, 1)).reshape(-1, 3) / 2
        at_edges = deviation.measured_at(own.lifted(edges, faces[rows].repeat(3)))
        gaps[rows] = np.maximum(gaps[rows], at_edges.reshape(-1, 3).max(1, initial=0) * unit)
        areas = mesh.face_areas if mesh.area else np.ones(len(faces))
        return Patches(to_first(middles), areas / areas.sum(), gaps, differs, faces)
