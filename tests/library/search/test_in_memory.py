"""What a programmer expects: things in memory, batches, vectors, and a notebook's view."""

import json
import runpy
import tempfile
from pathlib import Path

import numpy as np
import pytest
import trimesh
from PIL import Image
from workshop import placed, run

from shapeseek import Mesh, PointCloud, ShapeError, ShapeseekError, compare, read_shape
from shapeseek.geometry.sampling import sample_points
from shapeseek.render import portrait


@pytest.fixture
def full(library, stock):
    library.add(stock)
    return library


@pytest.fixture
def bolt(stock):
    return placed(read_shape(stock / "bolt.stl"))


def ranking(matches):
    return [(match.path.name, round(match.score, 4), match.copy) for match in matches]


def test_meshes_are_searched_proved_and_found_in_use(full, bolt, stock, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    theirs = trimesh.Trimesh(bolt.vertices, bolt.faces, process=False)
    query = full.read_query(bolt)
    ours = ranking(full.search(query))
    assert ours[0][::2] == ("bolt.stl", "same")
    assert ranking(full.search(theirs)) == ranking(full.search(trimesh.Scene(theirs))) == ours
    assert [use.path.name for use in full.where_used(theirs)] == ["bolt.stl"]
    assert compare(stock / "bolt.stl", bolt).relation == "same"
    assert full.search(query, prove=False)[0].copy is None
    del query
    assert not list(scratch.glob("shapeseek-*"))


def test_units_are_kept(bolt):
    theirs = trimesh.Trimesh(bolt.vertices / 25.4, bolt.faces)
    theirs.units = "inches"
    found = compare(Mesh(bolt.vertices / 1000, bolt.faces, "m"), theirs)
    assert (found.relation, found.first.units) == ("same", "mm")


def test_points_and_pictures_give_what_their_files_give(full, bolt, tmp_path):
    points, picture = sample_points(bolt, 2000), portrait(bolt, 200)
    np.save(tmp_path / "points.npy", points)
    picture.save(tmp_path / "picture.png")
    by_file = ranking(full.search(tmp_path / "points.npy"))
    for same in (points, PointCloud(points), trimesh.PointCloud(points)):
        assert ranking(full.search(same)) == by_file
    assert ranking(full.search(picture)) == ranking(full.search(tmp_path / "picture.png"))
    flat = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    assert full.search([flat.convert("CMYK"), tmp_path / "picture.png"])[0].path.name == "bolt.stl"


@pytest.mark.parametrize(
    ("thing", "complaint"),
    [
        (None, "cannot read a NoneType: give a path"),
        ({"vertices": []}, "cannot read a dict"),
        (b"bolt.stl", "cannot read a bytes"),
        (np.zeros((9, 2)), r"the points: .*\(N, 3\).* not \(9, 2\)"),
        (np.zeros((8, 8, 3), np.uint8), "give a picture as a PIL image"),
        (np.full((50, 3), np.nan), "^the points: "),
        (Mesh(np.eye(3), np.array([[0, 1, 7]])), "^the mesh: "),
        (Mesh(np.eye(3), np.array([[0, 1, 2.0]])), "whole numbers"),
        (Mesh(np.eye(3), np.array([[0, 1, 2]]), "cubits"), "its unit .*cubits"),
    ],
)
def test_anything_else_gets_a_clear_error(library, thing, complaint):
    for call in (library.search, library.where_used):
        with pytest.raises(ShapeseekError, match=complaint):
            call(thing)


def test_search_many_equals_a_loop(full, bolt, stock, tmp_path):
    queries = [bolt, stock / "mug.stl", portrait(bolt, 200), stock / "gear.stl"]
    expected = [ranking(full.search(query, k=3)) for query in queries]
    assert list(map(ranking, full.search_many(iter(queries), k=3))) == expected

    queries, errors = [tmp_path / "absent.stl", stock / "mug.stl"], []
    with pytest.raises(ShapeError, match="absent"):
        full.search_many(queries)
    assert [len(found) for found in full.search_many(queries, 2, on_error=errors.append)] == [0, 2]
    assert [error.path for error in errors] == [str(queries[0])]


def test_the_command_searches_for_each_model_of_a_folder(full, cad, tmp_path):
    (cad / "broken.stl").write_text("<html>")
    assert "add --each" in run("search", cad, "--library", full.path)[2]
    outputs = ["--json", "--csv", tmp_path / "out.csv", "--sheet", tmp_path / "out.png"]
    status, out, err = run("search", cad, "--each", "-k", 1, *outputs, "--library", full.path)
    searches = json.loads(out)["searches"]
    assert [
        [Path(one["query"][0]).name, Path(one["matches"][0]["path"]).name] for one in searches
    ] == [[f"{name}.stl"] * 2 for name in ("bolt", "gear", "bracket", "mug")]
    assert status == 1 and "broken.stl: a web page" in err
    assert (tmp_path / "out.csv").read_text("utf-8-sig").startswith("query,rank,score,path")


def test_vectors_have_a_row_for_each_file_and_embed_gives_the_same(library, stock, bolt):
    assert library.vectors()[1].shape[0] == 0
    library.add(stock)
    entries, vectors = library.vectors()
    assert entries == library.entries()
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, rtol=1e-5)
    np.testing.assert_allclose([library.embed(entry.path) for entry in entries], vectors, atol=1e-6)
    assert entries[(vectors @ library.embed(bolt)).argmax()].path.name == "bolt.stl"
    np.testing.assert_array_equal(library.vectors(name="gear")[1], vectors[3:4])


def test_a_notebook_shows_thumbnails_after_the_library_is_closed(library, cad):
    (cad / "bolt.stl").rename(cad / "a&b.stl")
    library.add(cad)
    matches = library.search(cad / "gear.stl")
    library.close()
    html = matches._repr_html_()
    assert html.count("data:image/webp") == 4 and "a&amp;b.stl" in html


def test_the_example_maps_a_library(full, tmp_path):
    example = Path(__file__).parents[3] / "examples/map_library.py"
    runpy.run_path(str(example))["main"](full.path, tmp_path / "map.png")
    with Image.open(tmp_path / "map.png") as page:
        assert (np.asarray(page) < 255).any(2).sum() > 6 * 500
