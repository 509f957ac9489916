import numpy as np
import pytest
from prints import at, figure, flange, pose

from shapeseek.demo.parts import gear, spring
from shapeseek.geometry import Mesh
from shapeseek.geometry.fingerprint import fingerprint

MESHES = {"flange": flange(), "figure": figure(), "gear": gear(20, 8), "spring": spring(9, 6, 4)}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", MESHES)
def test_pose_order_winding_and_single_precision_do_not_count(name, seed):
    mesh, rng = MESHES[name], np.random.default_rng(seed)
    corners = at(mesh, pose(*rng.uniform(-200, 200, 3), rng.uniform(0, 360, 3))).triangles
    corners = rng.permuted(np.tile([0, 1, 2], (len(corners), 1)), axis=1), rng.permutation(corners)
    vertices = corners[1].reshape(-1, 3).astype(np.float32).astype(float)
    other = Mesh(vertices, corners[0] + 3 * np.arange(len(mesh.faces))[:, None])
    assert fingerprint(mesh).matches(fingerprint(other))
    assert fingerprint(mesh).matches(fingerprint(Mesh(vertices / 25.4, other.faces)), 25.4)


@pytest.mark.parametrize("name", MESHES)
def test_one_vertex_moved_by_a_thousandth_counts(name):
    mesh, rng = MESHES[name], np.random.default_rng(0)
    own = fingerprint(mesh)
    for vertex in rng.choice(mesh.faces.ravel(), 30):
        vertices, way = mesh.vertices.copy(), rng.normal(size=3)
        vertices[vertex] += way / np.linalg.norm(way) * np.linalg.norm(mesh.extents) / 1000
        assert not own.matches(fingerprint(Mesh(vertices, mesh.faces)))


@pytest.mark.parametrize("name", ["flange", "figure", "spring"])
@pytest.mark.parametrize("factors", [(-1, 1, 1), (1.0001,) * 3, (1, 1, 1.002)])
def test_a_mirror_a_scale_and_a_stretch_count(name, factors):
    other = at(MESHES[name], np.diag([*factors, 1]))
    assert not fingerprint(MESHES[name]).matches(fingerprint(other))
