"""What tells a made part from a scrap: is a body closed, has it holes, does it sink in another?"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from shapeseek.compiled import kernel
from shapeseek.geometry.bodies import Bodies

_CRACKS = 0.1  # of the root of its area: the length of open edges that a solid may have
_PROBES = 24  # points on each body
_DEPTH = 2e-3  # of the root of its area: how far from its surface they lie
# No wall of a real part is square to these axes, so rays along the last miss every edge.
_ASLANT = np.linalg.qr([[0.81, 0.33, 0.12], [-0.29, 0.9, 0.21], [-0.1, -0.27, 0.93]])[0]


@dataclass(frozen=True, eq=False)
class Closure:
    is_solid: np.ndarray  # (B,)
    holes: np.ndarray  # (B,) right through a solid: its genus


@lru_cache(maxsize=1)
def closure(bodies: Bodies) -> Closure:
    mesh, count = bodies.mesh, len(bodies)
    faces = np.ascontiguousarray(mesh.faces, np.int64)
    cracks, euler, is_manifold = _tally_edges(
        mesh.vertices, faces, bodies.places, bodies.labels, count
    )
    is_solid = (cracks <= _CRACKS * np.sqrt(bodies.areas)) & (bodies.areas > 0)
    return Closure(is_solid, is_manifold * (1 - euler // 2))


class Overlaps(NamedTuple):
    """Pairs of bodies, of which the first reaches into the second."""

    inner: np.ndarray  # (P,)
    outer: np.ndarray  # (P,)
    shares: np.ndarray  # (P,) of the first's probes that are inside


def overlaps(bodies: Bodies, chosen: np.ndarray) -> tuple[Overlaps, Overlaps]:
    """Among the solids that (B,) marks, those that sink into another, and those that touch one.

    The first is told by probes just under the surface, spread by area. The second by probes just
    over it, spread by face, since it is the small end of a board that touches.
    """
    faces = np.flatnonzero(chosen[bodies.labels])
    faces = faces[np.argsort(bodies.labels[faces], kind="stable")]
    labels, mesh = bodies.labels[faces], bodies.mesh
    vertices = (mesh.vertices - bodies.boxes[chosen].mean((0, 1))) @ _ASLANT
    corners = np.ascontiguousarray(mesh.faces[faces], np.int64)
    volumes = np.bincount(labels, _cones(vertices, corners), len(bodies))
    owners = np.repeat(np.flatnonzero(chosen), _PROBES)
    steps = np.resize((np.arange(_PROBES) + 0.5) / _PROBES, len(owners))

    def probe(weights: np.ndarray, outward: int) -> Overlaps:
        totals = np.bincount(labels, weights, len(bodies))
        stops = np.cumsum(totals)[owners] - steps * totals[owners]
        picked = np.searchsorted(np.cumsum(weights), stops).clip(max=len(faces) - 1)
        a, b, c = vertices[corners[picked].T]
        normals = np.cross(b - a, c - a)
        normals /= np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-300)
        heights = outward * _DEPTH * np.sign(volumes) * np.sqrt(bodies.areas)
        points = (a + b + c) / 3 + normals * heights[owners, None]
        order = np.argsort(points[:, 0])
        found, outer = _inside(points[order], vertices, corners, labels).T
        inner = owners[order][found]
        pairs, counts = np.unique((inner * len(bodies) + outer)[inner != outer], return_counts=True)
        return Overlaps(pairs // len(bodies), pairs % len(bodies), counts / _PROBES)

    return probe(mesh.face_areas[faces], -1), probe(np.ones(len(faces)), 1)


@kernel(nogil=True)
def _tally_edges(
    vertices: np.ndarray, faces: np.ndarray, places: np.ndarray, labels: np.ndarray, count: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """(B,) each: the length of open edges, Euler's characteristic, and has every edge two faces?"""
    size = 8
    while size < 2 * faces.size:
        size *= 2
    keys, uses = np.full(size, -1), np.zeros(size, np.uint8)  # a hash table of edges
    vertex_at, body_at = np.full(len(places), -1), np.zeros(len(places), np.int64)
    euler = np.zeros(count, np.int64)
    for face in range(len(faces)):
        a, b, c = places[faces[face, 0]], places[faces[face, 1]], places[faces[face, 2]]
        if a == b or b == c or c == a:
            continue
        euler[labels[face]] += 1
        for corner, (one, other) in enumerate(((a, b), (b, c), (c, a))):
            euler[labels[face]] += vertex_at[one] < 0
            vertex_at[one], body_at[one] = faces[face, corner], labels[face]
            key = min(one, other) * len(places) + max(one, other)
            slot = (key * 0x2545F4914F6CDD1D >> 32) & (size - 1)
            while keys[slot] >= 0 and keys[slot] != key:
                slot = (slot + 1) & (size - 1)
            keys[slot] = key
            uses[slot] += 1
    cracks, is_manifold = np.zeros(count), np.ones(count, np.bool_)
    for slot in np.flatnonzero(keys >= 0):
        one, other = divmod(keys[slot], len(places))
        euler[body_at[one]] -= 1
        is_manifold[body_at[one]] &= uses[slot] == 2
        if uses[slot] % 2:
            square = 0.0
            for axis in range(3):
                square += (vertices[vertex_at[one], axis] - vertices[vertex_at[other], axis]) ** 2
            cracks[body_at[one]] += np.sqrt(square)
    return cracks, euler, is_manifold


@kernel(nogil=True)
def _cones(vertices: np.ndarray, faces: np.ndarray) -> np.ndarray:
    """(F,): six times the signed volume between each face and the origin."""
    cones = np.zeros(len(faces))
    for face in range(len(faces)):
        a, b, c = faces[face, 0], faces[face, 1], faces[face, 2]
        for i in range(3):
            j, k = (i + 1) % 3, (i + 2) % 3
            across = vertices[b, j] * vertices[c, k] - vertices[b, k] * vertices[c, j]
            cones[face] += vertices[a, i] * across
    return cones


@kernel(nogil=True)
def _inside(
    points: np.ndarray, vertices: np.ndarray, faces: np.ndarray, labels: np.ndarray
) -> np.ndarray:
    """(N, 2): a point, and a body that its ray along Z crosses an odd number of times.

    The points are in order of X, and the faces of their labels.
    """
    xs, found = points[:, 0].copy(), [(0, 0)][:0]
    is_odd, touched = np.zeros(len(points), np.bool_), [0][:0]
    for face in range(len(faces)):
        a, b, c = vertices[faces[face, 0]], vertices[faces[face, 1]], vertices[faces[face, 2]]
        right, low, high = max(a[0], b[0], c[0]), min(a[1], b[1], c[1]), max(a[1], b[1], c[1])
        for point in range(np.searchsorted(xs, min(a[0], b[0], c[0])), len(points)):
            x, y = points[point, 0], points[point, 1]
            if x > right:
                break
            if low <= y <= high:
                u = (b[0] - x) * (c[1] - y) - (b[1] - y) * (c[0] - x)
                v = (c[0] - x) * (a[1] - y) - (c[1] - y) * (a[0] - x)
                w = (a[0] - x) * (b[1] - y) - (a[1] - y) * (b[0] - x)
                is_over = min(u, v, w) > 0 or max(u, v, w) < 0
                if is_over and (u * a[2] + v * b[2] + w * c[2]) / (u + v + w) > points[point, 2]:
                    is_odd[point] = not is_odd[point]
                    touched.append(point)
        if face + 1 == len(faces) or labels[face + 1] != labels[face]:
            for point in touched:
                if is_odd[point]:
                    found.append((point, labels[face]))
                    is_odd[point] = False
            touched.clear()
    pairs = np.empty((len(found), 2), np.int64)
    for n in range(len(found)):
        pairs[n, 0], pairs[n, 1] = found[n]
    return pairs
