"""A tree of placed parts becomes one shape. glTF, STEP, 3MF, COLLADA and FBX all have one."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np

from shapeseek.geometry import Shape
from shapeseek.readers import limits
from shapeseek.readers.building import checked_indices, make_cloud, make_mesh
from shapeseek.readers.refusal import Refusal

Key = TypeVar("Key", bound=Hashable)


@dataclass(eq=False)
class Piece:
    """Triangles, or loose points when `faces` is None."""

    vertices: np.ndarray  # (N, 3)
    faces: np.ndarray | None  # (F, 3)

    def __post_init__(self) -> None:
        if self.faces is not None:
            self.faces = checked_indices(self.faces, len(self.vertices))
            # Pieces often share one long list of vertices, which must not be placed once for each.
            if len(self.vertices) > self.faces.size:
                used, faces = np.unique(self.faces, return_inverse=True)
                self.vertices, self.faces = self.vertices[used], faces.reshape(-1, 3)


@dataclass(eq=False)
class Node:
    """Pieces and other nodes. Each child stands at K places, given as matrices (K, 4, 4)."""

    pieces: list[Piece] = field(default_factory=list)
    children: list[tuple[np.ndarray, "Node"]] = field(default_factory=list)

    def __post_init__(self) -> None:
        # A few nested lines can ask for billions of copies, so count before placing any.
        self.face_count = sum(len(p.faces) for p in self.pieces if p.faces is not None)
        self.point_count = sum(len(piece.vertices) for piece in self.pieces)
        self.placements = len(self.pieces)
        self.depth = 0
        self.children = [
            (m.reshape(-1, 4, 4), node) for m, node in self.children if node.placements
        ]
        for matrices, node in self.children:
            self.face_count += len(matrices) * node.face_count
            self.point_count += len(matrices) * node.point_count
            self.placements += len(matrices) * node.placements
            self.depth = max(self.depth, node.depth + 1)
        limits.FACES.check(self.face_count)
        limits.POINTS.check(self.point_count)
        limits.PLACEMENTS.check(self.placements)


def built_once(build: Callable[[Key], Node]) -> Callable[[Key], Node]:
    """Wrap a recursive builder: each node is built once, and loops and deep nests are refused."""
    done: dict[Key, Node] = {}
    open_keys: set[Key] = set()

    def lookup(key: Key) -> Node:
        if key not in done:
            if key in open_keys:
                raise Refusal("damaged: one of its parts contains itself")
            open_keys.add(key)
            limits.SCENE_NESTING.check(len(open_keys))
            done[key] = build(key)
            limits.SCENE_NESTING.check(done[key].depth)
            open_keys.remove(key)
        return done[key]

    return lookup


def flatten(root: Node, units: str | None = None) -> Shape:
    """Every piece in its place. Loose points count only when there are no faces at all."""
    vertices, faces, start = [np.empty((0, 3))], [], 0
    for piece, matrices in _placed(root):
        if root.face_count and piece.faces is None:
            continue
        turns, shifts = matrices[:, :3, :3], matrices[:, None, :3, 3]
        vertices.append((piece.vertices @ turns.transpose(0, 2, 1) + shifts).reshape(-1, 3))
        if piece.faces is not None:
            copies = (
                piece.faces + (start + len(piece.vertices) * np.arange(len(turns)))[:, None, None]
            )
            mirrored = np.linalg.det(turns) < 0
            copies[mirrored] = copies[mirrored, :, ::-1]
            faces.append(copies.reshape(-1, 3))
        start += len(vertices[-1])
    if root.face_count:
        return make_mesh(np.concatenate(vertices), np.concatenate(faces), units)
    return make_cloud(np.concatenate(vertices))


def _placed(root: Node) -> Iterator[tuple[Piece, np.ndarray]]:
    """Each node's pieces with all their matrices (K, 4, 4), visiting a shared node only once."""
    levels: list[dict[Node, list[np.ndarray]]] = [{} for _ in range(root.depth)]
    levels.append({root: [np.eye(4)[None]]})
    while levels:  # from the top, so that a node comes after all that hold it
        for node, arrivals in levels.pop().items():
            matrices = np.concatenate(arrivals)
            yield from ((piece, matrices) for piece in node.pieces)
            for local, child in node.children:
                moved = (matrices[:, None] @ local).reshape(-1, 4, 4)
                levels[child.depth].setdefault(child, []).append(moved)


def scaling(factors: float | np.ndarray) -> np.ndarray:
    """(4, 4)"""
    return np.diag([*np.broadcast_to(factors, 3), 1.0])


def placement(shifts: np.ndarray, quaternions: np.ndarray, scales: np.ndarray) -> np.ndarray:
    """(..., 4, 4) that scale (..., 3), turn by quaternions (..., 4) as x, y, z, w, then shift."""
    length = np.linalg.norm(quaternions, axis=-1, keepdims=True)
    unit = quaternions / np.where(length > 0, length, 1)
    cross = np.cross(np.eye(3), unit[..., None, :3])  # the matrix of "axis cross ..."
    turns = np.eye(3) + 2 * unit[..., 3, None, None] * cross + 2 * cross @ cross
    linear = turns * scales[..., None, :]
    matrices = np.zeros((*np.broadcast_shapes(linear.shape[:-2], shifts.shape[:-1]), 4, 4))
    matrices[..., :3, :3], matrices[..., :3, 3], matrices[..., 3, 3] = linear, shifts, 1
    return matrices
