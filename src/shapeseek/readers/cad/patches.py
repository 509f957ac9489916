"""Bend a body's triangles onto its exact surfaces, and halve them until they are seen to fit."""

from typing import NamedTuple

import numpy as np
from OCP.TopoDS import TopoDS_Face
from scipy.spatial import KDTree

from shapeseek.geometry.bodies import linked
from shapeseek.geometry.shapes import PATCH, CadMesh
from shapeseek.matching.triangles import heights_over_patches, off_parabolas, spills
from shapeseek.readers.cad.faces import Faces
from shapeseek.readers.cad.meshing import with_finer_outlines

# How far a patch may stray: as a share of the body's diagonal, and at most in millimetres.
_ERROR, _MOST_ERROR = 5e-6, 0.002
_MOST_PLAY = 0.015  # mm. Where a file's edges lie off its surfaces, no halving brings them closer
_STRAIGHT = 1e-4  # among sides that bend by less, the longest is cut
_SAME_NODE = 1e-7  # of the diagonal
_ROUNDS = 10
_MOST_GROWTH, _FREE_FACES = 4, 50_000
_QUARTERS = (0.25, 0.75)  # about where a parabola strays most from a curve
_STRIDE = np.array([0.7548776662466927, 0.5698402909980532])  # spreads any number of points evenly


class _Fit(NamedTuple):
    """Of F patches."""

    bulges: np.ndarray  # (F, 3, 3)
    errors: np.ndarray  # (F, 4): along each edge, and inside


def patches_of(meshed: list[TopoDS_Face]) -> CadMesh:
    faces = Faces(meshed)
    size = float(np.linalg.norm(np.ptp(faces.points, axis=0)))
    mesh, unfit = _fitted(faces, size)
    # Where an outline is straight in space but winds over its surface, halving tangles the face.
    chosen = [meshed[number] for number in unfit]
    if chosen and with_finer_outlines(meshed, chosen, min(_ERROR * size, _MOST_ERROR)):
        mesh = min(
            mesh, _fitted(Faces(meshed), size)[0], key=lambda one: one.patches["error"].max()
        )
    # A patch that is worse than this may cost a proof, but must not hide an edit.
    mesh.patches["error"] = mesh.patches["error"].clip(max=_MOST_PLAY)
    return mesh


def _fitted(faces: Faces, size: float) -> tuple[CadMesh, np.ndarray]:
    """With the numbers of the faces that still do not fit. `faces` gains the new nodes."""
    allowed = np.maximum(min(_ERROR * size, _MOST_ERROR), faces.play.clip(max=_MOST_PLAY) / 3)
    triangles = faces.triangles
    fit, most = _fit(faces, triangles), _MOST_GROWTH * len(triangles) + _FREE_FACES
    for _ in range(_ROUNDS):
        is_off = fit.errors > allowed[faces.owners[triangles[:, :1]]]
        if not is_off.any() or len(triangles) > most:
            break
        # Cutting each one's most curved side too keeps the triangles from becoming splinters.
        is_cut, rows = is_off[:, :3], np.flatnonzero(is_off.any(1))
        depths = np.linalg.norm(fit.bulges[rows], axis=2) + _STRAIGHT * _lengths(
            faces, triangles[rows]
        )
        is_cut[rows, depths.argmax(1)] = True
        kept, new = _halved(faces, triangles, np.unique(_sides(triangles)[is_cut]))
        triangles = np.r_[triangles[kept], new]
        fit = _Fit(
            *(np.r_[old[kept], more] for old, more in zip(fit, _fit(faces, new), strict=True))
        )
    patches, owners = np.empty(len(triangles), PATCH), faces.owners[triangles[:, 0]]
    is_at_edge = np.isin(triangles, faces.segments["nodes"]).any(1)
    play = faces.play[owners].clip(max=_MOST_PLAY) * is_at_edge
    patches["bulges"], patches["error"] = fit.bulges, np.maximum(fit.errors.max(1), play)
    patches["curved_ways"] = faces.curved_ways[owners]
    unfit = np.unique(owners[fit.errors.max(1) > 3 * allowed[owners]])
    return CadMesh(_joined_up(faces, size), triangles, patches=patches), unfit


def _joined_up(faces: Faces, size: float) -> np.ndarray:
    """(N, 3) nodes. Neighbouring faces work out those that they share to different last digits."""
    rows, points = np.unique(faces.segments["nodes"]), faces.points.copy()
    labels = linked(
        len(rows), *KDTree(points[rows]).query_pairs(_SAME_NODE * size, output_type="ndarray").T
    )
    points[rows] = points[rows[np.unique(labels, return_index=True)[1][labels]]]
    return points


def _fit(faces: Faces, triangles: np.ndarray) -> _Fit:
    sides, first, inverse = np.unique(_sides(triangles), return_index=True, return_inverse=True)
    ends, segments, inverse = _ends(sides), _segments_of(faces, sides), inverse.reshape(-1, 3)
    side_bulges = _along(faces, ends, segments, 0.5) - faces.points[ends].mean(1)
    bulges, errors = side_bulges[inverse], np.zeros((len(triangles), 4))

    def heights(rows: np.ndarray, points: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return heights_over_patches(faces.points, triangles, bulges, rows, points, weights)

    # A parabola fits a line or a short arc all but exactly.
    is_simple = faces.is_simple[faces.segments["edge"][segments]]
    rows = np.flatnonzero(
        ~np.where(segments < 0, faces.is_flat[faces.owners[ends[:, 0]]], is_simple)
    )
    ends, segments, holders = ends[rows], segments[rows], first[rows] // 3
    # Within a face a side may stray sideways. Near its outline, the patch would spill over that.
    is_outer = (segments >= 0) | np.isin(ends, faces.segments["nodes"]).any(1) & faces.is_free[
        faces.owners[ends[:, 0]]
    ]
    worst = np.zeros(len(sides))
    for share in _QUARTERS:
        points = _along(faces, ends, segments, share)
        weights = np.array([1 - share, share]) @ (ends[..., None] == triangles[holders, None])
        off = heights(holders, points, weights)
        off[is_outer] = off_parabolas(
            faces.points, ends[is_outer], side_bulges[rows[is_outer]], points[is_outer]
        )
        worst[rows] = np.maximum(worst[rows], off)
    errors[:, :3] = np.maximum(worst[inverse], spills(faces.points, triangles, bulges))

    rows, weights = _inner_samples(faces, triangles)
    points = faces.on_surfaces(
        faces.owners[triangles[rows, 0]], _mean_uv(faces, triangles[rows], weights)
    )
    np.maximum.at(errors[:, 3], rows, heights(rows, points, weights))
    return _Fit(bulges, errors)


def _inner_samples(faces: Faces, triangles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Rows (P,) and weights (P, 3): each curved triangle's middle, and a point for each knot."""
    owners = faces.owners[triangles[:, 0]]
    corners = faces.uv[triangles] * faces.knots_per_unit[owners, None]
    knots = np.nan_to_num(np.fmax.reduce(corners, 1) - np.fmin.reduce(corners, 1))
    counts = ((1 + knots).prod(1) * ~faces.is_flat[owners]).astype(int)
    rows = np.repeat(np.arange(len(triangles)), counts)
    steps = np.arange(len(rows)) - (np.cumsum(counts) - counts)[rows]
    square = (1 / 3 + steps[:, None] * _STRIDE) % 1
    folded = np.where(square.sum(1, keepdims=True) > 1, 1 - square, square)
    return rows, np.c_[1 - folded.sum(1), folded]


def _halved(
    faces: Faces, triangles: np.ndarray, sides: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Cut these sides in two. Returns (F,) which triangles stay, and the new ones (G, 3)."""
    # The face across an outline is cut at the same place, or the body would not be closed.
    cut = _segments_of(faces, sides)
    places = faces.segments["edge"] + 1j * faces.segments["t"].mean(1)
    twins = faces.segments["nodes"][np.isin(places, places[cut[cut >= 0]])]
    sides = np.union1d(sides, _keys(*twins.T))
    middles = _add_middles(faces, sides)

    kept = np.isin(_sides(triangles), sides).sum(1) == 0
    done, open_ = [], triangles[~kept]
    while len(open_):
        keys = _sides(open_)
        is_cut = np.isin(keys, sides)
        done.append(open_[~is_cut.any(1)])
        rows = np.flatnonzero(is_cut.any(1))
        side = np.where(is_cut, _lengths(faces, open_), -1)[rows].argmax(1)
        a, b, c = (open_[rows, (side + turn) % 3] for turn in range(3))
        middle = middles[np.searchsorted(sides, keys[rows, side])]
        open_ = np.r_[np.c_[a, middle, c], np.c_[middle, b, c]]
    return kept, np.concatenate(done)


def _add_middles(faces: Faces, sides: np.ndarray) -> np.ndarray:
    """(S,): the numbers of new nodes, half-way along the sides."""
    ends, segments = _ends(sides), _segments_of(faces, sides)
    middles, on_outline = len(faces.points) + np.arange(len(sides)), segments >= 0
    uv, cut = _mean_uv(faces, ends, np.full(2, 0.5)), segments[on_outline]
    t = faces.segments["t"][cut].mean(1)
    uv[on_outline] = faces.uv_of(faces.segments["use"][cut], t, uv[on_outline])
    faces.points = np.r_[faces.points, _along(faces, ends, segments, 0.5)]
    faces.uv, faces.owners = np.r_[faces.uv, uv], np.r_[faces.owners, faces.owners[ends[:, 0]]]
    later = faces.segments[cut]
    later["nodes"][:, 0] = faces.segments["nodes"][cut, 1] = middles[on_outline]
    later["t"][:, 0] = faces.segments["t"][cut, 1] = t
    faces.segments = np.concatenate([faces.segments, later])
    return middles


def _along(faces: Faces, ends: np.ndarray, segments: np.ndarray, share: float) -> np.ndarray:
    """(S, 3): the true points at a share of the way between the nodes (S, 2)."""
    weights = np.array([1 - share, share])
    points, owners = weights @ faces.points[ends], faces.owners[ends[:, 0]]
    inner = (segments < 0) & ~faces.is_flat[owners]
    points[inner] = faces.on_surfaces(owners[inner], _mean_uv(faces, ends[inner], weights))
    outline = faces.segments[segments[segments >= 0]]
    points[segments >= 0] = faces.on_curves(outline["edge"], np.sort(outline["t"]) @ weights)
    return points


def _mean_uv(faces: Faces, nodes: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """(P, 2) among the nodes (P, K). A line to a pole keeps its longitude."""
    uv = faces.uv[nodes]
    weights = weights[..., None] * ~np.isnan(uv)
    return (np.nan_to_num(uv) * weights).sum(1) / weights.sum(1).clip(1e-300)


def _segments_of(faces: Faces, sides: np.ndarray) -> np.ndarray:
    """(S,): the segment of an outline that each of the sorted sides is, or -1."""
    keys, found = _keys(*faces.segments["nodes"].T), np.full(len(sides), -1)
    at = np.searchsorted(sides, keys).clip(max=len(sides) - 1)
    found[at[sides[at] == keys]] = np.flatnonzero(sides[at] == keys)
    return found


def _lengths(faces: Faces, triangles: np.ndarray) -> np.ndarray:
    """(F, 3)"""
    return np.linalg.norm(faces.points[triangles] - faces.points[np.roll(triangles, -1, 1)], axis=2)


def _sides(triangles: np.ndarray) -> np.ndarray:
    """(F, 3) keys"""
    return _keys(triangles, np.roll(triangles, -1, 1))


def _keys(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    return np.minimum(one, other) << 32 | np.maximum(one, other)


def _ends(keys: np.ndarray) -> np.ndarray:
    """(S, 2)"""
    return np.c_[keys >> 32, keys & 0xFFFFFFFF]
