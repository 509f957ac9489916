"""What a scene says beyond its triangles: names, places and the unit."""

import numpy as np
import pytest

from shapeseek.geometry.units import in_millimetres
from shapeseek.readers import load

from . import writers

VERTICES, TRIANGLES = writers.box()


@pytest.fixture
def scene(save):
    return lambda name, content: load(save(name, content)).scene()


def listed(scene):
    """Each component's name, with the x of each of its places."""
    return {one.name: one.transforms[:, 0, 3].tolist() for one in scene.components}


def test_gltf_meshes_go_by_their_own_name_or_their_node_s(scene):
    document, buffer = writers.gltf_parts(VERTICES, TRIANGLES)
    document["meshes"].append(document["meshes"][0] | {"name": "nut"})
    document["nodes"] = [
        {"name": "frame", "mesh": 0, "children": [1, 2]},
        {"name": "nut 1", "mesh": 1, "translation": [5, 0, 0]},
        {"name": "nut 2", "mesh": 1, "translation": [9, 0, 0]},
    ]
    found = scene("a.glb", writers.pack_glb(document, buffer))
    assert (listed(found), found.name) == ({"frame": [0], "nut": [5, 9]}, "")
    assert found.flatten().area == 3 * 22


def test_a_3mf_object_is_one_component_however_often_it_is_built(scene):
    objects = f'<object id="1" name="Träger">{writers.threemf_mesh(VERTICES, TRIANGLES)}</object>'
    items = [f'<item objectid="1" transform="1 0 0 0 1 0 0 0 1 {x} 0 0"/>' for x in (0, 2)]
    found = scene("a.3mf", writers.threemf_package(objects, "".join(items), unit="centimeter"))
    assert (listed(found), found.name, found.units) == ({"Träger": [0, 20]}, "Träger", "mm")


def test_obj_objects_hold_their_own_faces(scene):
    text = (
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 4\nf 1 2 3\no empty\r\n o Träger 2\r\nf 1 2 4\nf 1 3 4\n"
    )
    areas = {one.name: one.shape.area for one in scene("a.obj", text).components}
    assert areas == {"": 0.5, "Träger 2": 4}


def test_step_collada_and_fbx_name_their_parts(scene, forms):
    assembly = load(forms / "mesh/step_assembly.step").scene()
    assert [one.name[-3:] for one in assembly.components] == ["3.1", "3.2"]
    node = '<node name="lid"><instance_geometry url="#g"/></node>'
    assert scene("a.dae", writers.dae(VERTICES, TRIANGLES, node)).name == "lid"
    assert scene("a.fbx", writers.fbx_text(VERTICES, TRIANGLES)).name == "m"
    binary = writers.fbx_binary(VERTICES, TRIANGLES).replace(b"Model::m", b"m\0\1Model")
    assert scene("b.fbx", binary).name == "m"


@pytest.mark.parametrize(
    ("metres", "units"),
    [("0.0254", "in"), ("0,01", "cm"), ("1", "m"), ("0.3", "300 mm"), ("0", None), ("?", None)],
)
def test_collada_keeps_its_numbers_and_says_their_unit(read, metres, units):
    asset = f'<COLLADA><asset><unit meter="{metres}"/></asset>'.encode()
    shape = read("a.dae", writers.dae(VERTICES, TRIANGLES).replace(b"<COLLADA>", asset))
    assert (shape.units, shape.extents.tolist()) == (units, [1, 2, 3])
    factor = 1000 * float(metres.replace(",", ".")) if units else 1
    assert in_millimetres(shape).extents == pytest.approx(factor * np.array([1, 2, 3]))


def test_fbx_says_its_unit(read):
    settings = b'GlobalSettings: {\nProperties70: {\nP: "UnitScaleFactor", "", "", "", 2.54\n}\n}\n'
    plain = writers.fbx_text(VERTICES, TRIANGLES)
    assert (read("a.fbx", plain).units, read("b.fbx", plain + settings).units) == (None, "in")
