"""Recognise the bores and shafts of a mesh, and their true diameters whatever their facets."""

from typing import NamedTuple

import numpy as np

from shapeseek.matching.surface import Pose, Surface

_FEWEST_FACES = 12
_MOST_WALLS = 200  # that are looked at
_OUT_OF_ROUND = 0.01
_DEEPEST_FACET = float(np.cos(np.radians(20)))


class RoundWall(NamedTuple):
    label: int  # among the surface's `facets.walls`
    centre: np.ndarray  # (3,)
    axis: np.ndarray  # (3,)
    diameter: float
    length: float
    is_bore: bool
    facet_depth: float

    def continues(self, other: "RoundWall") -> bool:
        """Is this the same wall, perhaps at another diameter?"""
        offset = other.centre - self.centre
        return bool(
            self.is_bore == other.is_bore
            and abs(self.axis @ other.axis) > 0.999
            and np.linalg.norm(np.cross(offset, self.axis)) < 0.05 * self.diameter
            and abs(offset @ self.axis) < max(self.length, other.length) / 2
            and 0.5 < self.diameter / other.diameter < 2
        )


def round_walls(surface: Surface, pose: Pose, faces: np.ndarray) -> list[RoundWall]:
    """The cylinders that any of these faces belong to, placed by `pose`."""
    labels = surface.facets.walls
    asked = np.unique(labels[faces])
    asked = asked[np.bincount(labels)[asked] >= _FEWEST_FACES][:_MOST_WALLS]
    return [wall for label in asked if (wall := _fit_cylinder(surface, pose, int(label)))]


def _fit_cylinder(surface: Surface, pose: Pose, label: int) -> RoundWall | None:
    faces = np.flatnonzero(surface.facets.walls == label)
    normals, areas = surface.normals[faces] @ pose.turn.T, surface.areas[faces]
    shares, axes = np.linalg.eigh((normals.T * areas) @ normals / areas.sum())
    if shares[0] > 1e-4 or shares[1] < 0.3:  # its normals must go round, and only round
        return None
    corners = pose(surface.vertices[surface.faces[faces]]) @ axes  # (F, 3, 3), the axis first
    points = np.unique(corners.reshape(-1, 3), axis=0)
    flat = points[:, 1:]
    # Kåsa's fit: a circle's equation is linear in its centre.
    middle = np.linalg.lstsq(np.c_[2 * flat, np.ones(len(flat))], np.vecdot(flat, flat))[0][:2]
    radii = np.linalg.norm(flat - middle, axis=1)
    radius = float(np.quantile(radii, 0.75))  # a cut puts vertices on the facets, inside the circle
    if np.median(np.abs(radii - radius)) > _OUT_OF_ROUND * radius:
        return None
    outward = np.vecdot((normals @ axes)[:, 1:], corners.mean(1)[:, 1:] - middle)
    if np.abs(outward).min() < _DEEPEST_FACET * radius:  # as in a rectangle with round corners
        return None
    if surface.outward is not None:
        outward *= surface.outward[faces]
    low, high = points[:, 0].min(), points[:, 0].max()
    centre = axes @ np.r_[(low + high) / 2, middle]
    is_bore, depth = bool(outward @ areas < 0), surface.facets.smooth_depth[faces].max()
    return RoundWall(label, centre, axes[:, 0], 2 * radius, high - low, is_bore, depth * pose.scale)
