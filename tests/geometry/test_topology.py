import numpy as np
import pytest
from workshop import block, bracket, mesh_of

from shapeseek import Mesh
from shapeseek.geometry.scene import joined
from shapeseek.geometry.topology import outward_signs

SOLIDS = {
    "plain": [bracket()],
    "a cavity with a loose core": [block(9, 9, 9) - block(5, 5, 5) + block(1, 1, 1)],
    "two that overlap": [block(4, 4, 4), block(4, 4, 4, (1, 1.5, 2.5))],
}
MESHES = {name: joined(*map(mesh_of, solids)) for name, solids in SOLIDS.items()}


@pytest.mark.parametrize("name", SOLIDS)
@pytest.mark.parametrize("flipped_share", [0, 0.5, 1])
def test_faces_are_turned_outwards_whatever_their_winding(name, flipped_share):
    mesh = MESHES[name]
    flipped = np.random.default_rng(0).random(len(mesh.faces)) < flipped_share
    faces = np.where(flipped[:, None], mesh.faces[:, ::-1], mesh.faces)
    assert np.array_equal(outward_signs(Mesh(mesh.vertices, faces)), np.where(flipped, -1, 1))
    assert outward_signs(Mesh(mesh.vertices, faces[1:])) is None
