"""Sums over a mesh's faces, each in one pass and with no array of their corners.

The kernels take vertices (N, 3) float64 and faces (F, 3) int64, as `arrays` gives them.
"""

import numpy as np

from shapeseek.compiled import kernel

# A face whose squared sides sum to less counts as its centre, which errs by about 1e-5.
_TINY = 1e-3
_Point = tuple[float, float, float]


def arrays(vertices: np.ndarray, faces: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return np.ascontiguousarray(vertices, np.float64), np.ascontiguousarray(faces, np.int64)


@kernel(nogil=True, inline="always")
def _from(origin: np.ndarray, vertices: np.ndarray, n: int) -> _Point:
    return vertices[n, 0] - origin[0], vertices[n, 1] - origin[1], vertices[n, 2] - origin[2]


@kernel(nogil=True, error_model="numpy")
def areas_and_normals(vertices: np.ndarray, faces: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(F,), and (F, 3) float32 of unit length, or zero for a face with no area."""
    areas, normals = np.empty(len(faces)), np.empty((len(faces), 3), np.float32)
    for face in range(len(faces)):
        first = vertices[faces[face, 0]]
        u, v = _from(first, vertices, faces[face, 1]), _from(first, vertices, faces[face, 2])
        x, y, z = u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]
        length = np.sqrt(x * x + y * y + z * z)
        areas[face], scale = length / 2, 1 / max(length, 1e-300)
        normals[face, 0], normals[face, 1], normals[face, 2] = x * scale, y * scale, z * scale
    return areas, normals


@kernel(nogil=True)
def low_moments(
    vertices: np.ndarray,
    faces: np.ndarray,
    weights: np.ndarray,
    pieces: np.ndarray,
    origins: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Each piece's exact sums of p (B, 3) and of p pᵀ (B, 3, 3), about its row of `origins`.

    `weights` and `pieces` (F,) are those of the faces.
    """
    first, second = np.zeros((len(origins), 3)), np.zeros((len(origins), 3, 3))
    for face in range(len(faces)):
        n, weight = pieces[face], weights[face]
        origin = origins[n]
        a, b = _from(origin, vertices, faces[face, 0]), _from(origin, vertices, faces[face, 1])
        c = _from(origin, vertices, faces[face, 2])
        s = a[0] + b[0] + c[0], a[1] + b[1] + c[1], a[2] + b[2] + c[2]
        for i in range(3):
            first[n, i] += weight * s[i]
            for j in range(3):
                second[n, i, j] += weight * (a[i] * a[j] + b[i] * b[j] + c[i] * c[j] + s[i] * s[j])
    return first / 3, second / 12


@kernel(nogil=True, fastmath=True)
def high_moments(
    vertices: np.ndarray,
    faces: np.ndarray,
    weights: np.ndarray,
    rule: np.ndarray,
    stretch: np.ndarray,
) -> np.ndarray:
    """(15,) sums by a `rule` (P, 4) of barycentric nodes and their shares, for q = stretch * p.

    They are of |p|⁴, |q|⁴, |p|² p (3), and q's cubes: xxx, xxy, xxz, xyy, xyz, xzz, yyy, yyz, yzz
    and zzz. The first node must be the centre, and the shape's size about 1.
    """
    sums, zero = np.zeros(15), np.zeros(3)
    for face in range(len(faces)):
        a, b = _from(zero, vertices, faces[face, 0]), _from(zero, vertices, faces[face, 1])
        c = _from(zero, vertices, faces[face, 2])
        span = 0.0
        for n in range(3):
            span += ((a[n] - b[n]) ** 2 + (b[n] - c[n]) ** 2 + (c[n] - a[n]) ** 2) * stretch[n] ** 2
        is_tiny = span < _TINY
        for node in range(1 if is_tiny else len(rule)):
            i, j, k = rule[node, 0], rule[node, 1], rule[node, 2]
            weight = (1 if is_tiny else rule[node, 3]) * weights[face]
            x, y = i * a[0] + j * b[0] + k * c[0], i * a[1] + j * b[1] + k * c[1]
            z = i * a[2] + j * b[2] + k * c[2]
            square = x * x + y * y + z * z
            far = weight * square
            plain = far * x, far * y, far * z
            x, y, z = x * stretch[0], y * stretch[1], z * stretch[2]
            xx, yy, zz = weight * x * x, weight * y * y, weight * z * z
            fourths = far * square, (xx + yy + zz) * (x * x + y * y + z * z)
            with_x = xx * x, xx * y, xx * z, yy * x, weight * x * y * z, zz * x
            terms = fourths + plain + with_x + (yy * y, yy * z, zz * y, zz * z)
            for n in range(15):
                sums[n] += terms[n]
    return sums
