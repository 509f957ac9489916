"""Nearest points on triangles, by a bounding volume hierarchy. A cloud is triangles of no size.

A CAD file's triangles are curved. Numba compiles these kernels into those of hausdorff.py, but
renews a cache only when its own file changes. After changing one here, clear the caches.
"""

from typing import NamedTuple

import numpy as np

from shapeseek.compiled import kernel
from shapeseek.matching.icp import RESOLUTION
from shapeseek.matching.triangles import Vector, dot, minus, row, to_face, to_patch

_LEAF = 4
# Below this depth nodes are halved by count, so no tree outgrows the stack that walks it.
_SPATIAL_DEPTH = 40
STACK = 128


class Bvh(NamedTuple):
    """Faces are stored in the order of the leaves. A node's children lie side by side."""

    vertices: np.ndarray  # (N, 3)
    faces: np.ndarray  # (F, 3) int32
    normals: np.ndarray  # (F, 3) unit, or zero where a face has no width
    boxes: np.ndarray  # (nodes, 6): lowest corner, highest corner
    spans: np.ndarray  # (nodes, 2): first face and count, or first child and 0
    numbers: np.ndarray  # (F,) that the faces had
    # These two are empty unless the faces stand for the patches of a CadMesh.
    bulges: np.ndarray  # (F, 3, 3)
    sags: np.ndarray  # (F,): no point of a patch is farther from its face

    def flat(self) -> "Bvh":
        """Over the faces themselves."""
        return self._replace(bulges=self.bulges[:0], sags=self.sags[:0])


@kernel()
def to_box(boxes: np.ndarray, node: int, p: Vector) -> float:
    """The squared distance from p to a node's box."""
    x = max(boxes[node, 0] - p[0], p[0] - boxes[node, 3], 0.0)
    y = max(boxes[node, 1] - p[1], p[1] - boxes[node, 4], 0.0)
    z = max(boxes[node, 2] - p[2], p[2] - boxes[node, 5], 0.0)
    return x * x + y * y + z * z


@kernel()
def nearest(
    bvh: Bvh, stack: np.ndarray, p: Vector, normal: Vector, cosine: float, limit: float, hint: int
) -> tuple[float, int]:
    """The distance to the nearest face, and that face; (limit, -1) if none is within `limit`.

    Only faces whose normal, either way up, meets `normal` with at least `cosine` count. The few
    from the `hint` on are tried first: a good guess rules out most boxes.
    """
    vertices, faces, normals, boxes, spans, _, bulges, sags = bvh
    best, found = limit * limit, -1
    stack[0], stack[1], top = 0, -1, 1 + (hint >= 0)
    while top and best > RESOLUTION**2:
        top -= 1
        node = stack[top]
        if node < 0:
            start, count = hint, min(2, len(faces) - hint)
        elif to_box(boxes, node, p) >= best:
            continue
        else:
            start, count = spans[node, 0], spans[node, 1]
        for face in range(start, start + count):
            own = row(normals, face)
            to_plane = dot(minus(p, row(vertices, faces[face, 0])), own)
            is_curved = len(sags) > 0 and sags[face] > RESOLUTION
            reach = (np.sqrt(best) + sags[face]) ** 2 if is_curved else best
            if to_plane**2 < reach and abs(dot(own, normal)) >= cosine:
                square, u, v = to_face(vertices, faces, face, p)
                if is_curved and square < reach:
                    square = to_patch(vertices, faces, bulges, face, p, u, v)[0]
                if square < best:
                    best, found = square, face
        if count == 0:
            left_first = to_box(boxes, start, p) <= to_box(boxes, start + 1, p)
            stack[top], stack[top + 1] = start + left_first, start + 1 - left_first
            top += 2
    return np.sqrt(best), found


@kernel()
def _nearest_each(
    bvh: Bvh,
    points: np.ndarray,
    normals: np.ndarray,
    cosine: float,
    limit: float,
    stack: np.ndarray,
    distances: np.ndarray,
    found: np.ndarray,
    weights: np.ndarray,
) -> None:
    vertices, faces, hint = bvh.vertices, bvh.faces, -1
    for n in range(len(points)):
        p = row(points, n)
        distances[n], found[n] = nearest(bvh, stack, p, row(normals, n), cosine, limit, hint)
        hint = found[n]
        _, u, v = to_face(vertices, faces, found[n], p)
        if len(bvh.sags):
            _, u, v = to_patch(vertices, faces, bvh.bulges, found[n], p, u, v)
        weights[n, 0], weights[n, 1], weights[n, 2] = 1 - u - v, u, v


class ClosestPoints(NamedTuple):
    """Where points come nearest to a surface."""

    distances: np.ndarray  # (P,)
    faces: np.ndarray  # (P,), -1 where nothing was within the limit
    weights: np.ndarray  # (P, 3) on the face's corners


def closest_points(
    bvh: Bvh,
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
    _nearest_each(bvh, points, normals, cosine, limit, np.empty(STACK, np.int64), *result)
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


def point_bvh(points: np.ndarray) -> Bvh:
    """The tree over (N, 3) points."""
    return build_bvh(points, np.arange(len(points)).repeat(3).reshape(-1, 3))


def build_bvh(vertices: np.ndarray, faces: np.ndarray, bulges: np.ndarray | None = None) -> Bvh:
    """The tree over (F, 3) faces of (N, 3) vertices, or over their patches given (F, 3, 3)."""
    vertices = np.ascontiguousarray(vertices, np.float64)
    a, b, c = (vertices[faces[:, corner]] for corner in range(3))
    bounds = np.hstack([np.minimum(np.minimum(a, b), c), np.maximum(np.maximum(a, b), c)])
    if bulges is not None:  # the three together weigh 4/3 at most
        bounds += np.c_[bulges.min(1).clip(max=0), bulges.max(1).clip(min=0)] * (4 / 3)
    normals = np.cross(b - a, c - a)
    lengths = np.sqrt(np.einsum("fx,fx->f", normals, normals))
    normals /= np.where(lengths > 1e-14 * np.ptp(vertices) ** 2, lengths, np.inf)[:, None]
    order = np.arange(len(faces))
    boxes, spans = np.empty((2 * len(faces), 6)), np.empty((2 * len(faces), 2), np.int64)
    spans[0] = 0, len(faces)
    nodes = _split(bounds, order, boxes, spans, np.zeros(len(spans), np.int64))
    bulges = np.empty((0, 3, 3)) if bulges is None else bulges[order]
    sags = np.sqrt(np.vecdot(bulges, bulges).max(1)) * (4 / 3)
    ordered = faces[order].astype(np.int32), normals[order]
    return Bvh(vertices, *ordered, boxes[:nodes], spans[:nodes], order, bulges, sags)
