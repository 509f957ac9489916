"""Bend a body's triangles onto its exact surfaces, and halve them until they are seen to fit."""

import numpy as np
from OCP.TopoDS import TopoDS_Face
from scipy.spatial import KDTree

from shapeseek.geometry.bodies import linked
from shapeseek.geometry.shapes import PATCH, CadMesh
from shapeseek.readers.cad.faces import Faces
from shapeseek.readers.cad.meshing import with_finer_outlines
from shapeseek.readers.cad.patch_errors import heights_over_patches, off_parabolas, spills
from shapeseek.readers.cad.sides import Sides, halved, lengths_of, sides_of

# How far a patch may stray: as a share of the body's diagonal, and at most in millimetres.
_ERROR, _MOST_ERROR = 5e-6, 0.002
_MOST_PLAY = 0.015  # mm. Where a file's edges lie off its surfaces, no halving brings them closer
_STRAIGHT = 1e-4  # among sides that bend by less, the longest is cut
_SAME_NODE = 1e-7  # of the diagonal
_ROUNDS = 10
_MOST_GROWTH, _FREE_FACES = 4, 50_000
_QUARTERS = (0.25, 0.75)  # about where a parabola strays most from a curve
_STRIDE = np.array([0.7548776662466927, 0.5698402909980532])  # spreads any number of points evenly


def patches_of(meshed: list[TopoDS_Face]) -> CadMesh:
    faces = Faces(meshed)
    size = float(np.linalg.norm(np.ptp(faces.points, axis=0)))
    mesh, unfit = _fitted(faces, size)
    # Where an outline is straight in space but winds over its surface, halving tangles the face.
    chosen = [meshed[number] for number in unfit]
    if chosen and with_finer_outlines(meshed, chosen, min(_ERROR * size, _MOST_ERROR)):
        finer = _fitted(Faces(meshed), size)[0]
        mesh = min(mesh, finer, key=lambda one: one.patches["error"].max())
    # A patch that is worse than this may cost a proof, but must not hide an edit.
    mesh.patches["error"] = mesh.patches["error"].clip(max=_MOST_PLAY)
    return mesh


def _fitted(faces: Faces, size: float) -> tuple[CadMesh, np.ndarray]:
    """With the numbers of the faces that still do not fit. `faces` gains the new nodes."""
    allowed = np.maximum(min(_ERROR * size, _MOST_ERROR), faces.play.clip(max=_MOST_PLAY) / 3)
    triangles, most = faces.triangles, _MOST_GROWTH * len(faces.triangles) + _FREE_FACES
    bulges, errors = _fit(faces, triangles)
    for _ in range(_ROUNDS):
        is_off = errors > allowed[faces.owners[triangles[:, :1]]]
        if not is_off.any() or len(triangles) > most:
            break
        # Cutting each one's most curved side too keeps the triangles from becoming splinters.
        is_cut, rows = is_off[:, :3], np.flatnonzero(is_off.any(1))
        depths = np.linalg.norm(bulges[rows], axis=2)
        is_cut[rows, (depths + _STRAIGHT * lengths_of(faces, triangles[rows])).argmax(1)] = True
        kept, new = halved(faces, triangles, np.unique(sides_of(triangles)[is_cut]))
        new_bulges, new_errors = _fit(faces, new)
        triangles, bulges = np.r_[triangles[kept], new], np.r_[bulges[kept], new_bulges]
        errors = np.r_[errors[kept], new_errors]
    patches, owners = np.empty(len(triangles), PATCH), faces.owners[triangles[:, 0]]
    is_at_edge = np.isin(triangles, faces.segments["nodes"]).any(1)
    patches["bulges"], patches["curved_ways"] = bulges, faces.curved_ways[owners]
    patches["error"] = np.maximum(
        errors.max(1), faces.play[owners].clip(max=_MOST_PLAY) * is_at_edge
    )
    unfit = np.unique(owners[errors.max(1) > 3 * allowed[owners]])
    return CadMesh(_joined_up(faces, size), triangles, patches=patches), unfit


def _joined_up(faces: Faces, size: float) -> np.ndarray:
    """(N, 3) nodes. Neighbouring faces work out those that they share to different last digits."""
    rows, points = np.unique(faces.segments["nodes"]), faces.points.copy()
    pairs = KDTree(points[rows]).query_pairs(_SAME_NODE * size, output_type="ndarray")
    labels = linked(len(rows), *pairs.T)
    points[rows] = points[rows[np.unique(labels, return_index=True)[1][labels]]]
    return points


def _fit(faces: Faces, triangles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The bulges (F, 3, 3) of patches, and their errors (F, 4): along each side, and inside."""
    keys, first, inverse = np.unique(sides_of(triangles), return_index=True, return_inverse=True)
    sides, inverse = Sides(faces, keys), inverse.reshape(-1, 3)
    side_bulges = sides.at(0.5) - faces.points[sides.ends].mean(1)
    patches, errors = (faces.points, triangles, side_bulges[inverse]), np.zeros((len(triangles), 4))

    # A parabola fits a line or a short arc all but exactly.
    is_simple = faces.is_simple[faces.segments["edge"][sides.segments]]
    rows = np.flatnonzero(~np.where(sides.on_outline, is_simple, faces.is_flat[sides.owners]))
    sides, holders, worst = Sides(faces, keys[rows]), first[rows] // 3, np.zeros(len(keys))
    # Within a face a side may stray sideways. Near its outline, the patch would spill over that.
    is_outer = np.isin(sides.ends, faces.segments["nodes"]).any(1) & faces.is_free[sides.owners]
    is_outer |= sides.on_outline
    parabolas = faces.points, sides.ends[is_outer], side_bulges[rows[is_outer]]
    for share in _QUARTERS:
        points = sides.at(share)
        weights = np.array([1 - share, share]) @ (sides.ends[..., None] == triangles[holders, None])
        off = heights_over_patches(*patches, holders, points, weights)
        off[is_outer] = off_parabolas(*parabolas, points[is_outer])
        worst[rows] = np.maximum(worst[rows], off)
    errors[:, :3] = np.maximum(worst[inverse], spills(*patches))

    rows, weights = _inner_samples(faces, triangles)
    uv = faces.mean_uv(triangles[rows], weights)
    points = faces.on_surfaces(faces.owners[triangles[rows, 0]], uv)
    np.maximum.at(errors[:, 3], rows, heights_over_patches(*patches, rows, points, weights))
    return patches[2], errors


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
