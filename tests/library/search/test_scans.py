"""Searching by one side of a thing, on a table, or by a piece of it."""

import csv
import io
import shutil

import numpy as np
import pytest
from manifold3d import Manifold
from PIL import Image
from scipy.spatial import Delaunay
from scipy.spatial.transform import Rotation
from workshop import block, bracket, mesh_of, pebble, placed, rod, run, save, screw, solid_of

from shapeseek import Library, LibraryError
from shapeseek.demo.scans import depth_view
from shapeseek.geometry import Mesh
from shapeseek.geometry.sampling import sample_points
from shapeseek.geometry.scene import joined
from shapeseek.geometry.solids import moved
from shapeseek.matching.bvh import build_bvh, closest_points

SHAPES = {
    "bracket": mesh_of(bracket()),
    "pebble": pebble(1),
    "screw": mesh_of(screw(16, 50)),
    "boss": mesh_of(block(90, 70, 4) + rod(20, 14, (12, 8, 8)) - rod(9, 99, (-30, -20, 0))),
    "sheet": mesh_of(block(260, 220, 3)),
}


@pytest.fixture(scope="module")
def unplugged(tmp_path_factory):
    """A library whose files are all gone."""
    folder = tmp_path_factory.mktemp("scans")
    for name, shape in SHAPES.items():
        save(folder / "drive" / f"{name}.stl", shape)
    with Library(folder / "library") as library:
        library.add(folder / "drive")
        shutil.rmtree(folder / "drive")
        yield library


def scan(path, shape, seed=0, scale=0.001, **options):
    """Anywhere but at the camera."""
    rng = np.random.default_rng(seed)
    points = depth_view(shape, rng, **options).points
    np.save(path, (Rotation.random(rng=rng).apply(points) + rng.normal(0, 500, 3)) * scale)
    return path


@pytest.mark.parametrize(
    ("name", "scale", "table"),
    [
        ("bracket", 0.001, False),
        ("bracket", 0.37, True),
        ("pebble", 1 / 25.4, True),
        ("screw", 1, True),
        ("boss", 0.001, False),  # which is much like a table with a thing on it
        ("boss", 0.001, True),
        ("sheet", 0.001, False),
    ],
)
def test_one_side_finds_its_model_in_any_unit(unplugged, tmp_path, name, scale, table):
    path = scan(tmp_path / "q.npy", SHAPES[name], scale=scale, table=table)
    matches = unplugged.search(path)
    best, shape = matches[0], SHAPES[name]
    assert (best.path.stem, best.is_close, best.fit.object) == (name, True, table)
    assert best.fit.scale == pytest.approx(1 / scale, rel=0.02)
    assert (best.fit.share > 0.9, best.fit.error < 0.5, 0.15 < best.fit.coverage < 0.7) == (1, 1, 1)
    assert [match.score for match in matches] == sorted((m.score for m in matches), reverse=True)
    assert len({match.id for match in matches}) == len(SHAPES)
    if not table:
        matrix = np.array(best.fit.transform)
        laid = np.load(path) @ matrix[:3, :3].T + matrix[:3, 3]
        assert closest_points(build_bvh(shape.vertices, shape.faces), laid).distances.mean() < 0.4


def test_a_scanners_mesh_finds_its_model(unplugged, tmp_path):
    points = depth_view(SHAPES["pebble"], np.random.default_rng(2), table=True).points
    faces = Delaunay(points[:, :2] / points[:, 2:]).simplices
    edges = np.linalg.norm(points[faces] - points[np.roll(faces, 1, 1)], axis=2).max(1)
    mesh = Mesh(points / 1000, faces[edges < 3 * np.median(edges)])
    best = unplugged.search(save(tmp_path / "q.stl", mesh))[0]
    assert (best.path.stem, best.is_close, best.fit.scale) == ("pebble", True, 1000)


def test_several_things_are_each_found_and_the_central_one_first(unplugged, tmp_path):
    things = [moved(SHAPES["bracket"], (0, 0, 2)), moved(SHAPES["pebble"], (95, 20, 15))]
    points = sample_points(joined(*things), 12_000)
    table = np.random.default_rng(0).uniform((-150, -110, 0), (150, 110, 0), (30_000, 3))
    np.save(tmp_path / "q.npy", np.r_[points[points[:, 2] > 0], table] / 1000)
    found = [(m.path.stem, m.fit.object) for m in unplugged.search(tmp_path / "q.npy") if m.fit]
    assert found == [("bracket", 1), ("pebble", 2)]


@pytest.mark.parametrize("name", ["bracket", "pebble"])
@pytest.mark.parametrize("has_broken_face", [False, True])
def test_a_piece_finds_its_part(unplugged, tmp_path, name, has_broken_face):
    piece = mesh_of(solid_of(SHAPES[name]).trim_by_plane((1, 0.2, 0.1), 0))
    if not has_broken_face:
        on_cut = np.abs(piece.triangles @ (1, 0.2, 0.1)).max(1) < 1e-6
        piece = Mesh(piece.vertices, piece.faces[~on_cut])
    best = unplugged.search(save(tmp_path / "q.stl", placed(piece)))[0]
    assert (best.path.stem, best.is_close, best.fit.scale, best.copy) == (name, True, 1, None)


def test_a_whole_mesh_is_no_piece(unplugged, tmp_path):
    for shape in (placed(bracket()), pebble(5)):
        assert not any(m.fit for m in unplugged.search(save(tmp_path / "q.stl", shape)))


@pytest.mark.parametrize("table", [False, True])
def test_nothing_is_close_to_a_scan_of_what_the_library_lacks(unplugged, tmp_path, table):
    cross = block(70, 14, 20) + block(14, 60, 20) + Manifold.sphere(16, 32)
    path = scan(tmp_path / "q.npy", mesh_of(cross), table=table)
    assert not any(match.is_close for match in unplugged.search(path))


def test_filters_hold_for_fits(unplugged, tmp_path):
    path = scan(tmp_path / "q.npy", SHAPES["bracket"])
    assert {m.path.stem for m in unplugged.search(path, min_size=80)} == {"boss", "sheet"}


def test_scans_of_a_thing_do_not_crowd_out_its_model(tmp_path):
    save(tmp_path / "files" / "bracket.stl", bracket())
    for seed in range(16):
        scan(tmp_path / "files" / f"{seed}.npy", SHAPES["bracket"], seed)
    with Library(tmp_path / "library") as library:
        library.add(tmp_path / "files")
        best = library.search(scan(tmp_path / "q.npy", SHAPES["bracket"], 99))[0]
        assert (best.path.name, best.is_close, best.score > 0.97) == ("bracket.stl", True, True)
        own = library.entries(name="7.npy")[0]
        shutil.rmtree(tmp_path / "files")
        assert [m.path.name for m in library.search_by_id(own.id, 2)] == ["7.npy", "bracket.stl"]


def test_the_command_says_how_well_it_fits_and_draws_it(unplugged, tmp_path):
    path = scan(tmp_path / "q.npy", SHAPES["bracket"], table=True)
    outputs = "--sheet", tmp_path / "s.png", "--csv", tmp_path / "s.csv"
    status, out, _ = run("search", path, "--library", unplugged.path, *outputs)
    assert (status, "% fits, 0." in out, "at x1000" in out) == (0, True, True)
    first = next(csv.DictReader((tmp_path / "s.csv").read_text("utf-8-sig").splitlines()))
    assert float(first["fit_scale"]) == 1000

    query = unplugged.read_query(path)
    best, *_, last = unplugged.search(query)
    for picture in (io.BytesIO(unplugged.laid_on(query, best)), tmp_path / "s.png"):
        red, _, blue = np.asarray(Image.open(picture).convert("RGB"), int).T
        assert (red - blue > 100).sum() > 500
    with pytest.raises(LibraryError, match="not fitted"):
        unplugged.laid_on(query, last)
