import numpy as np

from shapeseek import Mesh, PointCloud
from shapeseek.demo.parts import bracket
from shapeseek.geometry.hashing import geometry_key

MESH = bracket(3, 2)


def test_the_key_ignores_order_winding_and_shared_vertices():
    rng = np.random.default_rng(0)
    corners = rng.permuted(rng.permutation(MESH.faces), axis=1).ravel()
    loose = Mesh(MESH.vertices[corners], np.arange(len(corners)).reshape(-1, 3))
    assert geometry_key(loose) == geometry_key(MESH)
    clouds = PointCloud(MESH.vertices), PointCloud(rng.permutation(MESH.vertices))
    assert geometry_key(clouds[0]) == geometry_key(clouds[1]) != geometry_key(MESH)


def test_any_change_of_geometry_changes_the_key():
    nudged, rewired = MESH.vertices.copy(), MESH.faces.copy()
    nudged[MESH.faces[0, 0], 1] += 1e-12
    rewired[[0, -1], 0] = rewired[[-1, 0], 0]
    others = [
        Mesh(nudged, MESH.faces),
        Mesh(MESH.vertices, rewired),
        Mesh(MESH.vertices, MESH.faces[1:]),
        Mesh(MESH.vertices * (-1, 1, 1), MESH.faces),
        Mesh(MESH.vertices[:, ::-1], MESH.faces),
    ]
    assert len({geometry_key(mesh) for mesh in [MESH, *others]}) == 6
