"""The object in a file, without the specks, floating points and ground plane that came with it."""

import numpy as np

from shapeseek.geometry.bodies import Bodies, bodies_of, boxes_around, linked
from shapeseek.geometry.pose import principal_frame
from shapeseek.geometry.sampling import sample_points
from shapeseek.geometry.shapes import Mesh, PointCloud, Shape

# The most that strays make up: of a mesh's area, and of a cloud's points.
_STRAY_AREA, _STRAY_POINTS = 0.01, 0.05
_GAP = 0.05  # of the object's diagonal; nothing that lies nearer is a stray
_SAMPLE = 4096
# A ground is no thicker than this share of its width, and what stands on it covers little of it.
_GROUND_THICKNESS, _GROUND_COVERED = 0.005, 0.25


def without_strays(shape: Shape) -> Shape:
    """The shape itself, if it has none."""
    return _mesh_object(shape) if isinstance(shape, Mesh) else _cloud_object(shape)


def _mesh_object(mesh: Mesh) -> Mesh:
    bodies = bodies_of(mesh)
    if len(bodies) == 1:
        return mesh
    is_largest = np.arange(len(bodies)) == bodies.areas.argmax()
    rest = _near_the_bulk(bodies.boxes, bodies.areas * ~is_largest, _STRAY_AREA) & ~is_largest
    kept = _near_the_bulk(bodies.boxes, bodies.areas, _STRAY_AREA)
    return bodies.joined(rest if _is_ground(bodies, is_largest, rest) else kept)


def _near_the_bulk(boxes: np.ndarray, weights: np.ndarray, share: float) -> np.ndarray:
    """(B,) bool for boxes (B, 2, 3). False for the lightest, if they lie far off for their size."""
    order = np.argsort(weights, kind="stable")
    bulk = order[np.cumsum(weights[order]) >= share * weights.sum()]
    low, high = boxes[bulk, 0].min(0), boxes[bulk, 1].max(0)
    gaps = np.linalg.norm(np.maximum(low - boxes[:, 1], boxes[:, 0] - high).clip(0), axis=1)
    sizes = np.linalg.norm(boxes[:, 1] - boxes[:, 0], axis=1)
    return gaps <= np.maximum(2 * sizes, _GAP * np.linalg.norm(high - low))


def _is_ground(bodies: Bodies, sheet: np.ndarray, rest: np.ndarray) -> bool:
    """Is the body marked in `sheet` a plain, flat surface on which the `rest` stands?"""
    if bodies.areas[sheet][0] < 0.3 * bodies.areas.sum() or not bodies.areas[rest].any():
        return False
    spans = [np.linalg.norm(np.ptp(bodies.boxes[some], axis=(0, 1))) for some in (sheet, rest)]
    if spans[1] > 0.75 * spans[0]:  # which spares most meshes the rest
        return False
    ground = bodies.joined(sheet)
    frame = principal_frame(ground)
    under = frame.local(ground.vertices)
    length, width = 12**0.5 * frame.spread[:2] / frame.radius  # if it is a rectangle
    thickness = np.ptp(under[:, 2])
    # A rectangle or a disc, with one side or two. With holes or another outline it is a part.
    sides = ground.area / (length * width * frame.radius**2 or np.inf)
    if thickness > _GROUND_THICKNESS * width or not (0.99 < sides < 1.06 or 1.98 < sides < 2.12):
        return False
    above = frame.local(bodies.joined(rest).vertices)
    low, high, (*footprint, height) = above.min(0), above.max(0), np.ptp(above, axis=0)
    return bool(
        np.prod(footprint) < _GROUND_COVERED * length * width
        and (low[:2] >= under.min(0)[:2]).all()
        and (high[:2] <= under.max(0)[:2]).all()
        and min(abs(low[2]), abs(high[2])) < thickness + 0.1 * height
        and height > 3 * thickness
    )


def _cloud_object(cloud: PointCloud) -> PointCloud:
    """The points in the box around the clusters of a sample that are no strays."""
    from shapeseek.geometry.clouds import nearest_neighbours  # SciPy is slow to import

    points = np.unique(sample_points(cloud, min(len(cloud.points), _SAMPLE)), axis=0)
    if len(points) < 1 / _STRAY_POINTS:
        return cloud
    near, distances = nearest_neighbours(points, 7)
    reach = 2 * np.quantile(distances[:, -1], 0.75)
    rows, columns = np.nonzero(distances <= reach)
    labels = linked(len(points), rows, near[rows, columns])
    boxes = boxes_around(np.stack([points, points], 1), labels)
    kept = boxes[_near_the_bulk(boxes, np.bincount(labels), _STRAY_POINTS)]
    low, high = kept[:, 0].min(0), kept[:, 1].max(0)
    # A sample misses the very tips, so a cloud that is only a little larger is left whole.
    margin = max(reach, _GAP * np.linalg.norm(high - low))
    if (cloud.extents < high - low + 3 * margin).all():
        return cloud
    inside = ((cloud.points >= low - margin) & (cloud.points <= high + margin)).all(1)
    return PointCloud(cloud.points[inside], cloud.units)
