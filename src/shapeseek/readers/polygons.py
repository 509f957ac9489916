"""Polygons become triangles that cover the same surface, also where they are concave."""

import numpy as np

from shapeseek.readers import limits
from shapeseek.readers.building import checked_indices

_BATCH = 1 << 18  # corners tested at a time


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The indices of the runs `start, start + 1, ...` of the given lengths, end to end."""
    ends = np.cumsum(lengths)
    indices = np.repeat(starts - (ends - lengths), lengths)
    indices += np.arange(len(indices))
    return indices


def triangulate(
    vertices: np.ndarray, corners: np.ndarray, sizes: np.ndarray, base: int = 0
) -> np.ndarray:
    """(F, 3) from P polygons: `sizes` (P,), and their vertex numbers end to end in `corners`.

    Polygons of one or two corners have no surface and are left out. `base` is the number that
    the format gives its first vertex, for messages.
    """
    corners = checked_indices(corners, len(vertices), base)
    if (sizes == 3).all():
        return corners.reshape(-1, 3)
    sizes = sizes.astype(np.int64)
    limits.CORNERS.check(sizes.max())
    limits.FACES.check(np.maximum(sizes - 2, 0).sum())

    starts = np.cumsum(sizes) - sizes
    pieces = [np.empty((0, 3), np.int64)]
    for size in np.flatnonzero(np.bincount(sizes)[3:]) + 3:
        chosen = starts[sizes == size]
        step = _BATCH // size
        for first in range(0, len(chosen), step):
            polygons = corners[chosen[first : first + step, None] + np.arange(size)]
            pieces += [polygons] if size == 3 else _split(vertices, polygons)
    return np.concatenate(pieces)


def _split(vertices: np.ndarray, polygons: np.ndarray) -> list[np.ndarray]:
    """Triangles of polygons (P, K). A fan will do unless one of its blades folds backwards."""
    spokes = vertices[polygons[:, 1:]].astype(np.float64) - vertices[polygons[:, :1]]
    blades = np.cross(spokes[:, :-1], spokes[:, 1:])
    folded = (np.einsum("pki,pi->pk", blades, blades.sum(axis=1)) < 0).any(axis=1)
    if polygons.shape[1] == 4:  # the other diagonal is then the right one
        return [fans(np.where(folded[:, None], np.roll(polygons, 1, axis=1), polygons))]
    return [fans(polygons[~folded]), *(clip_ears(vertices, [ring]) for ring in polygons[folded])]


def fans(polygons: np.ndarray) -> np.ndarray:
    """(P * (K - 2), 3) from (P, K)."""
    hubs = np.broadcast_to(polygons[:, :1], polygons[:, 2:].shape)
    return np.stack([hubs, polygons[:, 1:-1], polygons[:, 2:]], axis=-1).reshape(-1, 3)


def strip(corners: np.ndarray) -> np.ndarray:
    """(K - 2, 3) from a triangle strip (K,), all wound the same way."""
    faces = np.stack([corners[:-2], corners[1:-1], corners[2:]], axis=-1)
    faces[1::2] = faces[1::2, ::-1]
    return faces


def clip_ears(vertices: np.ndarray, rings: list[np.ndarray]) -> np.ndarray:
    """(F, 3) for one polygon of any outline. Rings after the first are holes."""
    import mapbox_earcut

    corners = np.concatenate(rings)
    limits.CORNERS.check(len(corners))
    points = vertices[corners].astype(np.float64) - vertices[corners[0]]
    outline = points[: len(rings[0])]
    swept = outline[:-1].T @ outline[1:]
    normal = (swept - swept.T)[[1, 2, 0], [2, 0, 1]]
    if not np.isfinite(points).all():
        return fans(rings[0][None])  # so that the damage is counted when the mesh is built
    axis = int(np.abs(normal).argmax())
    flat = np.ascontiguousarray(points[:, [(axis + 1) % 3, (axis + 2) % 3]])
    ends = np.cumsum([len(ring) for ring in rings], dtype=np.uint32)
    faces = corners[mapbox_earcut.triangulate_float64(flat, ends)].reshape(-1, 3)
    return faces if normal[axis] > 0 else faces[:, ::-1]  # earcut's are all anticlockwise
