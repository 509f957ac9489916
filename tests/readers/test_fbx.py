"""Which meshes of an FBX file are its shape."""

import pytest

from .writers import box, fbx_binary, fbx_text, words

VERTICES, TRIANGLES = box((1, 1, 1))
CORNERS = [corner for a, b, c in TRIANGLES for corner in (a, b, ~c)]


def model(name, side=0, kind="Mesh", **own):
    """Of FBX 6: a cube with this side, or nothing."""
    lines = "".join(f'Property: "{k.replace("_", " ")}", "", "",{v}\n' for k, v in own.items())
    mesh = f"Vertices: {words(VERTICES * side, ',')}\nPolygonVertexIndex: {words(CORNERS, ',')}\n"
    return (
        f'Model: "Model::{name}", "{kind}" {{\nProperties60: {{\n{lines}}}\n{mesh * bool(side)}}}\n'
    )


def document(models, links=""):
    pairs = [link.split(">") for link in links.split()]
    connections = "".join(f'Connect: "OO", "Model::{a}", "Model::{b}"\n' for a, b in pairs)
    return f"; FBX 6.1.0\nObjects: {{\n{''.join(models)}}}\nConnections: {{\n{connections}}}\n"


@pytest.mark.parametrize(
    ("others", "links"),
    [
        ([model("b", 5, Visibility=0)], ""),
        ([model("b", 5, Show=0)], ""),
        ([model("group", Visibility=0), model("b", 5)], "b>group"),
        ([model("UCX_a_00", 5), model("UBX_a", 6), model("a-colonly", 7)], ""),
        ([model("a_LOD1", 5), model("a_LOD2", 6)], ""),
        ([model("g", kind="LodGroup"), model("far", 5)], "a>g far>g"),
    ],
)
def test_what_is_not_shown_is_no_part_of_the_shape(read, others, links):
    assert read("a.fbx", document([*others, model("a", 1)], links)).area == 6


@pytest.mark.parametrize(
    "models",
    [
        [model("UCX_a", 2)],
        [model("a", 2, Visibility=0)],
        [model("a_LOD3", 5), model("a_LOD2", 2)],
        [model("a", 5, Visibility=0), model("splod1", 2)],
    ],
)
def test_the_best_that_a_file_has_is_kept(read, models):
    assert read("a.fbx", document(models)).area == 24


def test_models_of_one_name_each_go_to_their_own_parent(read, refusal):
    models = [model("far", Lcl_Translation="9,0,0"), model("leg", 1), model("leg", 2)]
    assert read("a.fbx", document(models, "leg>Scene leg>far")).extents.tolist() == [11, 2, 2]
    assert "several of its models are called 'leg'" in refusal("a.fbx", document(models, "far>leg"))


@pytest.mark.parametrize(("active", "extents"), [(1, [2, 1, 3]), (0, [1, 2, 3])])
def test_pre_rotation_needs_rotation_active(read, active, extents):
    models = [{"PreRotation": [0.0, 0, 90], "RotationActive": active}]
    assert read("a.fbx", fbx_text(*box(), models)).extents == pytest.approx(extents)


def test_an_old_binary_version_is_named(refusal):
    assert "FBX 3.0, which is too old" in refusal("a.fbx", fbx_binary(*box(), version=3000))
