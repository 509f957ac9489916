"""Three ways in which a patch can stray from the face that it stands for."""

import numpy as np

from shapeseek.compiled import kernel
from shapeseek.matching.triangles import STEPS, cross, dot, minus, mix, on_patch, row, to_patch


@kernel()
def heights_over_patches(
    vertices: np.ndarray,
    faces: np.ndarray,
    bulges: np.ndarray,
    owners: np.ndarray,
    points: np.ndarray,
    guesses: np.ndarray,
) -> np.ndarray:
    """(P,): how far (P, 3) points lie off the (P,) patches, each taken to go on past its edges.

    `guesses` (P, 3) are rough weights on the corners.
    """
    heights = np.empty(len(points))
    for n, face in enumerate(owners):
        p = row(points, n)
        square, u, v = to_patch(vertices, faces, bulges, face, p, guesses[n, 1], guesses[n, 2])
        foot, along_u, along_v = on_patch(vertices, faces, bulges, face, u, v)
        normal = cross(along_u, along_v)
        height = dot(minus(p, foot), normal) ** 2 / (dot(normal, normal) + 1e-300)
        heights[n] = np.sqrt(min(square, height))
    return heights


@kernel()
def off_parabolas(
    vertices: np.ndarray, ends: np.ndarray, bulges: np.ndarray, points: np.ndarray
) -> np.ndarray:
    """(P,): how far (P, 3) points lie off the sides between (P, 2) vertices, with (P, 3) bulges."""
    gaps = np.empty(len(points))
    for n in range(len(points)):
        a, b, bulge, t = row(vertices, ends[n, 0]), row(vertices, ends[n, 1]), row(bulges, n), 0.5
        for _ in range(STEPS):
            offset = minus(row(points, n), mix(a, 1 - t, b, t, bulge, 4 * t * (1 - t)))
            along = mix(a, -1.0, b, 1.0, bulge, 4 - 8 * t)
            gaps[n] = np.sqrt(dot(offset, offset))
            t = min(max(t + dot(offset, along) / (dot(along, along) + 1e-300), 0.0), 1.0)
    return gaps


@kernel()
def spills(vertices: np.ndarray, faces: np.ndarray, bulges: np.ndarray) -> np.ndarray:
    """(F, 3): by about how much each side of a folded patch crosses the next."""
    spilt = np.zeros((len(faces), 3))
    for face in range(len(faces)):
        _, along_u, along_v = on_patch(vertices, faces, bulges, face, 1 / 3, 1 / 3)
        middle = cross(along_u, along_v)
        for corner in range(3):
            _, along_u, along_v = on_patch(
                vertices, faces, bulges, face, 1.0 * (corner == 1), 1.0 * (corner == 2)
            )
            turn = dot(cross(along_u, along_v), middle) / np.sqrt(dot(middle, middle) + 1e-300)
            if turn < 0:
                here = row(vertices, faces[face, corner])
                ahead = minus(row(vertices, faces[face, (corner + 1) % 3]), here)
                behind = minus(row(vertices, faces[face, (corner + 2) % 3]), here)
                depth = -turn / np.sqrt(max(dot(ahead, ahead), dot(behind, behind))) / 4
                before = (corner + 2) % 3
                is_ahead = np.abs(bulges[face, corner]).sum() > np.abs(bulges[face, before]).sum()
                side = corner if is_ahead else before
                spilt[face, side] = max(spilt[face, side], depth)
    return spilt
