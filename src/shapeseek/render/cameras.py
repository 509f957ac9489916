"""Cameras as rotations (3, 3) whose rows point right, up, and from the shape to the eye."""

import numpy as np
from numpy.typing import ArrayLike

# Half turns about each axis: all the ways in which principal axes can come out with other signs.
_HALF_TURNS = np.array([(1, 1, 1), (-1, -1, 1), (-1, 1, -1), (1, -1, -1)])


def look_from(eyes: ArrayLike, up: ArrayLike = (0, 0, 1)) -> np.ndarray:
    """(V, 3, 3) cameras that look at the origin from the (V, 3) directions."""
    back = np.array(eyes, float, ndmin=2)
    back /= np.linalg.norm(back, axis=1, keepdims=True)
    right = np.cross(np.asarray(up, float), back)
    right /= np.linalg.norm(right, axis=1, keepdims=True)
    return np.stack([right, np.cross(back, right), back], 1)


def orbit(azimuths: ArrayLike, elevations: ArrayLike) -> np.ndarray:
    """(V, 3, 3) upright cameras. Degrees: azimuth 0 is on -Y, and 90 on +X."""
    turn, rise = np.broadcast_arrays(np.radians(azimuths), np.radians(elevations))
    eyes = [np.sin(turn) * np.cos(rise), -np.cos(turn) * np.cos(rise), np.sin(rise)]
    return look_from(np.stack(eyes, -1))


def ring_cameras() -> np.ndarray:
    """(12, 3, 3): MVCNN's ring, a camera every 30 degrees, 30 degrees up, in order."""
    return orbit(np.arange(0, 360, 30), 30)


def random_cameras(count: int, rng: np.random.Generator, anywhere: bool = False) -> np.ndarray:
    """(count, 3, 3) at any azimuth on the ring or, with `anywhere`, at any place and roll."""
    if anywhere:
        return look_from(rng.normal(size=(count, 3)), rng.normal(size=(count, 3)))
    return orbit(rng.uniform(0, 360, count), 30)


def principal_cameras() -> np.ndarray:
    """(12, 3, 3) for a shape on its principal axes, X the longest and Z the shortest.

    Three cameras, each with its half turns, so the set is the same whichever way the axes point.
    """
    base = look_from(
        eyes=[(0.35, -0.85, 0.4), (0.3, 0.4, 0.85), (0.5, 0.6, 0.6)],
        up=[(0, 0, 1), (1, 0, 0), (1, -1, 0)],
    )
    return (base[:, None] * _HALF_TURNS[None, :, None, :]).reshape(-1, 3, 3)
