"""Plates, assemblies and supported prints, made of simple solids."""

import numpy as np
import trimesh
from manifold3d import Manifold, OpType
from manifold3d import Mesh as Solid
from scipy.spatial.transform import Rotation

from shapeseek.geometry import Mesh
from shapeseek.geometry.sampling import sample_points
from shapeseek.geometry.scene import joined
from shapeseek.geometry.solids import box, moved, revolve


def mesh_of(solid):
    made = solid.to_mesh()
    return Mesh(np.array(made.vert_properties, float), np.array(made.tri_verts, np.int64))


def flange(length=60, bore=5.2, sides=24):
    """A plate with four holes, at (10, 10) and so on, and a lug that gives it a hand."""
    solid = Manifold.cube((length, 40, 6)) + Manifold.cube((8, 5, 11)).translate((20, 0, 0))
    for place in [(10, 10), (10, 30), (length - 10, 10), (length - 10, 30)]:
        solid -= Manifold.cylinder(6, bore / 2, -1, sides).translate((*place, 0))
    return mesh_of(solid)


def pin(sides=24):
    """Its head lies on Z = 0, with the shank below."""
    head = Manifold.cylinder(3, 4, -1, 6)
    return mesh_of(head + Manifold.cylinder(15, 2.5, -1, sides).translate((0, 0, -14)))


def figure():
    """A smooth, lopsided lump about 40 long."""
    ball = trimesh.creation.icosphere(3)
    x, y, z = ball.vertices.T
    swell = 1 + 0.25 * np.sin(3 * x + 1) * np.cos(2 * y + z)
    return Mesh(ball.vertices * swell[:, None] * (20, 13, 9), np.array(ball.faces))


def pose(x=0, y=0, z=0, turn=(0, 0, 0)):
    """(4, 4)"""
    matrix = np.eye(4)
    matrix[:3, :3] = Rotation.from_euler("xyz", turn, degrees=True).as_matrix()
    matrix[:3, 3] = x, y, z
    return matrix


def at(mesh, matrix):
    faces = mesh.faces if np.linalg.det(matrix) > 0 else mesh.faces[:, ::-1]
    return Mesh(mesh.vertices @ matrix[:3, :3].T + matrix[:3, 3], faces)


def bolted():
    """(name, mesh, matrices): a flange, and a pin in each of its holes."""
    holes = [pose(x, y, 6, (0, 0, x + y)) for x in (10, 50) for y in (10, 30)]
    return [("flange", flange(), [pose()]), ("pin", pin(), holes)]


def flat(things):
    return joined(*(at(mesh, matrix) for _, mesh, matrices in things for matrix in matrices))


def save_scene(path, things):
    """In any format in which trimesh writes a scene. glTF is in metres."""
    scene = trimesh.Scene()
    for name, mesh, matrices in things:
        scene.geometry[name] = trimesh.Trimesh(mesh.vertices, mesh.faces, process=False)
        for n, matrix in enumerate(matrices):
            scaled = np.diag([0.001] * 3 + [1]) @ matrix if path.suffix == ".glb" else matrix
            scene.graph.update(f"{name}.{n:03}", matrix=scaled, geometry=name)
    scene.export(path)
    return path


def lifted(mesh, turn=(25, 15, 0)):
    """Tilted, and with its lowest point a seventh of its size above the bed."""
    mesh = moved(mesh, turn=turn)
    low, high = mesh.vertices.min(0), mesh.vertices.max(0)
    return moved(mesh, (*-(low + high)[:2] / 2, mesh.extents.max() / 7 - low[2]))


def supports_under(mesh, raft=True, jointed=False):
    """Pillars up to the mesh's underside. Jointed ones are a foot, a shaft, a ball and a tip."""
    size, points = mesh.extents.max(), sample_points(mesh, 5000)
    points = points[points[:, 2].argsort()]
    lowest = points[np.unique(points[:, :2] // (size / 8), axis=0, return_index=True)[1]]
    pieces = [moved(box(*mesh.extents[:2] * 1.1, size / 40), (0.1, 0, size / 80))] * raft
    r, neck = size / 80, size / 20
    for x, y, z in lowest:
        shaft, tip = [(r, size / 200), (r, z - neck)], [(0.9 * r, z - neck), (r / 3, z + r / 2)]
        foot, ball = [(2 * r, 0), (r / 2, neck / 2)], [(r / 2, z - neck - r), (1.2 * r, z - neck)]
        for outline in [foot, shaft, ball, tip] if jointed else [shaft + tip[1:]]:
            profile = [(0, outline[0][1]), *outline, (0, outline[-1][1] + r / 50)]
            pieces.append(moved(revolve(profile, 10), (x, y, 0)))
    return pieces


def fused(*meshes):
    solids = []
    for mesh in meshes:
        welded = trimesh.Trimesh(mesh.vertices, mesh.faces)
        solids.append(Manifold(Solid(np.float32(welded.vertices), np.uint32(welded.faces))))
    return mesh_of(Manifold.batch_boolean(solids, OpType.Add))


def save(path, mesh):
    trimesh.Trimesh(mesh.vertices, mesh.faces, process=False).export(path)
