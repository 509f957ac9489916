"""Pieces of a mesh, for benchmarks/scans.py. Lengths stay in the mesh's units."""

import manifold3d
import numpy as np
import trimesh
from scipy.spatial.transform import Rotation

from shapeseek.geometry import Mesh, PointCloud, Shape
from shapeseek.geometry.pose import principal_frame


def open_piece(mesh: Mesh, rng: np.random.Generator) -> Mesh:
    """From 35% to 70% of the surface, cut off by any plane."""
    normal, origin = _cut(mesh, rng)
    cut = trimesh.intersections.slice_faces_plane(mesh.vertices, mesh.faces, normal, origin)
    return Mesh(cut[0], cut[1])


def broken_piece(mesh: Mesh, rng: np.random.Generator) -> Mesh | None:
    """Likewise, but closed by a rough face. None unless the mesh is a solid."""
    welded = trimesh.Trimesh(mesh.vertices, mesh.faces)
    if not welded.is_volume:
        return None
    solid = manifold3d.Manifold(
        manifold3d.Mesh(welded.vertices.astype(np.float32), welded.faces.astype(np.uint32))
    )
    normal, origin = _cut(mesh, rng)
    radius = principal_frame(mesh).radius
    block = trimesh.creation.box([5, 5, 5]).subdivide().subdivide().subdivide().subdivide()
    block = block.subdivide()
    corners = block.vertices + rng.normal([0, 0, 2.5], 0.02, block.vertices.shape)
    corners = Rotation.align_vectors(normal, [0, 0, 1])[0].apply(corners) * radius + origin
    kept = manifold3d.Mesh(corners.astype(np.float32), block.faces.astype(np.uint32))
    piece = (solid ^ manifold3d.Manifold(kept)).to_mesh()
    if not len(piece.tri_verts):
        return None
    return Mesh(np.array(piece.vert_properties, float), np.array(piece.tri_verts, int))


def moved(shape: Shape, rng: np.random.Generator, scale: float) -> Shape:
    """Turned and shifted at random, and scaled."""
    points = shape.vertices if isinstance(shape, Mesh) else shape.points
    shift = rng.uniform(-3, 3, 3) * shape.extents.max()
    points = (Rotation.random(rng=rng).apply(points) + shift) * scale
    return Mesh(points, shape.faces) if isinstance(shape, Mesh) else PointCloud(points)


def _cut(mesh: Mesh, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """A normal and a point of a plane, which more likely runs across the length than along it."""
    frame = principal_frame(mesh)
    normal = (rng.normal(size=3) * frame.spread) @ frame.axes
    normal /= np.linalg.norm(normal)
    heights = trimesh.Trimesh(mesh.vertices, mesh.faces).sample(2000, seed=0) @ normal
    along = np.quantile(heights, rng.uniform(0.3, 0.65)) - frame.centre @ normal
    return normal, frame.centre + along * normal
