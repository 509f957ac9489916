"""The sides of a body's triangles: where they truly run, and cutting them in two.

A side is known by a key, which is made of the numbers of its two nodes.
"""

import numpy as np

from shapeseek.readers.cad.faces import Faces


def sides_of(triangles: np.ndarray) -> np.ndarray:
    """(F, 3) keys"""
    return _keys(triangles, np.roll(triangles, -1, 1))


def lengths_of(faces: Faces, triangles: np.ndarray) -> np.ndarray:
    """(F, 3)"""
    return np.linalg.norm(faces.points[triangles] - faces.points[np.roll(triangles, -1, 1)], axis=2)


class Sides:
    """S sides, from their keys in order."""

    def __init__(self, faces: Faces, keys: np.ndarray) -> None:
        self._faces = faces
        self.ends = np.c_[keys >> 32, keys & 0xFFFFFFFF]  # (S, 2)
        self.owners = faces.owners[self.ends[:, 0]]  # (S,)
        self.segments = np.full(len(keys), -1)  # (S,): of an outline, or -1 within a face
        outline = _keys(*faces.segments["nodes"].T)
        _, rows, numbers = np.intersect1d(keys, outline, return_indices=True)
        self.segments[rows] = numbers
        self.on_outline = self.segments >= 0

    def at(self, share: float) -> np.ndarray:
        """(S, 3): the true points at a share of the way along."""
        faces, weights = self._faces, np.array([1 - share, share])
        points, inner = (
            weights @ faces.points[self.ends],
            ~self.on_outline & ~faces.is_flat[self.owners],
        )
        points[inner] = faces.on_surfaces(
            self.owners[inner], faces.mean_uv(self.ends[inner], weights)
        )
        outline = faces.segments[self.segments[self.on_outline]]
        points[self.on_outline] = faces.on_curves(outline["edge"], np.sort(outline["t"]) @ weights)
        return points

    def add_middles(self) -> np.ndarray:
        """(S,): the numbers of new nodes, half-way along."""
        faces, on_outline, cut = self._faces, self.on_outline, self.segments[self.on_outline]
        middles = len(faces.points) + np.arange(len(self.ends))
        uv, t = faces.mean_uv(self.ends, np.full(2, 0.5)), faces.segments["t"][cut].mean(1)
        uv[on_outline] = faces.uv_of(faces.segments["use"][cut], t, uv[on_outline])
        faces.points = np.r_[faces.points, self.at(0.5)]
        faces.uv, faces.owners = np.r_[faces.uv, uv], np.r_[faces.owners, self.owners]
        later = faces.segments[cut]
        later["nodes"][:, 0] = faces.segments["nodes"][cut, 1] = middles[on_outline]
        later["t"][:, 0] = faces.segments["t"][cut, 1] = t
        faces.segments = np.concatenate([faces.segments, later])
        return middles


def halved(faces: Faces, triangles: np.ndarray, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Cut these sides in two. Returns (F,) which triangles stay, and the new ones (G, 3)."""
    # The face across an outline is cut at the same place, or the body would not be closed.
    asked = Sides(faces, keys)
    places = faces.segments["edge"] + 1j * faces.segments["t"].mean(1)
    twins = faces.segments["nodes"][np.isin(places, places[asked.segments[asked.on_outline]])]
    keys = np.union1d(keys, _keys(*twins.T))
    middles = Sides(faces, keys).add_middles()

    kept = np.isin(sides_of(triangles), keys).sum(1) == 0
    done, left = [], triangles[~kept]
    while len(left):
        own = sides_of(left)
        is_cut = np.isin(own, keys)
        done.append(left[~is_cut.any(1)])
        rows = np.flatnonzero(is_cut.any(1))
        side = np.where(is_cut, lengths_of(faces, left), -1)[rows].argmax(1)
        a, b, c = (left[rows, (side + turn) % 3] for turn in range(3))
        middle = middles[np.searchsorted(keys, own[rows, side])]
        left = np.r_[np.c_[a, middle, c], np.c_[middle, b, c]]
    return kept, np.concatenate(done)


def _keys(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    return np.minimum(one, other) << 32 | np.maximum(one, other)
