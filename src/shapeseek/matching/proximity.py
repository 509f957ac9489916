"""Exact nearest points on triangles, through a tree of boxes. A cloud is triangles of no size.

Numba compiles these kernels into those of hausdorff.py, but renews a cache only
when its own file changes. After changing one here, change or clear that one as well.
"""

from typing import NamedTuple

import numpy as np

from shapeseek.compiled import kernel
from shapeseek.matching.registration import RESOLUTION

Vector = tuple[float, float, float]

_LEAF = 4
# Below this depth nodes are halved by count, so no tree outgrows the stack that walks it.
_SPATIAL_DEPTH = 40
STACK = 128


class Tree(NamedTuple):
    """Faces are stored in the order of the leaves. A node's children lie side by side."""

    vertices: np.ndarray  # (N, 3)
    faces: np.ndarray  # (F, 3) int32
    normals: np.ndarray  # (F, 3) unit, or zero where a face has no width
    boxes: np.ndarray  # (nodes, 6): lowest corner, highest corner
    spans: np.ndarray  # (nodes, 2): first face and count, or first child and 0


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
def to_box(boxes: np.ndarray, node: int, p: Vector) -> float:
    """The squared distance from p to a node's box."""
    x = max(boxes[node, 0] - p[0], p[0] - boxes[node, 3], 0.0)
    y = max(boxes[node, 1] - p[1], p[1] - boxes[node, 4], 0.0)
    z = max(boxes[node, 2] - p[2], p[2] - boxes[node, 5], 0.0)
    return x * x + y * y + z * z


@kernel()
def nearest(
    tree: Tree, stack: np.ndarray, p: Vector, normal: Vector, cosine: float, limit: float
) -> tuple[float, int]:
    """The distance to the nearest face, and that face; (limit, -1) if none is within `limit`.

    Only faces whose normal, either way up, meets `normal` with at least `cosine` count.
    """
    vertices, faces, normals, boxes, spans = tree
    best, found = limit * limit, -1
    stack[0], top = 0, 1
    while top and best > RESOLUTION**2:
        top -= 1
        node = stack[top]
        if to_box(boxes, node, p) >= best:
            continue
        start, count = spans[node, 0], spans[node, 1]
        for face in range(start, start + count):
            own = row(normals, face)
            to_plane = dot(minus(p, row(vertices, faces[face, 0])), own)
            if to_plane**2 < best and abs(dot(own, normal)) >= cosine:
                square = to_face(vertices, faces, face, p)[0]
                if square < best:
                    best, found = square, face
        if count == 0:
            left_first = to_box(boxes, start, p) <= to_box(boxes, start + 1, p)
            stack[top], stack[top + 1] = start + left_first, start + 1 - left_first
            top += 2
    return np.sqrt(best), found


@kernel()
def _nearest_each(
    tree: Tree,
    points: np.ndarray,
    normals: np.ndarray,
    cosine: float,
    limit: float,
    stack: np.ndarray,
    distances: np.ndarray,
    found: np.ndarray,
    weights: np.ndarray,
) -> None:
    vertices, faces = tree.vertices, tree.faces
    for n in range(len(points)):
        p = row(points, n)
        distances[n], found[n] = nearest(tree, stack, p, row(normals, n), cosine, limit)
        _, u, v = to_face(vertices, faces, found[n], p)
        weights[n, 0], weights[n, 1], weights[n, 2] = 1 - u - v, u, v


class ClosestPoints(NamedTuple):
    """Where points come nearest to a surface."""

    distances: np.ndarray  # (P,)
    faces: np.ndarray  # (P,), -1 where nothing was within the limit
    weights: np.ndarray  # (P, 3) on the face's corners


def closest_points(
    tree: Tree,
    points: np.ndarray,
    limit: float = np.inf,
    normals: np.ndarray | None = None,
    cosine: float = 0.0,
) -> ClosestPoints:
    """`nearest` for (P, 3) points, each with its own of the (P, 3) normals."""
    points = np.ascontiguousarray(points)
    normals = points if normals is None else np.ascontiguousarray(normals)
    result = ClosestPoints(
        np.empty(len(points)), np.empty(len(points), np.int64), np.empty_like(points)
    )
    _nearest_each(tree, points, normals, cosine, limit, np.empty(STACK, np.int64), *result)
    return result


@kernel()
def _split(
    bounds: np.ndarray, order: np.ndarray, boxes: np.ndarray, spans: np.ndarray, depths: np.ndarray
) -> int:
    """Split nodes at the middle of their faces' widest spread. Returns the number of nodes."""
    node, nodes = 0, 1
    while node < nodes:
        start, count = spans[node, 0], spans[node, 1]
        axis, widest, middle = 0, -1.0, 0.0
        for x in range(3):
            low, high, first, last = np.inf, -np.inf, np.inf, -np.inf
            for n in range(start, start + count):
                low, high = min(low, bounds[n, x]), max(high, bounds[n, x + 3])
                centre = bounds[n, x] + bounds[n, x + 3]
                first, last = min(first, centre), max(last, centre)
            boxes[node, x], boxes[node, x + 3] = low, high
            if last - first > widest:
                axis, widest, middle = x, last - first, (first + last) / 2
        if count > _LEAF:
            cut = start
            for n in range(start, start + count):
                if bounds[n, axis] + bounds[n, axis + 3] < middle:
                    order[n], order[cut] = order[cut], order[n]
                    for x in range(6):
                        bounds[n, x], bounds[cut, x] = bounds[cut, x], bounds[n, x]
                    cut += 1
            if cut in (start, start + count) or depths[node] > _SPATIAL_DEPTH:
                cut = start + count // 2
            spans[nodes, 0], spans[nodes, 1] = start, cut - start
            spans[nodes + 1, 0], spans[nodes + 1, 1] = cut, start + count - cut
            depths[nodes] = depths[nodes + 1] = depths[node] + 1
            spans[node, 0], spans[node, 1] = nodes, 0
            nodes += 2
        node += 1
    return nodes


def point_tree(points: np.ndarray) -> Tree:
    """The tree over (N, 3) points."""
    return build_tree(points, np.arange(len(points)).repeat(3).reshape(-1, 3))


def build_tree(vertices: np.ndarray, faces: np.ndarray) -> Tree:
    """The tree over (F, 3) faces of (N, 3) vertices. It holds the faces in its own order."""
    vertices = np.ascontiguousarray(vertices, np.float64)
    a, b, c = (vertices[faces[:, corner]] for corner in range(3))
    bounds = np.hstack([np.minimum(np.minimum(a, b), c), np.maximum(np.maximum(a, b), c)])
    normals = np.cross(b - a, c - a)
    lengths = np.sqrt(np.einsum("fx,fx->f", normals, normals))
    normals /= np.where(lengths > 1e-14 * np.ptp(vertices) ** 2, lengths, np.inf)[:, None]
    order = np.arange(len(faces))
    boxes, spans = np.empty((2 * len(faces), 6)), np.empty((2 * len(faces), 2), np.int64)
    spans[0] = 0, len(faces)
    nodes = _split(bounds, order, boxes, spans, np.zeros(len(spans), np.int64))
    return Tree(
        vertices, faces[order].astype(np.int32), normals[order], boxes[:nodes], spans[:nodes]
    )
