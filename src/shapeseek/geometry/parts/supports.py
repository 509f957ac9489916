"""Print supports: thin struts that rise from the bed or a raft, and hold a figure above it."""

import numpy as np

from shapeseek.geometry.bodies import Bodies, bodies_of, boxes_around, linked, submesh
from shapeseek.geometry.integrals import arrays, low_moments
from shapeseek.geometry.parts.solids import closure
from shapeseek.geometry.shapes import Mesh
from shapeseek.geometry.topology import edge_pairs

Spans = tuple[np.ndarray, np.ndarray]  # (F,) each: the lowest and the highest Z of each face

_FEWEST_STRUTS = 6
_FEWEST_SIDES = 6  # faces around a strut
_CUTS = (0.015, 0.04, 0.1, 0.2)  # heights, as shares of the whole, at which struts are counted
# Shares of the longest side.
_STRUT_WIDTH = 0.08
_RAFT_HEIGHT = 0.06
_TOUCH = 0.002
_CREASE, _HALF_CREASE = np.cos(np.radians([15, 7.5]))


def figure_on_supports(mesh: Mesh) -> Mesh | None:
    """What the supports hold, if the mesh is a supported print with Z up."""
    bodies = bodies_of(mesh)
    bed, top = bodies.boxes[:, 0, 2].min(), bodies.boxes[:, 1, 2].max()
    size = float(mesh.extents.max())
    heights = mesh.vertices[:, 2].copy()[mesh.faces.T.copy()]  # rows that are quick to compare
    spans = heights.min(0), heights.max(0)
    cuts = (bed + share * (top - bed) for share in _CUTS)
    if not any(_strut_width(mesh, spans, cut) < _STRUT_WIDTH * size for cut in cuts):
        return None
    is_figure = _held(bodies, spans, size)
    # Supports that are fused, with the figure or with each other, still meet in creases.
    patches = bodies if is_figure is not None else _between_creases(bodies)
    if patches is not bodies and bodies.areas @ closure(bodies).is_solid > 0.9 * mesh.area:
        is_figure = _held(patches, spans, size)
        is_free = (bodies.boxes[:, 0, 2] > bed + _RAFT_HEIGHT * size)[bodies.labels]
        if is_figure is not None:
            is_apart = mesh.face_areas @ is_free > mesh.face_areas @ (is_figure & ~is_free)
            is_figure = is_free if is_apart else is_figure | is_free
    return None if is_figure is None else submesh(mesh, is_figure)


def _held(pieces: Bodies, spans: Spans, size: float) -> np.ndarray | None:
    """(F,) bool: the faces of the pieces that the others hold up."""
    if len(pieces) == 1:
        return None
    is_support = _supports(pieces, spans[0].min(), size)
    return ~is_support[pieces.labels] if _hold_up(pieces, is_support, spans, size) else None


def _strut_width(mesh: Mesh, spans: Spans, height: float) -> float:
    """The usual width of the things that a level cut goes through, if they could all be struts."""
    is_cut = (spans[0] < height) & (spans[1] >= height)
    if is_cut.sum() < _FEWEST_SIDES * _FEWEST_STRUTS:
        return np.inf
    cut = bodies_of.__wrapped__(submesh(mesh, is_cut))
    widths = np.ptp(cut.boxes[..., :2], axis=1).max(1)
    if len(cut) < _FEWEST_STRUTS or np.median(np.bincount(cut.labels)) < _FEWEST_SIDES:
        return np.inf
    return float(np.median(widths)) if widths.max() < 0.4 * mesh.extents.max() else np.inf


def _supports(pieces: Bodies, bed: float, size: float) -> np.ndarray:
    """(B,) bool: the raft, and the thin pieces that stand on it, on the bed, or on one another."""
    boxes, touch = pieces.boxes, _TOUCH * size
    is_raft = boxes[:, 1, 2] < bed + _RAFT_HEIGHT * size
    is_thin = _widths(pieces) < _STRUT_WIDTH * size
    is_support = is_raft | (is_thin & (boxes[:, 0, 2] < bed + touch))
    feet = _lowest_points(pieces)
    new = np.flatnonzero(is_support)
    while len(new) and len(waiting := np.flatnonzero(is_thin & ~is_support)):
        rests = np.zeros(len(waiting), bool)
        for low, high in boxes[new]:
            rests |= ((feet[waiting] >= low - touch) & (feet[waiting] <= high + touch)).all(1)
        is_support[new := waiting[rests]] = True
    return is_support


def _hold_up(pieces: Bodies, is_support: np.ndarray, spans: Spans, size: float) -> bool:
    """Legs end level with each other, or are few. Supports follow the figure's underside."""
    if pieces.areas[~is_support].sum() < 0.05 * pieces.areas.sum():
        return False
    bed, underside = spans[0].min(), pieces.boxes[~is_support, 0, 2].min()
    tops, lift = pieces.boxes[is_support, 1, 2], underside - bed
    if tops.max(initial=bed) < underside - _TOUCH * size:
        return False
    if _strut_width(pieces.mesh, spans, underside - 0.2 * lift) > lift / 2:
        return False
    levels = np.unique(np.round((tops[tops > underside] - bed) / (0.01 * size)))
    footprints = np.ptp(pieces.boxes[is_support][..., :2], axis=1).prod(1)
    figure = np.ptp(pieces.boxes[~is_support][..., :2].reshape(-1, 2), axis=0).prod()
    has_raft = footprints[tops < underside].sum() > 0.3 * figure
    return bool(has_raft or len(levels) >= 4)


def _widths(pieces: Bodies) -> np.ndarray:
    """(B,): the diameter of a round bar that spreads as much, across its length, as each piece."""
    labels, mesh, centres = pieces.labels, pieces.mesh, pieces.boxes.mean(1)
    weights = mesh.face_areas / pieces.areas.clip(1e-300)[labels]
    means, moments = low_moments(*arrays(mesh.vertices, mesh.faces), weights, labels, centres)
    return np.sqrt(
        8 * np.linalg.eigvalsh(moments - means[:, None] * means[..., None])[:, 1].clip(0)
    )


def _lowest_points(pieces: Bodies) -> np.ndarray:
    """(B, 3)"""
    faces, heights = pieces.mesh.faces, pieces.mesh.vertices[:, 2]
    rows, corners = np.nonzero(heights[faces] == pieces.boxes[pieces.labels, 0, 2, None])
    points = np.empty((len(pieces), 3))
    points[pieces.labels[rows]] = pieces.mesh.vertices[faces[rows, corners]]
    return points


def _between_creases(bodies: Bodies) -> Bodies:
    """The patches that are left when the mesh is cut along its hollow edges."""
    mesh, faces = bodies.mesh, bodies.places[bodies.mesh.faces]
    normals, numbers = mesh.face_normals, np.arange(len(faces))
    # Pairing edges is slow, so the faces around a smooth vertex are linked through one of them.
    owners, is_rough = np.empty(len(bodies.places), np.int64), np.zeros(len(bodies.places), bool)
    owners[faces] = numbers[:, None]
    owners_normals = normals.take(owners, axis=0, mode="clip")
    for corners in faces.T:
        cosines = np.einsum("fx,fx->f", normals, owners_normals.take(corners, axis=0))
        is_rough[corners[cosines < _HALF_CREASE]] = True
    if not is_rough.any():
        return bodies
    rough = is_rough[faces]
    around, near = np.nonzero(~rough)[0], np.flatnonzero(rough.any(1))
    first, second = (near[edges // 3] for edges in edge_pairs(faces[near]))
    across = (mesh.vertices[mesh.faces[second]] - mesh.vertices[mesh.faces[first]]).sum(1)
    is_hollow = np.vecdot(normals[first], across) > 0
    joins = ~is_hollow | (np.vecdot(normals[first], normals[second]) >= _CREASE)
    links = np.r_[first[joins], around], np.r_[second[joins], owners[faces[~rough]]]
    labels = linked(len(faces), *links)
    if labels.max() < len(bodies):
        return bodies
    corners = mesh.triangles
    boxes = boxes_around(np.stack([corners.min(1), corners.max(1)], 1), labels)
    return Bodies(mesh, labels, np.bincount(labels, mesh.face_areas), boxes, bodies.places)
