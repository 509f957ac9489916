"""The tree of placed parts that glTF, STEP, 3MF, COLLADA and FBX have, and its Scene."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np

from shapeseek.geometry import Axis, Component, Mesh, Scene, Shape
from shapeseek.geometry.scene import concatenate
from shapeseek.readers import limits
from shapeseek.readers.building import checked_indices
from shapeseek.readers.refusal import Refusal

Key = TypeVar("Key", bound=Hashable)


def mesh_piece(vertices: np.ndarray, faces: np.ndarray) -> Mesh:
    """Pieces often share one long list of vertices, which must not be placed once for each."""
    faces = checked_indices(faces, len(vertices))
    if len(vertices) > faces.size:
        used, faces = np.unique(faces, return_inverse=True)
        vertices = vertices[used]
    return Mesh(vertices, faces.reshape(-1, 3))


@dataclass(eq=False)
class Node:
    """Pieces and other nodes. Each child stands at K places, given as matrices (K, 4, 4)."""

    pieces: list[Shape] = field(default_factory=list)
    children: list[tuple[np.ndarray, "Node"]] = field(default_factory=list)
    name: str = ""

    def __post_init__(self) -> None:
        # A few nested lines can ask for billions of copies, so count before placing any.
        self.placements = len(self.pieces)
        self.depth = 0
        self.children = [
            (m.reshape(-1, 4, 4), node) for m, node in self.children if node.placements
        ]
        for matrices, node in self.children:
            self.placements += len(matrices) * node.placements
            self.depth = max(self.depth, node.depth + 1)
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


def resolve(
    root: Node, units: str | None, converted_from: str | None = None, up: Axis | None = None
) -> Scene:
    """A component for each node that has pieces. A nameless node takes its first holder's name."""
    components, names = [], {root: root.name}
    faces = 0
    levels: list[dict[Node, list[np.ndarray]]] = [{} for _ in range(root.depth)]
    levels.append({root: [np.eye(4)[None]]})
    while levels:  # from the top, so that a shared node is visited once, after all that hold it
        for node, arrivals in levels.pop().items():
            matrices = np.concatenate(arrivals)
            if node.pieces:
                faces += sum(len(piece.faces) for piece in node.pieces if isinstance(piece, Mesh))
                limits.FACES.check(faces)
                components.append(Component(concatenate(node.pieces), names[node], matrices))
            for local, child in node.children:
                names.setdefault(child, child.name or names[node])
                moved = (matrices[:, None] @ local).reshape(-1, 4, 4)
                levels[child.depth].setdefault(child, []).append(moved)
    return Scene(components, units, converted_from, up)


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
