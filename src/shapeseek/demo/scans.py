"""A simulated depth camera."""

import numpy as np

from shapeseek.geometry import Mesh, PointCloud
from shapeseek.geometry.pose import principal_frame
from shapeseek.render.cameras import orbit


def depth_view(
    mesh: Mesh, rng: np.random.Generator, table: bool = False, noise: float = 0.005
) -> PointCloud:
    """What a depth camera sees of the mesh lying flat, with noise and a slow warp.

    It is in the camera's frame and the mesh's units. `noise` is a share of the mesh's radius.
    """
    from shapeseek.render.raster import rasterise  # Numba is slow to import

    frame = principal_frame(mesh)
    vertices = frame.local(mesh.vertices) * ([1, 1, 1] if rng.random() < 0.5 else [1, -1, -1])
    faces, floor = mesh.faces, vertices[:, 2].min()
    if table:
        corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * rng.uniform(1.4, 2.2, 2)
        faces = np.r_[faces, len(vertices) + np.array([(0, 1, 2), (0, 2, 3)])]
        vertices = np.r_[vertices, np.c_[corners + rng.uniform(-0.3, 0.3, 2), [floor] * 4]]
    seen = vertices @ orbit(rng.uniform(0, 360), rng.uniform(25, 65))[0].T - [0, 0, 7]
    side, focal = 640, rng.uniform(300, 600)
    screen = np.c_[seen[:, :2] / -seen[:, 2:] * focal + side / 2, -1 / seen[:, 2]]
    hit = rasterise(screen, faces.astype(np.int32), side)
    rows, columns = np.nonzero(hit >= 0)
    rays = np.c_[(np.c_[columns, rows] - side / 2) / focal, -np.ones(len(rows))]
    a, b, c = seen[faces[hit[rows, columns]].T]
    normals = np.cross(b - a, c - a)
    depths = np.vecdot(a, normals) / np.vecdot(rays, normals)
    waves = np.sin(rays[:, :2] @ rng.normal(0, 20, (2, 4)) + rng.uniform(0, 7, 4)).sum(1)
    depths += noise * (rng.normal(size=len(rays)) + 0.6 * waves)
    return PointCloud(rays * depths[:, None] * frame.radius)
