"""`compare` of a scan and its model."""

import json

import numpy as np
import pytest
from scipy.spatial.transform import Rotation
from workshop import block, bracket, mesh_of, placed, plate, rod, run, save

from shapeseek.demo.scans import depth_view
from shapeseek.geometry import Mesh, PointCloud
from shapeseek.geometry.sampling import sample_oriented
from shapeseek.matching.comparison import compare
from shapeseek.matching.results import UNSEEN_COLOUR

MODEL = mesh_of(bracket())
AT = (5, -5, 2)
TURN, SHIFT = Rotation.from_euler("xyz", (1, 2, 3)), np.array([900, -400, 70])


def one_side(solid, noise=0.0, scale=1.0, count=60_000):
    points, normals = sample_oriented(mesh_of(solid), count)
    points = points[normals @ (-0.5, -0.4, 0.75) > 0.1]
    points += np.random.default_rng(0).normal(0, noise, points.shape)
    return PointCloud((TURN.apply(points) + SHIFT) * scale)


@pytest.mark.parametrize("noise", [0, 0.05])
def test_a_true_scan_agrees_and_what_it_missed_is_grey(noise):
    found = compare(MODEL, one_side(MODEL, noise))
    assert (found.places, found.relation, found.scale) == ([], None, 1)
    assert found.deviation <= found.tolerance < 0.02 + 2.5 * noise
    assert found.seen == pytest.approx(0.5, abs=0.06)
    assert found.describe().startswith("the scan agrees")
    x, y, z = found.first.shape.vertices.T
    is_grey = (found.colours(found.first) == UNSEEN_COLOUR).all(1)
    on_base = (abs(x - 5) < 15) & (abs(y) < 10)
    assert is_grey[on_base & (z < -1.99)].all()
    assert not is_grey[on_base & (z > 1.99)].any()


@pytest.mark.parametrize("noise", [0, 0.05])
@pytest.mark.parametrize("way", ["proud", "sunken"])
def test_a_bump_or_a_dent_reads_its_height_in_its_place(noise, way):
    spot = rod(6, 0.8, AT)
    found = compare(
        MODEL, one_side(bracket() + spot if way == "proud" else bracket() - spot, noise)
    )
    (place,) = found.places
    assert found.deviation == place.deviation == pytest.approx(0.4, abs=0.002 + noise)
    assert place.position == pytest.approx(AT, abs=3.2)
    assert place.description.endswith(way)


@pytest.mark.parametrize("scale", [0.001, 0.37])
def test_either_may_come_first_in_any_unit(scale):
    scan = one_side(bracket() + rod(6, 0.8, AT), scale=scale)
    forth, back = compare(MODEL, scan), compare(scan, MODEL)
    assert (forth.scale, back.scale) == pytest.approx((scale, 1 / scale), rel=1e-4)
    assert (forth.deviation, back.deviation) == pytest.approx((0.4, 0.4 * scale), rel=0.01)
    laid = scan.points @ forth.transform[:3, :3].T + forth.transform[:3, 3]
    assert laid == pytest.approx(TURN.inv().apply(scan.points / scale - SHIFT), abs=0.01)
    assert forth.transform @ back.transform == pytest.approx(np.eye(4), abs=1e-6)


def test_shrinkage_is_measured_and_not_scaled_away():
    found = compare(MODEL, one_side(bracket().scale((0.985,) * 3)))
    assert (found.scale, 0.2 < found.deviation < 1) == (1, True)


@pytest.mark.parametrize("seed", range(3))
def test_a_nearly_symmetric_part_is_laid_the_right_way_round(seed):
    model = mesh_of(plate(100, bore=8))
    assert compare(model, depth_view(model, np.random.default_rng(seed), noise=0)).deviation < 0.02


def test_a_table_and_stray_points_are_no_defects():
    rng = np.random.default_rng(1)
    points = depth_view(MODEL, rng, table=True, noise=0).points
    strays = points[rng.choice(len(points), 30)] + rng.choice([-1, 1], (30, 3)) * 4
    found = compare(MODEL, PointCloud(np.r_[points, strays]))
    assert (found.places, found.seen > 0.25) == ([], True)


def test_an_open_piece_is_inspected_and_a_given_tolerance_holds():
    bumped = mesh_of(bracket() + rod(6, 0.8, AT))
    normals = np.cross(*np.diff(bumped.triangles, axis=1).swapaxes(0, 1))
    piece = placed(Mesh(bumped.vertices, bumped.faces[normals @ (-0.5, -0.4, 0.75) > 0]))
    assert compare(MODEL, piece).difference == "0.4 proud"
    assert compare(MODEL, piece, tolerance=0.5).places == []


def test_a_scan_of_something_else_does_not_pass():
    other = block(70, 14, 20) + block(14, 60, 20) + rod(30, 40)
    assert "agrees" not in compare(MODEL, one_side(other)).describe()


def test_the_command_reports_an_inspection(tmp_path):
    np.save(tmp_path / "scan.npy", one_side(bracket() + rod(6, 0.8, AT), scale=0.001).points)
    files = save(tmp_path / "model.stl", MODEL), tmp_path / "scan.npy"
    status, out, _ = run("compare", *files, "--picture", tmp_path / "gaps.png")
    assert (status, out.startswith("The scan differs: 0.4 proud; it shows")) == (0, True)
    assert json.loads(run("compare", *files, "--json")[1])["seen"] == pytest.approx(0.5, abs=0.06)
