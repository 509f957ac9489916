"""On ordinary files, our readers give the triangles that trimesh and ufbx give."""

import json
import subprocess
import sys

import numpy as np
import pytest
import trimesh
from scipy.spatial import KDTree

from shapeseek import read_shape

from . import writers

# ufbx's Python binding crashes when its objects are freed, so its process ends without that.
UFBX = """
import json, os, sys, ufbx
scene = ufbx.load_file(sys.argv[1])
nodes = list(scene.nodes)
(node,) = [node for node in nodes if node.mesh]
print(json.dumps({
    "matrix": [list(column) for column in node.geometry_to_world],
    "vertices": [list(vertex) for vertex in node.mesh.vertices],
    "corners": list(node.mesh.vertex_indices),
}), flush=True)
os._exit(0)
"""


def assert_same_triangles(ours, theirs):
    """Both are (F, 3, 3), in any order."""
    assert len(ours) == len(theirs)
    gaps, rows = KDTree(theirs.mean(1)).query(ours.mean(1))
    assert gaps.max() < 1e-4
    assert np.sort(ours, axis=1) == pytest.approx(np.sort(theirs[rows], axis=1), abs=1e-4)


@pytest.mark.parametrize("suffix", ["stl", "obj", "off", "ply", "glb", "3mf", "dae"])
def test_a_mesh_that_trimesh_wrote(tmp_path, suffix):
    path = tmp_path / f"ring.{suffix}"
    trimesh.creation.torus(9, 2).apply_translation((3, -40, 7)).export(path)
    assert_same_triangles(read_shape(path).triangles, trimesh.load_mesh(path).triangles)


@pytest.mark.parametrize("suffix", ["glb", "gltf", "3mf", "obj"])
def test_an_assembly_that_trimesh_wrote(tmp_path, suffix):
    rng, scene, path = np.random.default_rng(0), trimesh.Scene(), tmp_path / f"kit.{suffix}"
    for name, mesh in {
        "ball": trimesh.creation.icosphere(1),
        "bar": trimesh.creation.box(),
    }.items():
        pose = trimesh.transformations.random_rotation_matrix(rng.random(3))
        pose[:3, 3] = rng.uniform(-9, 9, 3)
        scene.add_geometry(mesh, geom_name=name, transform=pose)
    scene.export(path)
    assert_same_triangles(read_shape(path).triangles, trimesh.load_mesh(path).triangles)


@pytest.mark.parametrize("suffix", ["ply", "xyz"])
def test_a_cloud_that_trimesh_wrote(tmp_path, suffix):
    path = tmp_path / f"scan.{suffix}"
    trimesh.PointCloud(np.random.default_rng(0).normal(size=(99, 3))).export(path)
    assert read_shape(path).points == pytest.approx(np.array(trimesh.load(path).vertices))


@pytest.mark.parametrize("write", [writers.fbx_text, writers.fbx_binary])
@pytest.mark.parametrize("inheritance", range(3))
def test_fbx_transforms_place_a_mesh_where_ufbx_does(save, write, inheritance):
    rng = np.random.default_rng(inheritance)
    turns = ["Lcl Rotation", "PreRotation", "PostRotation", "GeometricRotation"]
    shifts = ["Lcl Translation", "GeometricTranslation", "RotationOffset", "ScalingOffset"]
    models = [
        {name: rng.uniform(-90, 90, 3) for name in turns}
        | {name: rng.normal(size=3) for name in [*shifts, "RotationPivot", "ScalingPivot"]}
        | {name: rng.uniform(0.5, 2, 3) for name in ("Lcl Scaling", "GeometricScaling")}
        | {"InheritType": inheritance, "RotationOrder": rng.integers(6), "RotationActive": 1}
        for _ in range(3)
    ]
    vertices, triangles = writers.box()
    path = save("a.fbx", write(vertices, triangles, models))
    theirs = json.loads(subprocess.check_output([sys.executable, "-c", UFBX, path]))
    matrix = np.array(theirs["matrix"])
    placed = np.array(theirs["vertices"]) @ matrix[:3] + matrix[3]
    assert_same_triangles(read_shape(path).triangles, placed[theirs["corners"]].reshape(-1, 3, 3))
