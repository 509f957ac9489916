"""Formats that place parts: glTF, 3MF, COLLADA and FBX."""

import json

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from shapeseek.readers import load

from .writers import (
    box,
    dae,
    fbx_binary,
    fbx_text,
    gltf_parts,
    pack_glb,
    threemf_mesh,
    threemf_package,
    words,
    zipped,
)

VERTICES, TRIANGLES = box()
MESH = threemf_mesh(VERTICES, TRIANGLES)
BIG = threemf_mesh(VERTICES * 10, TRIANGLES)


def random_steps(seed):
    """Three levels of (shift, rotation, scale), outermost first, and the box placed by hand."""
    rng = np.random.default_rng(seed)
    steps = [
        (rng.normal(size=3) * 9, Rotation.from_rotvec(rng.normal(size=3)), rng.uniform(0.5, 2, 3))
        for _ in range(3)
    ]
    placed = VERTICES
    for shift, rotation, scale in reversed(steps):
        placed = rotation.apply(placed * scale) + shift
    return steps, pytest.approx(placed, abs=1e-9)


@pytest.mark.parametrize("seed", range(3))
def test_nested_transforms_in_every_format(read, seed):
    steps, placed = random_steps(seed)

    document, buffer = gltf_parts(VERTICES, TRIANGLES)
    document["nodes"] = [
        {"translation": [*t], "rotation": [*r.as_quat()], "scale": [*s], "children": [i + 1]}
        for i, (t, r, s) in enumerate(steps)
    ] + [{"mesh": 0}]
    assert read("a.glb", pack_glb(document, buffer)).vertices == placed

    nodes = "".join(
        f"<node><translate>{words(t)}</translate><rotate>{words(r.as_rotvec())} "
        f"{np.degrees(r.magnitude())}</rotate><scale>{words(s)}</scale>"
        for t, r, s in steps
    )
    nodes += '<instance_geometry url="#g"/>' + "</node>" * 3
    assert read("a.dae", dae(VERTICES, TRIANGLES, nodes)).vertices == placed

    objects = "".join(
        f'<object id="{i}"><components><component objectid="{i + 1}" '
        f'transform="{words([*(r.as_matrix() * s).T, t])}"/></components></object>'
        for i, (t, r, s) in enumerate(steps, 1)
    )
    package = threemf_package(f'{objects}<object id="4">{MESH}</object>')
    assert read("a.3mf", package).vertices == placed

    models = [
        {"Lcl Translation": t, "Lcl Rotation": r.as_euler("xyz", degrees=True), "Lcl Scaling": s}
        | {"InheritType": 1}
        for t, r, s in steps
    ]
    for write in (fbx_text, fbx_binary):
        assert read("a.fbx", write(VERTICES, TRIANGLES, models)).vertices == placed


def test_mirrored_copy_still_faces_outwards(read):
    document, buffer = gltf_parts(VERTICES, TRIANGLES)
    document["nodes"][0]["scale"] = [-1, 1, 1]
    mesh = read("a.glb", pack_glb(document, buffer))
    assert np.linalg.det(mesh.triangles).sum() / 6 == pytest.approx(6)


def test_gltf_shows_only_its_default_scene(read):
    document, buffer = gltf_parts(VERTICES, TRIANGLES)
    document["nodes"].append({"mesh": 0, "scale": [2, 2, 2]})
    document |= {"scenes": [{"nodes": [0]}, {"nodes": [1]}], "scene": 1.0}
    assert read("a.glb", pack_glb(document, buffer)).area == 88


def test_gltf_skin_is_placed_by_its_joints_and_not_by_its_node(read):
    joints = np.zeros((8, 4), "<u2")
    joints[VERTICES[:, 0] > 0, 0] = 1
    weights = np.tile(np.array([1, 0, 0, 0], "<f4"), (8, 1))
    binds = np.tile(np.diag([1, 1, 2, 1]).astype("<f4").ravel(), (2, 1))
    document, buffer = gltf_parts(VERTICES, TRIANGLES, joints, weights, binds)
    document["meshes"][0]["primitives"][0]["attributes"] |= {"JOINTS_0": 2, "WEIGHTS_0": 3}
    document["skins"] = [{"joints": [1, 2], "inverseBindMatrices": 4}]
    document["nodes"] = [
        {"mesh": 0, "skin": 0, "scale": [100, 100, 100]},
        {"children": [2]},
        {"translation": [4, 0, 0]},
    ]
    assert read("a.glb", pack_glb(document, buffer)).extents.tolist() == [5, 2, 6]


def test_gltf_default_morph_from_a_sparse_accessor(read):
    arrays = np.array([[7]], "<u4"), np.array([[0, 0, 4]], "<f4")
    document, buffer = gltf_parts(VERTICES, TRIANGLES, *arrays)
    indices = {"bufferView": 2, "componentType": 5125}
    sparse = {"count": 1, "indices": indices, "values": {"bufferView": 3}}
    document["accessors"][2] = {"componentType": 5126, "count": 8, "type": "VEC3", "sparse": sparse}
    document["meshes"][0]["primitives"][0]["targets"] = [{"POSITION": 2}]
    document["meshes"][0]["weights"] = [0.5]
    assert read("a.glb", pack_glb(document, buffer)).extents.tolist() == [1, 2, 5]


def test_gltf_points_are_a_cloud_only_when_there_are_no_faces(read):
    document, buffer = gltf_parts(VERTICES, TRIANGLES, (VERTICES * 9).astype("<f4"))
    primitives = document["meshes"][0]["primitives"]
    primitives.append({"attributes": {"POSITION": 2}, "mode": 0})
    assert read("a.glb", pack_glb(document, buffer)).extents.tolist() == [1, 2, 3]
    del primitives[0]
    assert np.array_equal(read("a.glb", pack_glb(document, buffer)).points, VERTICES * 9)


def test_gltf_refusals(read, refusal):
    document, buffer = gltf_parts(VERTICES, TRIANGLES)
    needing = document | {"extensionsRequired": ["KHR_texture_basisu"]}
    assert read("a.glb", pack_glb(needing, buffer)).area == 22
    needing["extensionsRequired"].append("ACME_voxels")
    assert "ACME_voxels" in refusal("a.glb", pack_glb(needing, buffer))
    assert "version 1" in refusal("a.gltf", json.dumps({"asset": {}, "buffers": {"a": {}}}))
    assert "cut short" in refusal("a.glb", pack_glb(document, buffer[:-8]))
    document["nodes"][0]["children"] = [0]
    assert "contains itself" in refusal("a.glb", pack_glb(document, buffer))


@pytest.mark.parametrize(("unit", "size"), [("inch", 25.4), ("meter", 1000), ("micron", 0.001)])
def test_3mf_lengths_become_millimetres(read, unit, size):
    mesh = read("a.3mf", threemf_package(f'<object id="1">{MESH}</object>', unit=unit))
    assert (mesh.extents[0], mesh.units) == (pytest.approx(size), "mm")


def test_3mf_slicer_helpers_are_left_out(read):
    both = threemf_mesh(np.r_[VERTICES, VERTICES * 10], np.r_[TRIANGLES, np.add(TRIANGLES, 8)])
    prusa = {
        "Metadata/Slic3r_PE_model.config": '<config><object id="1">'
        '<volume firstid="0" lastid="11"/>'
        '<volume firstid="12" lastid="23"><metadata key="volume_type" value="SupportBlocker"/>'
        "</volume></object></config>"
    }
    assert (
        read("a.3mf", threemf_package(f'<object id="1">{both}</object>', others=prusa)).area == 22
    )

    group = (
        '<object id="1"><components><component objectid="2"/><component objectid="3"/></components>'
        f'</object><object id="2">{MESH}</object><object id="3">%s{BIG}</object>'
    )
    assert read("a.3mf", threemf_package(group % "")).area == 2222
    cura = '<metadatagroup><metadata name="cura:infill_mesh">True</metadata></metadatagroup>'
    assert read("a.3mf", threemf_package(group % cura)).area == 22
    bambu = {
        "Metadata/model_settings.config": '<config><object id="1">'
        '<part id="3" subtype="modifier_part"/></object></config>'
    }
    assert read("a.3mf", threemf_package(group % "", others=bambu)).area == 22


def test_3mf_negative_volumes_are_subtracted(read, refusal):
    cutter = VERTICES + np.array([0.5, 1, 1.5])  # takes one corner's eighth

    def volume(shape):
        return np.linalg.det(shape.triangles).sum() / 6

    def bambu(part):
        objects = (
            '<object id="1"><components><component objectid="2"/>'
            '<component objectid="3" transform="1 0 0 0 1 0 0 0 1 .5 1 1.5"/></components></object>'
            f'<object id="2">{part}</object><object id="3" type="other">{MESH}</object>'
        )
        config = '<config><object id="1"><part id="3" subtype="negative_part"/></object></config>'
        return threemf_package(objects, others={"Metadata/model_settings.config": config})

    def prusa(*kinds):
        both = threemf_mesh(np.r_[VERTICES, cutter], np.r_[TRIANGLES, np.add(TRIANGLES, 8)])
        volumes = "".join(
            f'<volume firstid="{12 * n}" lastid="{12 * n + 11}">'
            f'<metadata key="volume_type" value="{kind}"/></volume>'
            for n, kind in enumerate(kinds)
        )
        config = {"Metadata/Slic3r_PE_model.config": f'<c><object id="1">{volumes}</object></c>'}
        return threemf_package(f'<object id="1">{both}</object>', others=config)

    assert volume(read("a.3mf", bambu(MESH))) == pytest.approx(6 * 7 / 8)
    assert volume(read("b.3mf", prusa("ModelPart", "NegativeVolume"))) == pytest.approx(6 * 7 / 8)
    assert abs(volume(read("c.3mf", prusa("NegativeVolume", "ModelPart")))) == pytest.approx(6)
    unshared = threemf_mesh(VERTICES[TRIANGLES].reshape(-1, 3), np.arange(36).reshape(-1, 3))
    assert volume(read("e.3mf", bambu(unshared))) == pytest.approx(6 * 7 / 8)
    assert "not watertight" in refusal("d.3mf", bambu(threemf_mesh(VERTICES, TRIANGLES[1:])))


def test_a_slicers_broken_settings_cost_the_mesh_only_if_they_say_what_is_not_printed(
    read, refusal
):
    def project(settings):
        objects = (
            '<object id="1"><components><component objectid="2"/>'
            '<component objectid="3" transform="1 0 0 0 1 0 0 0 1 9 0 0"/></components></object>'
            f'<object id="2">{MESH}</object><object id="3">{MESH}</object>'
        )
        return threemf_package(objects, others={"Metadata/model_settings.config": settings})

    modifier = '<config><object id="1"><part id="3" subtype="modifier_part"/>'
    assert read("a.3mf", project(modifier + '<m value="a & <b>"/></object></config>')).area == 22
    assert read("b.3mf", project('<config><object id="1"><m key="support_type"')).area == 44
    assert "slicer's settings" in refusal("c.3mf", project(modifier))


def test_3mf_refusals(refusal):
    lattice = MESH.replace("</mesh>", "<b:beamlattice/></mesh>")
    assert "beam lattice" in refusal("a.3mf", threemf_package(f'<object id="1">{lattice}</object>'))
    job = threemf_package("", build="", others={"Metadata/plate_1.gcode": "G28"})
    assert "G-code" in refusal("a.3mf", job)
    assert "does not hold" in refusal("a.3mf", threemf_package(""))


def test_collada_polygon_with_a_hole_and_strips(read):
    square = np.array([[0, 0, 0], [0, 4, 0], [0, 4, 4], [0, 0, 4]], float)
    vertices, source = (
        np.r_[square, square / 2 + [0, 1, 1]],
        '<input semantic="VERTEX" offset="0"/>',
    )
    holed = f"<polygons>{source}<ph><p>0 1 2 3</p><h>4 5 6 7</h></ph></polygons>"
    assert read("a.dae", dae(vertices, [], surface=holed)).area == 12
    strips = (
        f"<tristrips>{source}<p>0 1 3 2</p></tristrips><trifans>{source}<p>4 5 6 7</p></trifans>"
    )
    assert read("a.dae", dae(vertices, [], surface=strips)).area == 20


def test_collada_instances_and_names_in_the_wrong_code_page(read):
    nodes = (
        '<node id="a" name="Träger"><instance_geometry url="#g"/></node>'
        '<node><translate>5 0 0</translate><instance_node url="#a"/></node>'
    )
    mesh = read("a.dae", dae(VERTICES, TRIANGLES, nodes).decode().encode("latin-1"))
    assert (mesh.area, mesh.extents[0]) == (44, 6)


@pytest.mark.parametrize(
    ("models", "low", "high"),
    [
        ([{"Lcl Rotation": [0, 0, 90], "RotationPivot": [1, 0, 0]}], [-1, -1, 0], [1, 0, 3]),
        ([{"Lcl Scaling": [3, 1, 1], "ScalingPivot": [1, 0, 0]}], [-2, 0, 0], [1, 2, 3]),
        ([{"PreRotation": [-90, 0, 0]}], [0, 0, -2], [1, 3, 0]),
        ([{"Lcl Rotation": [90, 0, 90], "RotationOrder": 5}], [-2, -3, 0], [0, 0, 1]),
        (
            [{"GeometricScaling": [9, 9, 9]}, {"GeometricTranslation": [1, 0, 0]}],
            [1, 0, 0],
            [2, 2, 3],
        ),
        (
            [{"Lcl Scaling": [5, 1, 1]}, {"Lcl Rotation": [0, 0, 90], "InheritType": 0}],
            [-2, 0, 0],
            [0, 5, 3],
        ),
        (
            [{"Lcl Scaling": [5, 5, 5]}, {"Lcl Translation": [1, 0, 0], "InheritType": 2}],
            [5, 0, 0],
            [6, 2, 3],
        ),
    ],
)
def test_fbx_pivots_orders_and_inheritance(read, models, low, high):
    vertices = read("a.fbx", fbx_binary(VERTICES, TRIANGLES, models)).vertices
    assert vertices.min(axis=0) == pytest.approx(low)
    assert vertices.max(axis=0) == pytest.approx(high)


def test_fbx_6_keeps_the_mesh_in_the_model(read):
    text = """; FBX 6.1.0 project file
        Objects: {
            Model: "Model::plate", "Mesh" {
                Properties60: { Property: "Lcl Scaling", "Lcl Scaling", "A+",2.0,1.0,1.0 }
                Vertices: 0,0,0,1.0e+0,0,0
                ,1,1,0,0,1,0
                PolygonVertexIndex: 0,1,2,-4
                Edges: 0,1
            }
        }
        Connections: { Connect: "OO", "Model::plate", "Model::Scene" }
    """
    assert read("old.fbx", text).area == 2


def test_3mf_items_that_are_not_printed_are_left_out_unless_all_are(read):
    objects = "".join(
        f'<object id="{n}">{threemf_mesh(*box((n, n, n)))}</object>' for n in (1, 2, 3)
    )
    off = '<item objectid="2" printable="0"/>'
    assert read("a.3mf", threemf_package(objects, f'<item objectid="1"/>{off}')).area == 6
    assert read("a.3mf", threemf_package(objects, off)).area == 24


def test_3mf_with_an_unknown_required_extension(refusal):
    model = '<model xmlns:w="http://example.com/warp" requiredextensions="w"/>'
    assert "example.com/warp" in refusal("a.3mf", zipped({"3D/3dmodel.model": model}))


@pytest.mark.parametrize(
    ("declared", "used", "name"),
    [
        ("ISO-8859-1", "latin-1", "Träger"),
        ("windows-1251", "cp1251", "Кронштейн"),
        ("Shift_JIS", "shift-jis", "支架"),
        ("UTF-16", "utf-16", "支架"),
        ("UTF-16", "utf-8", "支架"),
        ("UTF-8", "utf-8-sig", "Träger"),
    ],
)
def test_xml_is_read_in_the_encoding_that_it_declares(save, declared, used, name):
    nodes = f'<node name="{name}"><instance_geometry url="#g"/></node>'
    text = dae(*box(), nodes).decode().replace("utf-8", declared)
    assert load(save("a.dae", text.encode(used))).scene().name == name
