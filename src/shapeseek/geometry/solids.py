"""Simple generated meshes, and ways to place them. Z is up."""

import numpy as np
from numpy.typing import ArrayLike

from shapeseek.geometry.shapes import Mesh


def _skin(rings: np.ndarray, loop: bool = False) -> Mesh:
    """Join (R, S, 3) closed rings to their successors; `loop` joins the last to the first."""
    count, sides, _ = rings.shape
    a = np.arange(count * sides).reshape(count, sides)
    b, d = np.roll(a, -1, 1), np.roll(a, -1, 0)
    c = np.roll(b, -1, 0)
    quads = np.stack([a, b, c, a, c, d], -1)[: count if loop else -1]
    mesh = Mesh(rings.reshape(-1, 3), quads.reshape(-1, 3))
    return Mesh(mesh.vertices, mesh.faces[mesh.face_areas > 0])


def circle(radius: ArrayLike, sides: int = 32) -> np.ndarray:
    """(sides, 2) points, anticlockwise. `radius` is one number, or one for each point."""
    angles = np.arange(sides) * (2 * np.pi / sides)
    return np.stack([np.cos(angles), np.sin(angles)], 1) * np.reshape(radius, (-1, 1))


def extrude(outline: ArrayLike, height: float, hole: ArrayLike | None = None) -> Mesh:
    """A prism from z = 0 up, on an anticlockwise (S, 2) outline that the origin sees all of.

    `hole` is a second (S, 2) outline, inside the first and point for point with it.
    """
    outer = np.asarray(outline, float)
    inner = np.zeros_like(outer) if hole is None else np.asarray(hole, float)
    levels = [(inner, 0), (outer, 0), (outer, height), (inner, height)]
    return _skin(np.array([np.c_[xy, np.full(len(xy), z)] for xy, z in levels]), loop=True)


def box(x: float, y: float, z: float) -> Mesh:
    """A box with these sides, centred on the origin."""
    outline = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)]) * (x / 2, y / 2)
    return moved(extrude(outline, z), (0, 0, -z / 2))


def revolve(profile: ArrayLike, sides: int = 32) -> Mesh:
    """Turn a profile of (radius, z) points about Z. Start and end at radius 0 for a solid."""
    rings = [np.c_[circle(r, sides), np.full(sides, z)] for r, z in np.asarray(profile, float)]
    return _skin(np.array(rings))


def tube(path: ArrayLike, radius: ArrayLike, sides: int = 12) -> Mesh:
    """A capped round bar along (N, 3) points. `radius` is one number, or one for each point."""
    spine = np.asarray(path, float)
    tangents = np.gradient(spine, axis=0)
    tangents /= np.linalg.norm(tangents, axis=1, keepdims=True)
    side = np.eye(3)[np.abs(tangents[0]).argmin()]
    rings = []
    for point, tangent, r in zip(spine, tangents, np.broadcast_to(radius, len(spine)), strict=True):
        side = side - tangent * (side @ tangent)  # carried along, so that the bar does not twist
        side /= np.linalg.norm(side)
        rings.append(point + circle(r, sides) @ np.stack([side, np.cross(tangent, side)]))
    return _skin(np.array([np.tile(spine[0], (sides, 1)), *rings, np.tile(spine[-1], (sides, 1))]))


def moved(
    mesh: Mesh, by: ArrayLike = (0, 0, 0), turn: ArrayLike = (0, 0, 0), scale: ArrayLike = 1
) -> Mesh:
    """Scale a mesh, turn it by degrees about X, then Y, then Z, and shift it."""
    vertices = mesh.vertices * np.asarray(scale, float)
    for (u, v), angle in zip(([1, 2], [2, 0], [0, 1]), np.radians(turn), strict=True):
        cos, sin = np.cos(angle), np.sin(angle)
        vertices[:, [u, v]] = vertices[:, [u, v]] @ np.array([[cos, sin], [-sin, cos]])
    return Mesh(vertices + np.asarray(by, float), mesh.faces, mesh.units)
