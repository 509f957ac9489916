import json

import numpy as np
import pytest
from PIL import Image
from workshop import block, bracket, mesh_of, pebble, placed, plate, rod, run, save, screw

from shapeseek import ShapeError, compare
from shapeseek.geometry import PointCloud
from shapeseek.geometry.sampling import sample_points
from shapeseek.matching.comparison import compare as compare_shapes
from shapeseek.render.difference import draw_difference


def test_a_variant_is_laid_back_on_the_original(tmp_path):
    first, second = mesh_of(bracket()), placed(bracket(), scale=25.4, mirrored=True)
    result = compare(save(tmp_path / "a.stl", first), save(tmp_path / "b.stl", second))
    assert result.describe() == "scaled x25.4 (inches to millimetres) and mirrored"
    assert (result.similarity, result.place) == (1, None)
    back = second.vertices @ result.transform[:3, :3].T + result.transform[:3, 3]
    assert back == pytest.approx(first.vertices, abs=1e-3)
    assert result.first.dimensions == pytest.approx((60, 40, 30))
    assert result.second.dimensions == pytest.approx(25.4 * first.extents, rel=1e-4)
    assert result.first.area == pytest.approx(bracket().surface_area())
    assert result.second.volume == pytest.approx(bracket().volume() * 25.4**3, rel=1e-4)


def test_a_longer_screw_differs_by_its_extra_length():
    result = compare_shapes(mesh_of(screw(8, 30)), placed(screw(8, 33)))
    assert (result.relation, result.scale, result.mirrored) == (None, 1, False)
    assert result.deviation == pytest.approx(3, rel=0.03)
    assert 0.8 < result.similarity < 0.97
    tip = result.second.shape.vertices[:, 2] < -32.9
    assert result.second.deviations[tip] == pytest.approx(3, abs=0.11)
    assert (result.colours(result.second)[tip, 2] < 60).all()


def test_the_place_is_the_edit_and_not_the_deepest_facet():
    result = compare_shapes(mesh_of(plate(sides=64)), placed(plate(bore=5.1, sides=20)))
    assert result.relation is None
    assert result.place[:2] == pytest.approx((60, 30), abs=3)


def test_a_scan_is_measured_against_a_mesh_but_is_no_copy():
    cloud = PointCloud(sample_points(placed(pebble()), 20_000))
    result = compare_shapes(pebble(), cloud)
    assert result.relation is None
    assert result.second.deviations.max() < 0.05
    assert (result.second.area, result.second.volume) == (None, None)
    assert draw_difference(result, ("a", "b")).width > 0


def test_the_picture_rings_the_difference_and_colours_it(tmp_path):
    plain = block(100, 60, 10)
    files = (
        save(tmp_path / "a.stl", plain),
        save(tmp_path / "b.stl", plain + rod(3, 4, (30, -15, 5))),
    )
    status, out, _ = run("compare", *files, "--picture", tmp_path / "gaps.png")
    assert status == 0
    assert out.startswith("Near copy: up to 2, on under 1% of the surface.")
    assert "Similarity" not in out
    panel = np.asarray(Image.open(tmp_path / "gaps.png").convert("RGB"), int)[44:524, 480:]
    red = np.argwhere(panel[..., 0] > 3 * panel[..., 1]).mean(0)
    ring = np.argwhere((panel == (0x1D, 0x24, 0x33)).all(2)).mean(0)
    assert np.linalg.norm(red - ring) < 15

    figures = json.loads(run("compare", *files, "--json", "--tolerance", 2.1)[1])
    assert (figures["relation"], figures["first"]["volume"]) == ("same", pytest.approx(60_000))


def test_a_broken_file_is_named(tmp_path):
    (tmp_path / "broken.stl").write_text("<html></html>")
    with pytest.raises(ShapeError, match=r"broken\.stl"):
        compare(save(tmp_path / "a.stl", bracket()), tmp_path / "broken.stl")
