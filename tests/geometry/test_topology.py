import numpy as np
import pytest
from workshop import block, bracket, mesh_of

from shapeseek import Mesh
from shapeseek.geometry.scene import joined
from shapeseek.geometry.topology import outward_signs

MESHES = {
    "plain": mesh_of(bracket()),
    "a cavity with a loose core": mesh_of(block(9, 9, 9) - block(5, 5, 5) + block(1, 1, 1)),
    "two that overlap": joined(mesh_of(block(4, 4, 4)), mesh_of(block(4, 4, 4, (1, 1.5, 2.5)))),
}


@pytest.mark.parametrize("name", MESHES)
@pytest.mark.parametrize("flipped_share", [0, 0.5, 1])
def test_faces_are_turned_outwards_whatever_their_winding(name, flipped_share):
    mesh = MESHES[name]
    flipped = np.random.default_rng(0).random(len(mesh.faces)) < flipped_share
    faces = np.where(flipped[:, None], mesh.faces[:, ::-1], mesh.faces)
    assert np.array_equal(outward_signs(Mesh(mesh.vertices, faces)), np.where(flipped, -1, 1))
    assert outward_signs(Mesh(mesh.vertices, faces[1:])) is None
