"""How the faces of a mesh hang together."""

import numpy as np

from shapeseek.geometry.bodies import linked
from shapeseek.geometry.shapes import Mesh

_MOST_NESTING_TESTS = 20_000_000  # shells times faces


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


def patches(faces: np.ndarray) -> np.ndarray:
    """(F,) labels, equal for faces that are joined through edges."""
    first, second = edge_pairs(faces)
    return linked(len(faces), first // 3, second // 3)


def outward_signs(mesh: Mesh) -> np.ndarray | None:
    """(F,) of a welded mesh: 1 where a face's winding points out of the solid, -1 where into it.

    None unless the mesh is closed.
    """
    count, faces = len(mesh.faces), mesh.faces
    corners = mesh.triangles - mesh.vertices[0]
    cones = np.linalg.det(corners)
    starts, ends = faces.astype(np.int64), np.roll(faces, -1, 1).astype(np.int64)
    forward, backward = starts * len(mesh.vertices) + ends, ends * len(mesh.vertices) + starts
    if np.array_equal(np.sort(forward, None), np.sort(backward, None)):
        return np.full(count, np.sign(cones.sum()))  # consistently wound, so that is trusted

    first, second = edge_pairs(faces)
    if 2 * len(first) != faces.size or len(np.union1d(first, second)) != faces.size:
        return None
    # Each face has two sides. Joining those that meet splits a shell into its inside and outside.
    crossed = count * (faces.ravel()[first] == faces.ravel()[second])
    first, second = first // 3, second // 3
    sides = linked(
        2 * count, np.r_[first, first + count], np.r_[second + crossed, second + count - crossed]
    )
    front, back = sides.reshape(2, count)
    shells = np.unique(np.minimum(front, back), return_inverse=True)[1]
    signs = np.sign(back - front)
    signs = signs * np.sign(np.bincount(shells, cones * signs))[shells]
    if not signs.all() or shells.max() * count > _MOST_NESTING_TESTS:
        return None
    # A shell that lies wholly in an odd number of others bounds a cavity.
    flips = [_is_cavity(corners, signs, shells, shell) for shell in range(shells.max() + 1)]
    return np.where(np.array(flips)[shells], -signs, signs)


def _is_cavity(corners: np.ndarray, signs: np.ndarray, shells: np.ndarray, shell: int) -> bool:
    """By the winding number of the other shells at this one's six outermost corners."""
    own, others = corners[shells == shell].reshape(-1, 3), shells != shell
    for point in own[np.r_[own.argmin(0), own.argmax(0)]]:
        a, b, c = rays = np.moveaxis(corners[others] - point, 1, 0)
        la, lb, lc = np.linalg.norm(rays, axis=2)
        below = la * lb * lc + np.vecdot(a, b) * lc + np.vecdot(b, c) * la + np.vecdot(c, a) * lb
        angles = np.arctan2(np.vecdot(a, np.cross(b, c)), below)
        if round(angles @ signs[others] / (2 * np.pi)) % 2 == 0:
            return False
    return True
