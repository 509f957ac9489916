"""How far the flat faces of a mesh fall short of the curved surface that they stand for.

An exporter puts vertices on the true surface and cuts across it between them. The bends
between neighbouring faces tell by how much, and to which side.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from shapeseek.matching.proximity import Tree, dot, minus, row

# Faces that meet at more than this form a real edge. Exporters stay within 30 degrees, and
# chamfers are 45.
_CREASE = float(np.cos(np.radians(40)))
_FAN_SPREAD = float(np.cos(np.radians(60)))
_FAN = 32  # faces looked at around one vertex


class Facets(NamedTuple):
    """Edge e of a face runs from its corner e to the next."""

    bulges: np.ndarray  # (F, 3): the true surface's height over each edge's middle, signed
    smooth_reach: np.ndarray  # (F,): the largest bulge of the face and of its smooth neighbours
    reach: np.ndarray  # (F,): the largest bulge of the face and of those that touch it

    def lifts(self, faces: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """(P, 3): each edge's share of the true surface's height over points on (P,) faces."""
        return 4 * weights * np.roll(weights, -1, 1) * self.bulges[faces]


def weld(vertices: np.ndarray, faces: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The same faces over (N, 3) vertices that are all distinct and all used."""
    used = np.flatnonzero(np.bincount(faces.ravel(), minlength=len(vertices)))
    order = used[np.lexsort(vertices[used].T)]
    ordered = vertices[order]
    fresh = np.r_[True, (ordered[1:] != ordered[:-1]).any(1)]
    numbers = np.zeros(len(vertices), np.int64)
    numbers[order] = np.cumsum(fresh) - 1
    return ordered[fresh], numbers[faces]


def edge_pairs(faces: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(E,) and (E,): edges, numbered 3 * face + corner, that join the same two vertices."""
    ends = np.roll(faces, -1, 1).astype(np.int64)
    keys = (np.minimum(faces, ends) * (ends.max(initial=0) + 1) + np.maximum(faces, ends)).ravel()
    order = np.argsort(keys, kind="stable")
    same = keys[order[1:]] == keys[order[:-1]]
    return order[:-1][same], order[1:][same]


@njit(cache=True)
def _root(parents: np.ndarray, item: int) -> int:
    while parents[item] != item:
        parents[item] = parents[parents[item]]
        item = parents[item]
    return item


@njit(cache=True)
def _unite(parents: np.ndarray, first: np.ndarray, second: np.ndarray) -> None:
    for n in range(len(first)):
        parents[_root(parents, first[n])] = _root(parents, second[n])
    for item in range(len(parents)):
        parents[item] = _root(parents, item)


def clusters(count: int, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """(count,) labels, equal for items that the links first[n]-second[n] join."""
    labels = np.arange(count, dtype=np.int64)
    _unite(labels, first.astype(np.int64), second.astype(np.int64))
    return labels


@njit(cache=True)
def _add_bulges(tree: Tree, order: np.ndarray, starts: np.ndarray, bulges: np.ndarray) -> None:
    """Each fan, order[start:stop], holds the corners that meet smoothly at one vertex.

    An edge of length L that leaves the vertex at an angle a below the fan's mean plane gains a
    bulge of L * a / 8 from that end. Faces that reach far along the edge count most in the
    mean, so a plane or a long bore stays straight where a narrow fillet meets it.
    """
    vertices, faces, normals = tree.vertices, tree.faces, tree.normals
    for fan in range(len(starts) - 1):
        start, stop = starts[fan], starts[fan + 1]
        for n in range(start, stop):
            face, corner = order[n] // 3, order[n] % 3
            here = row(vertices, faces[face, corner])
            for turn in (1, 2):
                edge = minus(row(vertices, faces[face, (corner + turn) % 3]), here)
                drop, total = 0.0, 1e-300
                for m in range(start, stop, 1 + (stop - start) // _FAN):
                    other = order[m] // 3
                    cosine = dot(row(normals, face), row(normals, other))
                    if abs(cosine) > _FAN_SPREAD:
                        weight = 0.0
                        for k in range(3):
                            along = dot(minus(row(vertices, faces[other, k]), here), edge)
                            weight = max(weight, along * along)
                        drop -= weight * np.sign(cosine) * dot(row(normals, other), edge)
                        total += weight
                bulges[face, corner if turn == 1 else (corner + 2) % 3] += drop / total / 8


def estimate_facets(tree: Tree) -> Facets:
    """The bulges of a welded mesh. The winding of its faces does not matter."""
    faces, normals = tree.faces, tree.normals
    first, second = edge_pairs(faces)
    opposed = faces.ravel()[first] != faces.ravel()[second]
    cosines = np.einsum("ex,ex->e", normals[first // 3], normals[second // 3])
    smooth = np.where(opposed, cosines, -cosines) > _CREASE
    first, second, opposed = first[smooth], second[smooth], opposed[smooth]
    after_first, after_second = (edge - edge % 3 + (edge + 1) % 3 for edge in (first, second))
    fans = clusters(
        faces.size,
        np.r_[first, after_first],
        np.r_[np.where(opposed, after_second, second), np.where(opposed, second, after_second)],
    )
    order = np.argsort(fans, kind="stable")
    starts = np.r_[0, np.flatnonzero(np.diff(fans[order])) + 1, faces.size]
    bulges = np.zeros(faces.shape)
    _add_bulges(tree, order, starts, bulges)
    largest = np.abs(bulges).max(1)
    return Facets(bulges, _most_among(largest, fans.reshape(-1, 3)), _most_among(largest, faces))


def _most_among(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """(F,): the most of the (F,) values over the faces that share any of a face's (F, 3) groups."""
    most = np.zeros(groups.max() + 1)
    np.maximum.at(most, groups.ravel(), values.repeat(3))
    return most[groups].max(1)


def face_widths(tree: Tree) -> np.ndarray:
    """(F,): each face's height over its longest edge."""
    a, b, c = (tree.vertices[tree.faces[:, corner]] for corner in range(3))
    longest = np.max([np.einsum("fx,fx->f", e, e) for e in (b - a, c - b, a - c)], axis=0)
    return np.einsum("fx,fx->f", np.cross(b - a, c - a), tree.normals) / np.sqrt(longest + 1e-300)


def enclosed_volume(vertices: np.ndarray, faces: np.ndarray) -> float | None:
    """The volume within a welded mesh, or None unless it is closed and consistently wound."""
    starts, ends = faces.astype(np.int64), np.roll(faces, -1, 1).astype(np.int64)
    forward, backward = starts * len(vertices) + ends, ends * len(vertices) + starts
    if not np.array_equal(np.sort(forward, None), np.sort(backward, None)):
        return None
    a, b, c = (vertices[faces[:, corner]] for corner in range(3))
    return abs(float(np.einsum("fx,fx->", a, np.cross(b, c)))) / 6 or None
