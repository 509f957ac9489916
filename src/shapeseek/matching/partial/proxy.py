"""What stands in for a shape in partial registration, as a query and as a match."""

from dataclasses import dataclass

import numpy as np

from shapeseek.geometry import Mesh, PointCloud, Shape
from shapeseek.geometry.bodies import bodies_of
from shapeseek.geometry.sampling import sample_points
from shapeseek.geometry.surfels import Surfels, surfels_of
from shapeseek.geometry.tables import objects_on_table
from shapeseek.geometry.topology import edge_pairs, weld
from shapeseek.matching.partial.point_pairs import pair_histograms

OPEN = 0.005  # a mesh with less of an opening is closed, but for cracks
_WIDE_OPEN = 0.1
_WINDING_SAMPLE = 50_000  # faces


@dataclass(frozen=True, eq=False)
class Proxy:
    whole: Surfels
    objects: list[Surfels]  # that stand on its table, if it has one; the central one first
    histograms: np.ndarray  # of the whole's point pairs
    is_scan: bool  # a cloud, or a mesh as scanners make them
    opening: float  # see `opening_of`; 1 for a cloud

    @property
    def regions(self) -> list[Surfels]:
        """By the numbers that a fit gives: the whole, and then the objects."""
        return [self.whole, *self.objects]


def proxy_of(shape: Shape) -> Proxy | None:
    """None for what has no surface to speak of."""
    opening = opening_of(shape)
    scanned = is_scan(shape, opening)
    # A scanner's faces are too small to have sound normals.
    rough = PointCloud(sample_points(shape, 8192)) if scanned and isinstance(shape, Mesh) else shape
    whole = surfels_of(rough)
    if whole is None:
        return None
    objects = objects_on_table(shape, whole) if opening > _WIDE_OPEN else []
    found = [surfels for surfels in map(surfels_of, objects) if surfels]
    return Proxy(whole, found, pair_histograms(whole), scanned, opening)


def opening_of(shape: Shape) -> float:
    """The area that a mesh's rim spans, as a share of its own: 0 if closed, 1 for a flat sheet.

    It is 0 too if the faces are wound at random, as neither a scanner nor a cut leaves them.
    """
    if not isinstance(shape, Mesh):
        return 1.0
    shares = (shape.face_areas / (shape.area or 1)).astype(np.float32)
    opening = float(np.linalg.norm(shares @ shape.face_normals))
    if opening > OPEN:
        faces = weld(shape.vertices, shape.faces[:_WINDING_SAMPLE])[1]
        first, second = edge_pairs(faces)
        if (faces.ravel()[first] == faces.ravel()[second]).sum() > 0.01 * len(first):
            return 0.0
    return opening


def is_scan(shape: Shape, opening: float) -> bool:
    """A scanned mesh is wide open, with many faces of much the same size, in few bodies."""
    if not isinstance(shape, Mesh):
        return True
    areas = shape.face_areas
    if opening < _WIDE_OPEN or len(areas) < 1000 or np.quantile(areas, 0.25) < areas.mean() / 4:
        return False
    return bool(bodies_of(shape).areas.max() > shape.area / 4)
