"""The connected bodies of a mesh, in linear time."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from shapeseek.compiled import kernel
from shapeseek.geometry.integrals import arrays
from shapeseek.geometry.shapes import Mesh


@dataclass(frozen=True, eq=False)
class Bodies:
    """B sets of faces that hang together, by corners at exactly the same place."""

    mesh: Mesh
    labels: np.ndarray  # (F,) the body of each face
    areas: np.ndarray  # (B,)
    boxes: np.ndarray  # (B, 2, 3) the lowest and the highest corner
    places: np.ndarray  # (N,) numbers that are equal for vertices at one place

    def __len__(self) -> int:
        return len(self.areas)

    def joined(self, chosen: np.ndarray) -> Mesh:
        """The bodies that (B,) bool marks, as one mesh."""
        return self.mesh if chosen.all() else submesh(self.mesh, chosen[self.labels])


@lru_cache(maxsize=1)  # several steps ask about one shape in a row
def bodies_of(mesh: Mesh) -> Bodies:
    places = distinct_rows(np.array(mesh.vertices, np.float64, order="C"))[1]
    labels, boxes = _label(*arrays(mesh.vertices, mesh.faces), places)
    return Bodies(mesh, labels, np.bincount(labels, mesh.face_areas), boxes, places)


def submesh(mesh: Mesh, faces: np.ndarray) -> Mesh:
    """Some faces, by number or by mask, with only the vertices that they use."""
    mesh = mesh.with_faces(faces)
    used, corners = np.unique(mesh.faces, return_inverse=True)
    return replace(mesh, vertices=mesh.vertices[used], faces=corners.reshape(-1, 3))


def distinct_rows(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct rows of points (N, 3), which is overwritten, and (N,) indices into them."""
    points += 0.0  # makes -0.0 the same bits as 0.0
    table = np.full(1 << (len(points) * 3 // 2).bit_length(), -1, np.int32)
    indices = np.empty(len(points), np.int64)
    count = _gather_distinct(points.view(np.uint64), table, indices)
    return points[:count].copy(), indices


def boxes_around(boxes: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """(L, 2, 3): around the boxes (B, 2, 3) of each label."""
    around = np.full((labels.max() + 1, 2, 3), [[np.inf], [-np.inf]])
    np.minimum.at(around[:, 0], labels, boxes[:, 0])
    np.maximum.at(around[:, 1], labels, boxes[:, 1])
    return around


def members(labels: np.ndarray) -> list[np.ndarray]:
    """For each label from 0 up, the places that have it."""
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.cumsum(np.bincount(labels))[:-1])


def linked(count: int, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """(count,) labels from 0 up, equal for items that the links first[n]-second[n] join."""
    return _linked(count, np.array(first, np.int64), np.array(second, np.int64))


@kernel(nogil=True)
def _linked(count: int, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Union-find. Sets are numbered in the order of their first items."""
    parents = np.arange(count)
    for link in range(len(first)):
        a, b = _root(parents, first[link]), _root(parents, second[link])
        parents[max(a, b)] = min(a, b)
    labels, sets = np.empty(count, np.int64), 0
    for item in range(count):
        root = _root(parents, item)
        labels[item] = sets if root == item else labels[root]
        sets += root == item
    return labels


@kernel(nogil=True)
def _label(
    vertices: np.ndarray, faces: np.ndarray, places: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Union-find over the (N,) places of the vertices. Bodies are numbered as they first occur."""
    parents = np.arange(len(places))
    for face in range(len(faces)):
        root = _root(parents, places[faces[face, 0]])
        for corner in (1, 2):
            other = _root(parents, places[faces[face, corner]])
            parents[max(root, other)] = root = min(root, other)
    numbers, labels, count = np.full(len(places), -1), np.empty(len(faces), np.int64), 0
    for face in range(len(faces)):
        root = _root(parents, places[faces[face, 0]])
        if numbers[root] < 0:
            numbers[root], count = count, count + 1
        labels[face] = numbers[root]
    boxes = np.full((count, 2, 3), np.inf)
    for body in range(count):
        for axis in range(3):
            boxes[body, 1, axis] = -np.inf
    for face in range(len(faces)):
        body = labels[face]
        for corner in range(3):
            for axis in range(3):
                value = vertices[faces[face, corner], axis]
                boxes[body, 0, axis] = min(boxes[body, 0, axis], value)
                boxes[body, 1, axis] = max(boxes[body, 1, axis], value)
    return labels, boxes


@kernel(nogil=True, inline="always")
def _root(parents: np.ndarray, item: int) -> int:
    while parents[item] != item:
        parents[item] = parents[parents[item]]
        item = parents[item]
    return item


@kernel(nogil=True)
def _gather_distinct(bits: np.ndarray, table: np.ndarray, indices: np.ndarray) -> int:
    """Move each new row to the front, through a hash table: linear time, where sorting is not."""
    mask = len(table) - 1
    count = 0
    for row in range(len(bits)):
        x, y, z = bits[row, 0], bits[row, 1], bits[row, 2]
        mixed = np.uint64(0)
        for part in (x, y, z):
            mixed = (mixed ^ part ^ (part >> np.uint64(32))) * np.uint64(0x9E3779B97F4A7C15)
            mixed ^= mixed >> np.uint64(32)
        slot = np.int64(mixed) & mask
        while table[slot] >= 0:
            seen = table[slot]
            if bits[seen, 0] == x and bits[seen, 1] == y and bits[seen, 2] == z:
                break
            slot = (slot + 1) & mask
        if table[slot] < 0:
            table[slot] = count
            bits[count, 0], bits[count, 1], bits[count, 2] = x, y, z
            count += 1
        indices[row] = table[slot]
    return count
