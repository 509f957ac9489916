"""Turn a round part about its axis until a slight feature meets its twin.

A shallow flat on a shaft is too slight for a few probes and for ICP, and has no vertex of its own.
"""

import numpy as np
from scipy.spatial.transform import Rotation

from shapeseek.matching.bvh import closest_points
from shapeseek.matching.exact import WEIGHTS
from shapeseek.matching.surface import Pose, Surface

_ANGLES = np.arange(720) * (np.pi / 360)
_NUDGES = np.array([0, *np.outer(range(1, 9), (1, -1)).ravel()]) / 8  # the least first
_WORST, _MOST_POINTS = 3, 48


def respun(
    fixed: Surface, moving: Surface, pose: Pose, axis: np.ndarray, place: np.ndarray
) -> Pose | None:
    """The pose, turned about an axis so that its gap near a place all but goes, if it does.

    Both of those (3,) are in the frame of `fixed`.
    """
    if fixed.detail < moving.detail:
        back = respun(moving, fixed, pose.inverse, axis @ pose.turn, pose.inverse(place))
        return back and back.inverse

    def errors(angles: np.ndarray, on_fixed: np.ndarray, on_moving: np.ndarray) -> np.ndarray:
        """(A, P) squared gaps."""
        turns = Rotation.from_rotvec(np.outer(angles, axis)).as_matrix()
        back = closest_points(moving.bvh, pose.inverse((on_fixed @ turns).reshape(-1, 3)))
        forth = closest_points(fixed.bvh, (pose(on_moving) @ turns.mT).reshape(-1, 3))
        return np.hstack([one.distances.reshape(len(angles), -1) for one in (back, forth)]) ** 2

    # A place on a rim lies on the end at any angle, so go by the middles of the faces around it.
    own, other = _middles_around(fixed, place), _middles_around(moving, pose.inverse(place))
    (now,) = errors(_ANGLES[:1], own, other)
    own, other = (
        points[np.argsort(-gaps)[:_WORST]]
        for points, gaps in zip((own, other), np.split(now, [len(own)]), strict=True)
    )
    found = errors(_ANGLES, own, other).sum(1)
    if found.min() > found[0] / 2:
        return None

    def turned(angle: float) -> Pose:
        return pose.then(Pose(Rotation.from_rotvec(angle * axis).as_matrix(), 1.0, np.zeros(3)))

    # The coarser surface's corners around there lie on the other at just one angle.
    angle = _ANGLES[found.argmin()]
    near = np.r_[other, turned(angle).inverse(own)]
    chosen = np.zeros(len(moving.faces), bool)
    chosen[closest_points(moving.bvh, near).faces] = True
    is_wall = np.isin(moving.facets.walls, moving.facets.walls[chosen])
    for _ in range(2):
        chosen = np.isin(moving.faces, moving.faces[chosen]).any(1) & is_wall
    corners = _some(moving.vertices[np.unique(moving.faces[chosen])])
    for reach in 8 * _ANGLES[1] / np.array([1, 8, 64]):
        around = angle + reach * _NUDGES
        angle = around[errors(around, own[:0], corners).sum(1).argmin()]
    return turned(angle)


def _middles_around(surface: Surface, place: np.ndarray) -> np.ndarray:
    """(P, 3): of the faces that touch the one nearest to a place, and of their edges."""
    nearest = surface.faces[closest_points(surface.bvh, place[None]).faces]
    faces = _some(np.flatnonzero(np.isin(surface.faces, nearest).any(1)))
    return np.unique(
        surface.at(faces.repeat(4), np.tile(WEIGHTS[3:], (len(faces), 1)))[0].round(9), axis=0
    )


def _some(rows: np.ndarray) -> np.ndarray:
    return rows[:: len(rows) // _MOST_POINTS + 1]
