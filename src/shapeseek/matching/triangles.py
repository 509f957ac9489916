"""The point of one triangle, flat or curved, that is nearest to another point.

Numba compiles these kernels into those that call them, but renews a cache only when its own file
changes. After changing one here, clear the caches.
"""

import numpy as np

from shapeseek.compiled import kernel

Vector = tuple[float, float, float]

STEPS = 6  # of the search for a nearest point


@kernel()
def row(array: np.ndarray, index: int) -> Vector:
    return array[index, 0], array[index, 1], array[index, 2]


@kernel()
def minus(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@kernel()
def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@kernel()
def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@kernel()
def _to_segment(offset: Vector, edge: Vector) -> tuple[float, float]:
    """The squared distance to a segment from the origin, and how far along it the foot lies."""
    t = min(max(dot(offset, edge) / (dot(edge, edge) + 1e-300), 0.0), 1.0)
    gap = (offset[0] - t * edge[0], offset[1] - t * edge[1], offset[2] - t * edge[2])
    return dot(gap, gap), t


@kernel()
def _to_triangle(p: Vector, a: Vector, b: Vector, c: Vector) -> tuple[float, float, float]:
    ab, ac, ap = minus(b, a), minus(c, a), minus(p, a)
    normal = cross(ab, ac)
    square = dot(normal, normal)
    if square > 1e-20 * dot(ab, ab) * dot(ac, ac):
        across = cross(normal, ap)
        u, v = dot(across, ac) / square, -dot(across, ab) / square
        if u >= 0 and v >= 0 and u + v <= 1:
            return dot(ap, normal) ** 2 / square, u, v
    best, u = _to_segment(ap, ab)
    v = 0.0
    other, t = _to_segment(ap, ac)
    if other < best:
        best, u, v = other, 0.0, t
    other, t = _to_segment(minus(p, b), minus(c, b))
    if other < best:
        best, u, v = other, 1 - t, t
    return best, u, v


@kernel(inline="always")
def to_face(
    vertices: np.ndarray, faces: np.ndarray, face: int, p: Vector
) -> tuple[float, float, float]:
    """The squared distance from p to a face, and the foot's weights on its corners 1 and 2."""
    a, b, c = faces[face, 0], faces[face, 1], faces[face, 2]
    return _to_triangle(p, row(vertices, a), row(vertices, b), row(vertices, c))


@kernel()
def mix(a: Vector, x: float, b: Vector, y: float, c: Vector, z: float) -> Vector:
    return (
        a[0] * x + b[0] * y + c[0] * z,
        a[1] * x + b[1] * y + c[1] * z,
        a[2] * x + b[2] * y + c[2] * z,
    )


@kernel()
def on_patch(
    vertices: np.ndarray, faces: np.ndarray, bulges: np.ndarray, face: int, u: float, v: float
) -> tuple[Vector, Vector, Vector]:
    """The point of a CadMesh's patch with these weights on corners 1 and 2, and its tangents."""
    a, b = row(vertices, faces[face, 0]), row(vertices, faces[face, 1])
    c, w = row(vertices, faces[face, 2]), 1 - u - v
    ab = bulges[face, 0, 0], bulges[face, 0, 1], bulges[face, 0, 2]
    bc = bulges[face, 1, 0], bulges[face, 1, 1], bulges[face, 1, 2]
    ca = bulges[face, 2, 0], bulges[face, 2, 1], bulges[face, 2, 2]
    point = minus(mix(a, w, b, u, c, v), mix(ab, -4 * w * u, bc, -4 * u * v, ca, -4 * v * w))
    along_u = mix(b, 1.0, a, -1.0, mix(ab, w - u, bc, v, ca, -v), 4.0)
    along_v = mix(c, 1.0, a, -1.0, mix(ab, -u, bc, u, ca, w - v), 4.0)
    return point, along_u, along_v


@kernel()
def to_patch(
    vertices: np.ndarray,
    faces: np.ndarray,
    bulges: np.ndarray,
    face: int,
    p: Vector,
    u: float,
    v: float,
) -> tuple[float, float, float]:
    """`to_face` for a patch, from the weights of a first guess.

    Each step of Gauss and Newton's method goes to the nearest point of the tangent triangle.
    """
    best = np.inf, u, v
    for _ in range(STEPS):
        point, along_u, along_v = on_patch(vertices, faces, bulges, face, u, v)
        offset = minus(p, point)
        square = dot(offset, offset)
        if square < best[0]:
            best = square, u, v
        from_corner = mix(offset, 1.0, along_u, u, along_v, v)
        _, next_u, next_v = _to_triangle(from_corner, (0.0, 0.0, 0.0), along_u, along_v)
        if abs(next_u - u) + abs(next_v - v) < 1e-7:
            break
        u, v = next_u, next_v
    return best


@kernel()
def points_on_patches(
    vertices: np.ndarray,
    faces: np.ndarray,
    bulges: np.ndarray,
    owners: np.ndarray,
    weights: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Points (P, 3) and unit normals (P, 3) of (P,) patches, at (P, 3) weights on corners."""
    points, normals = np.empty((len(owners), 3)), np.empty((len(owners), 3))
    for n, face in enumerate(owners):
        point, along_u, along_v = on_patch(
            vertices, faces, bulges, face, weights[n, 1], weights[n, 2]
        )
        normal = cross(along_u, along_v)
        length = np.sqrt(dot(normal, normal)) + 1e-300
        for x in range(3):
            points[n, x], normals[n, x] = point[x], normal[x] / length
    return points, normals
