"""What is particular to OBJ, OFF, STL, PLY and lists of points."""

import struct

import numpy as np
import pytest

from .writers import MESH_FORMATS, box, npy, obj, off, ply, sample, stl_binary, stl_text

POINTS = [[1234.5, -2, 3], [4, 5.25, 6], [7, 8, 9]]


@pytest.mark.parametrize(
    "text",
    [
        "1234.5, -2, 3\n4, 5.25, 6\n7, 8, 9\n",
        "1234,5 -2 3\n4 5,25 6\n7 8 9\n",
        "1234.5|-2|3\n4|5.25|6\n7|8|9\n",
        "1.2345D+03 \N{MINUS SIGN}2 3\n4 5.25 6\n7 8 9\n",
        "1234.5\t\t-2 3\n4 5.25\t6 # a note\n// more\n7 8 9\n",
        '"x","y","z"\n"1,234.5","-2","3"\n4,5.25,6\n7,8,9\n',
        '"1234,5",-2,3\n4,"5,25",6\n7,8,9\n',
        "Scan of 3 May\n\nid;Z (m);Y (m);X (m)\n1;3;-2;1234,5\n2;6;5,25;4\n3;9;8;7\n;;;\n",
        "//X Y Z R\n3\n1234.5 -2 3 0\n4 5.25 6 0\n7 8 9 0\n",
        ",1234.5,-2,3\n,4,5.25,6\n,7,8,9\n",
        "1234.5\t-2\t3\t255\n1\t\t1\t255\n4\t5.25\t6\t255\n7\t8\t9\t255\n",
        "1234.5 -2 3\nnan nan nan\n1.#QNAN 0 0\n-nan(ind) 0 0\n4 5.25 6\n7 8 9\n",
        "2\n1234.5 -2 3\n4 5.25 6\n1\n7 8 9\n",
        "1234.5 -2 3\n" + "0 0 0\n" * 50 + "4 5.25 6\n7 8 9\n",
    ],
)
def test_point_lists(read, text):
    assert read("scan.xyz", text).points.tolist() == POINTS


def test_a_column_of_row_numbers_is_not_x(read):
    points = np.random.default_rng(0).integers(1, 99, (20, 3)).tolist()
    text = "".join(f"{n} {x} {y} {z}\n" for n, (x, y, z) in enumerate(points, 1))
    assert read("survey.xyz", text).points.tolist() == points
    grid = [[x, 0, z] for x, (_, _, z) in enumerate(points)]
    assert read("grid.xyz", "".join(f"{x} 0 {z} 255\n" for x, _, z in grid)).points.tolist() == grid


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("water.xyz", "3\nwater\nO 0.0 0.0 0.1\nH 0.0 0.7 -0.4\nH 0.0 -0.7 -0.4\n", "molecule"),
        ("a.xyz", "1 2 3\n4 five 6\n7 8 9\n", "line 2 has something else"),
        ("a.xyz", "1;2;3\n4;1 234;6\n", "line 2 has something else"),
        ("a.xyz", "1 2 3\n4 5", "cut short: line 2"),
        ("a.xyz", "id,x,y\n1,2,3\n2,5,6\n", "no Z"),
        ("a.xyz", "1 2 3\n1 2 3\n", "a single point"),
        ("a.obj", b"\x64\x86\x05\0" + bytes(50), "compiler's object file"),
        ("a.obj", "v 0 0 0\ncstype bspline\nsurf 0 1 0 1 1\n", "NURBS"),
        ("a.obj", "v 0 0 0\nv 1 1 1\nl 1 2\n", "only lines"),
        ("a.obj", "# Faces: 12\nv 0 0 0\nv 1 1 1\n", "cut short"),
        ("a.obj", obj(*box()) + b"f 1/1 2/2 3", "not a whole face"),
        ("a.obj", obj(*box()) + b"f 1 2 -9\n", "uses vertex"),
        ("a.obj", obj(*box()) + b"f 1 2 3.5\n", "whole number"),
        ("a.obj", obj(*box())[:-9] + bytes(4000), "zero bytes"),
        ("a.obj", "v 0 0 0\nv 1 1 1\nv 2 2 2\nf 1 2 3\n", "no area"),
        ("a.off", off(*box()).replace(b"8 12", b"8 6"), "more than the header counts"),
        ("a.off", b"OFF BINARY\n\0\0\0\x08", "binary"),
        ("a.ply", ply(*box()).replace(b"double x", b"quad x"), "property quad x"),
        ("a.stl", stl_binary(*box())[:-600] + bytes(600), "zero bytes"),
        ("a.stl", "solid empty\nendsolid empty\n", "no geometry"),
        ("a.stl", "Dear customer,\nyour file is attached.\n", "not an STL"),
        ("a.npy", npy(np.array([{}])), "pickled"),
        ("a.npy", npy(np.ones((100, 384))), "(100, 384)"),
        ("a.npy", npy(np.ones((5, 100, 3))), "(5, 100, 3)"),
        ("a.blend", b"BLENDER", "export them as glTF or STL"),
        ("a.SLDPRT", b"\xd0\xcf", "SolidWorks files are not read: export them as STEP"),
        ("a.usdz", b"PK", "USD files are not read: export them as glTF"),
        ("a.amf", b"<amf>", "export them as 3MF"),
        ("a.wrl", b"#VRML", "VRML files are not read"),
        ("a.jt", b"Version", "export them as STEP"),
        ("a.FCStd", b"PK", "FreeCAD"),
        ("a.rar", b"Rar!", "unpack them"),
        ("a.docx", b"PK", "not a 3D format that shapeseek reads"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_refusals_name_the_cause(refusal, name, content, cause):
    assert cause in refusal(name, content)


@pytest.mark.parametrize("suffix", ["stl", "obj", "glb", "3mf", "step", "las", "fbx", "zip"])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("\n<!DOCTYPE html><html>Sign in</html>", "a web page"),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 9\n", "Git LFS"),
        ("404: Not Found", "error message"),
    ],
    ids=["empty", "page", "pointer", "404"],
)
def test_stand_ins_are_named_under_any_suffix(refusal, suffix, content, cause):
    assert cause in refusal(f"model.{suffix}", content)


@pytest.mark.parametrize("name", ["text.stl", "little.ply", "binary.glb", "binary.fbx", "zip.3mf"])
def test_content_outranks_a_wrong_suffix(read, name):
    assert read("misnamed.obj", sample(name)).area == 22


@pytest.mark.parametrize("name", ["binary.stl", "little.ply", "binary.glb", "binary.fbx"])
@pytest.mark.parametrize("tail", [b"\r\n", bytes(100), b"made with love" * 50], ids=len)
def test_bytes_after_a_binary_model_are_ignored(read, name, tail):
    assert len(read(name, sample(name) + tail).faces) == 12


@pytest.mark.parametrize("name", ["text.obj", "text.off", "text.stl", "text.ply", "text.dae"])
def test_words_after_a_text_model_are_ignored(read, name):
    assert len(read(name, sample(name) + b"Exported by a tool\xff\n").faces) == 12


@pytest.mark.parametrize("name", ["text.obj", "text.off", "text.stl"])
def test_decimal_commas_and_comments_in_a_local_code_page(read, name):
    content = MESH_FORMATS[name](*box((0.5, 2, 3))).replace(b".", b",")
    content = content.replace(b"\n", " # 支架\n".encode("shift-jis"), 1)
    assert read(name, content).extents.tolist() == [0.5, 2, 3]


def test_stl_with_a_low_count_or_on_one_line(read):
    content = stl_binary(*box())
    assert read("low.stl", content[:80] + struct.pack("<I", 5) + content[84:]).area == 22
    assert read("line.stl", stl_text(*box()).replace(b"\n", b" ")).area == 22


def test_stl_corners_are_joined_exactly_as_sorting_joins_them(read):
    vertices = np.random.default_rng(0).integers(-4, 5, (6000, 3)) * [1.0, -1.0, 1.0]
    mesh = read("soup.stl", stl_binary(vertices, np.arange(6000).reshape(-1, 3)))
    assert np.array_equal(mesh.triangles.reshape(-1, 3), vertices)
    assert len(mesh.vertices) == len(np.unique(vertices + 0.0, axis=0))


def test_a_few_undefined_faces_are_dropped_but_many_are_refused(read, refusal):
    vertices, triangles = box()
    vertices = np.r_[vertices, [[np.nan] * 3]]
    assert len(read("a.obj", obj(vertices, [*triangles * 100, [0, 1, 8]])).faces) == 1200
    assert "NaN" in refusal("a.obj", obj(vertices, [*triangles, [0, 1, 8]]))


def test_ply_triangle_strips(read):
    text = (
        "ply\nformat ascii 1.0\nelement vertex 6\nproperty int x\nproperty int y\nproperty int z\n"
        "element tristrips 1\nproperty list int int vertex_indices\nend_header\n"
        "0 0 0\n0 1 0\n1 0 0\n1 1 0\n2 0 0\n2 1 0\n8 0 1 2 3 -1 2 3 4\n"
    )
    assert read("strips.ply", text).area == 1.5


@pytest.mark.parametrize(
    "arrange",
    [
        np.asfortranarray,
        np.transpose,
        lambda points: points.astype(">i2"),
        lambda points: np.c_[points, points].T[None],
        lambda points: np.rec.fromarrays(points.T[::-1], names="z,y,x"),
    ],
)
def test_arrays_of_points(read, arrange):
    points = np.arange(60.0).reshape(20, 3)
    assert np.array_equal(read("cloud.npy", npy(arrange(points))).points, points)
