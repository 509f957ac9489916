"""Inspect a scan against its model: from each scanned point to the surface, and not back."""

from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from shapeseek.geometry import Mesh, PointCloud, Shape
from shapeseek.geometry.bodies import linked
from shapeseek.geometry.clouds import nearest_neighbours
from shapeseek.geometry.pose import principal_frame
from shapeseek.geometry.sampling import sample_points
from shapeseek.geometry.subdivision import with_short_edges
from shapeseek.geometry.tables import objects_on_table
from shapeseek.matching.bvh import closest_points
from shapeseek.matching.icp import Correspondences, icp
from shapeseek.matching.partial.placing import Placement
from shapeseek.matching.results import Change, Difference, Place, Side
from shapeseek.matching.surface import Pose, Surface

_MOST_POINTS = 500_000
_FIT_POINTS = 3000
# Shares of the model's diameter, as all lengths here.
_LEAST_TOLERANCE = 2e-4
_QUIET = 2e-4  # noise is averaged down towards this
_MOST_AVERAGED = 31
_SIGMAS = 6  # of the noise that is left, which no point of a large scan passes by chance
_SIMILAR = 0.01


class _Heights(NamedTuple):
    """Of N points over a model."""

    heights: np.ndarray  # (N,), negative inside it
    feet: np.ndarray  # (N, 3)
    normals: np.ndarray  # (N, 3) of the faces that the feet lie on


def inspect(
    model: Mesh, scan: Shape, placement: Placement, scan_is_first: bool, tolerance: float | None
) -> Difference:
    """Lengths are in the units of whichever is first, like the `tolerance`."""
    surface, scan = Surface(model), _measured_part(scan, placement)
    points = scan.vertices if isinstance(scan, Mesh) else scan.points
    pose = _exact_pose(surface, sample_points(PointCloud(points), _FIT_POINTS), placement)
    to_first = pose.inverse if scan_is_first else surface.to_file
    unit, units = to_first.scale, (scan if scan_is_first else model).units

    placed = pose(points)
    over = _heights(surface, placed)
    near, distances = nearest_neighbours(placed, _MOST_AVERAGED)
    spacing = float(np.median(distances[:, :5].max(1)))
    gaps, peaks, noise = _denoised(over.heights, near, spacing)
    allowed = tolerance / unit if tolerance else max(_SIGMAS * noise, _LEAST_TOLERANCE)
    places = []
    for rows in _patches(np.abs(gaps) > allowed, near):
        worst = rows[peaks[rows].argmax()]
        way = "off" if surface.outward is None else "proud" if gaps[worst] > 0 else "sunken"
        x, y, z = to_first(over.feet[worst]).tolist()
        change = Change(f"{{}} {way}", float(peaks[worst] * unit))
        places.append(Place((x, y, z), change.length, len(rows) / len(gaps), change.text(units)))
    places.sort(key=lambda place: -place.deviation)

    fine, on_model, seen = _seen(surface, over, np.abs(gaps), spacing)
    axes, to_model = surface.box_axes(), pose.then(surface.to_file)
    x, y, z = (surface.dimensions(axes) * surface.size).tolist()
    volume = surface.volume * surface.size**3 if surface.volume else None
    shown = Mesh(to_first(fine.vertices), fine.faces)
    model_side = Side(shown, on_model * unit, (x, y, z), model.units, model.area, volume)
    x, y, z = (np.ptp(placed @ axes.T, axis=0) / pose.scale).tolist()
    laid = to_first(placed)
    scan_side = Side(
        Mesh(laid, scan.faces) if isinstance(scan, Mesh) else PointCloud(laid),
        np.abs(gaps) * unit,
        (x, y, z),
        scan.units,
        area=scan.area if isinstance(scan, Mesh) else None,
        volume=None,
    )
    to_own = to_model.inverse if scan_is_first else to_model
    return Difference(
        *((scan_side, model_side) if scan_is_first else (model_side, scan_side)),
        relation=None,
        is_near=False,
        similarity=float((np.abs(gaps) <= _SIMILAR).mean()),
        scale=float(f"{1 / to_own.scale:.6g}"),
        mirrored=False,
        turned=bool(np.trace(to_own.turn) < 2.99),
        deviation=places[0].deviation if places else float(np.abs(gaps).max() * unit),
        tolerance=allowed * unit,
        difference=places[0].description if places else None,
        places=places,
        transform=to_own.matrix,
        seen=seen,
    )


def _measured_part(scan: Shape, placement: Placement) -> Shape:
    """Without its table, and with points all over, but not too many."""
    if placement.object:
        objects = objects_on_table(scan, placement.proxy.whole, _MOST_POINTS)
        known = placement.proxy.regions[placement.object]
        centre = known.placed.mean(0)
        nearest = min(objects, key=lambda one: float(np.linalg.norm(one.points.mean(0) - centre)))
        return PointCloud(nearest.points, scan.units)
    if isinstance(scan, PointCloud):
        count = min(len(scan.points), _MOST_POINTS)
        return PointCloud(np.unique(sample_points(scan, count), axis=0), scan.units)
    corners, faces = np.unique(scan.triangles.reshape(-1, 3), axis=0, return_inverse=True)
    if len(corners) > _MOST_POINTS:
        return _measured_part(PointCloud(corners, scan.units), placement)
    welded = Mesh(corners, faces.reshape(-1, 3), scan.units)
    if placement.proxy.is_scan:
        return welded
    return with_short_edges(welded, 0.02 * principal_frame(scan).radius)[0]


def _exact_pose(model: Surface, points: np.ndarray, placement: Placement) -> Pose:
    """The best of the placement's poses on the very faces: a nearly symmetric part has several."""

    def correspond(placed: np.ndarray, _: np.ndarray) -> Correspondences:
        heights, feet, normals = _heights(model, placed)
        # Beyond an edge it is the edge that draws a point, and not either face's plane.
        is_off = np.abs(heights) > 1e-9
        normals[is_off] = (placed - feet)[is_off] / heights[is_off, None]
        return Correspondences(normals, heights, np.abs(heights))

    def polished(start: np.ndarray) -> Pose:
        matrix = icp(points, start, correspond, 20, scale=not placement.is_to_scale)
        scale = Pose.of(start if placement.is_to_scale else matrix).scale
        return Pose.of(matrix)._replace(scale=scale)

    centre = Pose(np.eye(3), 1.0, points.mean(0))  # a survey's coordinates are large
    points = points - centre.shift
    poses = [polished(model.to_file.inverse.matrix @ m @ centre.matrix) for m in placement.matrices]
    gaps = [np.abs(_heights(model, pose(points)).heights) / pose.scale for pose in poses]
    width = max(2 * min(map(np.median, gaps)), _LEAST_TOLERANCE / poses[0].scale)
    best = np.argmin([np.log1p((some / width) ** 2).mean() for some in gaps])
    return centre.inverse.then(poses[best])


def _heights(model: Surface, points: np.ndarray) -> _Heights:
    distances, faces, weights = closest_points(model.bvh, points)
    feet, normals = model.at(faces, weights)
    normals = normals if model.outward is None else normals * model.outward[faces, None]
    return _Heights(np.copysign(distances, np.vecdot(points - feet, normals)), feet, normals)


def _outward(model: Surface) -> np.ndarray:
    """(F, 3)"""
    return model.normals if model.outward is None else model.normals * model.outward[:, None]


def _denoised(
    heights: np.ndarray, near: np.ndarray, spacing: float
) -> tuple[np.ndarray, np.ndarray, float]:
    """Heights (N,) without strays and most noise; sizes (N,) that spare a peak; the noise left.

    Noise is what neighbours disagree by, so a part that is too large all over does not pass for it.
    """
    noise = float(np.quantile(np.abs(heights - heights[near[:, 1]]), 0.75)) / 1.63
    usual = np.median(heights[near[:, :5]], 1)
    heights = np.where(np.abs(heights - usual) > max(_SIGMAS * noise, spacing), usual, heights)
    count = int(np.clip((noise / _QUIET) ** 2, 1, near.shape[1] - 1)) | 1
    smooth = np.median(heights[near[:, :count]], 1)
    peaks = np.maximum(np.abs(smooth), np.abs(heights) - _SIGMAS * noise)
    return smooth, peaks, noise * min(1, 1.25 / count**0.5)


def _patches(differs: np.ndarray, near: np.ndarray) -> list[np.ndarray]:
    """The rows of each group of neighbours that differ."""
    rows, columns = np.nonzero(differs[:, None] & differs[near])
    labels, own = linked(len(near), rows, near[rows, columns]), np.flatnonzero(differs)
    own = own[np.argsort(labels[own], kind="stable")]
    return np.split(own, np.flatnonzero(np.diff(labels[own])) + 1) if len(own) else []


def _seen(
    model: Surface, over: _Heights, gaps: np.ndarray, spacing: float
) -> tuple[Mesh, np.ndarray, float]:
    """The model cut fine, the gap (V,) at each vertex or NaN if unseen, and the share seen."""
    fine, parents = with_short_edges(Mesh(model.vertices, model.faces))
    reach = max(1.8 * spacing, 0.004)
    # With their normals, so that one side of a thin wall does not vouch for the other.
    scanned = KDTree(np.c_[over.feet, 0.7 * reach * over.normals])
    middles = np.c_[fine.triangles.mean(1), 0.7 * reach * _outward(model)[parents]]
    distances, rows = scanned.query(middles, distance_upper_bound=reach)
    is_seen = np.isfinite(distances)
    at_vertices = np.full(len(fine.vertices), np.nan)
    np.fmax.at(at_vertices, fine.faces[is_seen], gaps[rows[is_seen], None])
    return fine, at_vertices, float(np.average(is_seen, weights=fine.face_areas))
