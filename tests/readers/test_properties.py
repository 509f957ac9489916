"""Seeded properties of every parser: the right shape or a ShapeError, and nothing else."""

import re
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

from shapeseek import Mesh, ShapeError
from shapeseek.readers import Loaded

from .writers import CLOUD_FORMATS, MESH_FORMATS, POLYGON_FORMATS, box, obj, prism, sample

ALL = [*MESH_FORMATS, *CLOUD_FORMATS]
TEXT = [name for name in ALL if name.startswith("text")]
RESAVINGS = {
    "byte-order mark": lambda text: b"\xef\xbb\xbf" + text,
    "UTF-16": lambda text: text.decode().encode("utf-16"),
    "Windows line ends": lambda text: text.replace(b"\n", b"\r\n"),
    "old Mac line ends": lambda text: text.replace(b"\n", b"\r"),
    "tabs": lambda text: re.sub(rb"(?<!; FBX)(?<!;) ", b"\t", text),
    "indentation": lambda text: b"  " + text.replace(b"\n", b" \n\t "),
    "blank lines": lambda text: b"\n" + text.replace(b"\n", b"\n\n"),
    "no last newline": lambda text: text.rstrip(),
    "a note at the end": lambda text: text + b"\n# made with love\n",
    "padding": lambda text: text + b"\x1a" + bytes(100),
}


def parse(name, content):
    return Loaded(Path(name), content).parse()


def coordinates(shape):
    return shape.triangles if isinstance(shape, Mesh) else shape.points


def volume(mesh):
    return np.linalg.det(mesh.triangles - mesh.vertices[0]).sum() / 6


@pytest.mark.parametrize("name", POLYGON_FORMATS)
def test_concave_polygons_keep_their_area_and_winding_near_and_far(name):
    rng = np.random.default_rng(1)
    for offset in (0, 0, 0, 0, 1e3, 5e9) * 4:
        vertices, polygons, area = prism(rng)
        mesh = parse(name, POLYGON_FORMATS[name](vertices + offset, polygons))
        assert mesh.area == pytest.approx(area, rel=1e-5)
        assert mesh.extents == pytest.approx(np.ptp(vertices, axis=0), rel=1e-5)
        a, b, c = mesh.triangles.transpose(1, 0, 2)
        assert np.cross(b - a, c - a).sum(axis=0) == pytest.approx([0, 0, 0], abs=0.01)
        assert volume(mesh) > 0


@pytest.mark.parametrize("name", MESH_FORMATS)
def test_triangles_come_back_as_written_without_stray_vertices(name):
    vertices, triangles = box()
    mesh = parse(name, MESH_FORMATS[name](np.r_[vertices, [[99, 99, 99]]], triangles))
    assert np.array_equal(mesh.triangles, vertices[triangles])
    assert len(mesh.vertices) == 8
    assert (mesh.vertices.dtype, mesh.faces.dtype) == (np.float64, np.int64)


@pytest.mark.parametrize("name", CLOUD_FORMATS)
def test_points_come_back_as_written_far_from_the_origin(name):
    points = np.random.default_rng(2).normal(size=(200, 3)) + np.array([6e5, 5e6, 200])
    cloud = parse(name, CLOUD_FORMATS[name](points))
    assert np.abs(cloud.points - points).max() < 1e-6


@pytest.mark.parametrize("name", TEXT)
@pytest.mark.parametrize("resaving", RESAVINGS)
def test_text_reads_the_same_however_it_is_saved(name, resaving):
    clean = sample(name)
    changed = parse(name, RESAVINGS[resaving](clean))
    assert np.array_equal(coordinates(changed), coordinates(parse(name, clean)))


@pytest.mark.parametrize("name", [name for name in ALL if not name.endswith(".obj")])
def test_a_file_cut_anywhere_is_refused_or_whole(name):
    content = sample(name)
    whole = coordinates(parse(name, content))
    refused = 0
    cuts = range(0, len(content), 1 + len(content) // 300)
    for cut in cuts:
        try:
            shape = parse(name, content[:cut])
        except ShapeError:
            refused += 1
        else:  # a cut inside the very last number of a text file cannot be seen
            assert coordinates(shape).shape == whole.shape
            assert np.array_equal(coordinates(shape).ravel()[:-1], whole.ravel()[:-1])
    assert refused > 0.9 * len(cuts)


@pytest.mark.filterwarnings("ignore:invalid escape")  # NumPy's header is a Python literal
@pytest.mark.parametrize("name", ALL)
def test_random_damage_gives_a_sound_shape_or_a_one_line_refusal(name):
    rng = np.random.default_rng(3)
    content = sample(name)
    scraps = [b"", b"-", b"\n", b"\0", b"nan", b"9" * 25, b"1e999", b"\xff" * 4, b"\\", b" ", b"."]
    refused = 0
    for _ in range(150):
        damaged = bytearray(content)
        for at in rng.integers(len(content), size=rng.integers(1, 4)):
            scrap = scraps[rng.integers(len(scraps))] if rng.random() < 0.5 else rng.bytes(1)
            damaged[at : at + (len(scrap) if rng.random() < 0.7 else 1)] = scrap
        try:
            shape = parse(name, bytes(damaged))
        except ShapeError as error:
            assert error.reason.isprintable()
            refused += 1
        else:
            assert np.isfinite(coordinates(shape)).all()
            assert shape.extents.max() > 0
    assert refused


def test_numbers_agree_with_pythons_float():
    rng = np.random.default_rng(4)
    values = rng.normal(size=30_000) * 10.0 ** rng.integers(-12, 12, 30_000)
    styles = ["{:.6f}", "{:+.3e}", "{!r}", "{:.25f}", "{:.0f}.", "{:E}", "{:015.2f}"]
    spelled = [styles[i % 7].format(value) for i, value in enumerate(values.tolist())]
    spelled = [".5", "-.25e1", "1", *spelled]
    text = "".join(f"v {x} {y} {z}\n" for x, y, z in np.reshape(spelled, (-1, 3)))
    expected = np.array([float(word) for word in spelled]).reshape(-1, 3)
    points = parse("cloud.obj", text.encode()).points
    np.testing.assert_allclose(points, expected[expected.any(axis=1)], rtol=1e-15, atol=0)


def test_a_file_of_several_megabytes_has_no_seams():
    rng = np.random.default_rng(5)
    vertices = rng.integers(-999, 999, (3000, 3)) / 8
    triangles = rng.permutation(3000).reshape(-1, 3)
    block = obj(vertices, triangles - 3001).replace(b" -", b" \\\r\n -")
    mesh = parse("long.obj", block * 30)
    assert len(block) * 30 > 3 << 20
    assert np.array_equal(mesh.triangles, np.tile(vertices[triangles], (30, 1, 1)))


def test_most_cuts_of_an_obj_are_noticed_although_it_has_no_end_mark():
    vertices = np.random.default_rng(6).normal(size=(300, 3)).round(3)
    content = b"mtllib a.mtl\n" + obj(vertices, np.arange(300).reshape(-1, 3))
    for cut in range(20, len(content) - 300, 37):
        with suppress(ShapeError):
            parse("cut.obj", content[:cut])
            assert content[:cut].endswith(b"\n")
