"""Generated shapes on which the default encoder is calibrated. No outside data is needed."""

from dataclasses import replace

import numpy as np
from PIL import Image

from shapeseek.encoders.encoding import l2_normalise
from shapeseek.encoders.runtime import Graph
from shapeseek.geometry import Mesh, PointCloud, Shape
from shapeseek.geometry.sampling import sample_points
from shapeseek.geometry.scene import joined
from shapeseek.geometry.solids import box, circle, extrude, moved, revolve, tube
from shapeseek.render import Look, draw_views, random_cameras


def calibration_views(look: Look) -> np.ndarray:
    """(96, S, S) uint8: lumpy, thin and boxy meshes, some clouds, and some busy pictures."""
    rng = np.random.default_rng(0)
    views = []
    for n in range(96):
        shape: Shape = joined(*(random_piece(rng) for _ in range(1 + n % 7)))
        if n % 16 == 0:
            shape = PointCloud(sample_points(shape, 1024))
        view = draw_views(shape, look, random_cameras(1, rng, anywhere=True))[0]
        if n % 8 == 1:
            grain = rng.integers(0, 256, (4 + n // 3,) * 2, dtype=np.uint8)
            clutter = np.asarray(Image.fromarray(grain).resize(view.shape))
            view = np.where(view == 255, clutter, view)
        views.append(view)
    return np.array(views)


def cloud_offset(view_graph: Graph, look: Look) -> np.ndarray:
    """(D,): how the unit features of a slightly noisy scan's views differ from its mesh's."""
    rng = np.random.default_rng(1)
    differences = []
    for n in range(40):
        mesh = joined(*(random_piece(rng) for _ in range(1 + n % 5)))
        noise = rng.normal(0, 0.002 * np.linalg.norm(mesh.extents), (2048, 3))
        scan = PointCloud(sample_points(mesh, 2048) + noise)
        cameras = random_cameras(2, rng, anywhere=True)
        rough, clean = (draw_views(s, replace(look, cameras="ring"), cameras) for s in (scan, mesh))
        differences.append(l2_normalise(view_graph(rough)) - l2_normalise(view_graph(clean)))
    # A little less than all of it, since denser scans look more like their meshes.
    return 0.8 * np.mean(differences, (0, 1))


def random_piece(rng: np.random.Generator) -> Mesh:
    kind = rng.integers(4)
    if kind == 0:
        piece = box(*rng.uniform(0.05, 2, 3))
    elif kind == 1:
        radii = np.r_[0, rng.uniform(0.1, 0.8, 6), 0]
        piece = revolve(np.c_[radii, np.sort(rng.uniform(-1, 1, 8))])
    elif kind == 2:
        piece = tube(rng.normal(0, 0.25, (12, 3)).cumsum(0), rng.uniform(0.02, 0.15))
    else:
        outline = circle(np.tile(rng.uniform(0.6, 1, 4), 8))
        piece = extrude(outline, rng.uniform(0.05, 1), circle(rng.uniform(0.1, 0.5)))
    return moved(piece, rng.normal(0, 0.4, 3), rng.integers(0, 4, 3) * 90)
