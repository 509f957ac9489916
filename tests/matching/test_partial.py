"""Partial registration, and its kernels against slow and obvious versions."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.spatial.transform import Rotation
from workshop import block, bracket, mesh_of, pebble, placed, plate, rod

from shapeseek.demo import parts
from shapeseek.demo.scans import depth_view
from shapeseek.geometry import Mesh, PointCloud
from shapeseek.geometry.farthest import farthest_points
from shapeseek.geometry.regrouping import halves
from shapeseek.geometry.sampling import sample_points
from shapeseek.geometry.surfels import surfels_of
from shapeseek.matching.bvh import build_bvh, closest_points
from shapeseek.matching.icp import transform_points
from shapeseek.matching.partial.attempts import Attempt
from shapeseek.matching.partial.point_pairs import RATIOS, likeness, pair_histograms
from shapeseek.matching.partial.proxy import opening_of, proxy_of
from shapeseek.matching.partial.registration import register
from shapeseek.matching.partial.scan import Scan


def distances(mesh, points):
    return closest_points(build_bvh(mesh.vertices, mesh.faces), points).distances


def test_each_farthest_point_is_the_farthest():
    points = np.random.default_rng(0).random((500, 6), np.float32)
    order, gaps = farthest_points(points.T.copy(), 60)
    for n in range(1, 60):
        left = cdist(points, points[order[:n]]).min(1)
        assert left[order[n]] == pytest.approx(left.max(), rel=2e-3)
        assert gaps[n] == pytest.approx(left[order[n]], rel=1e-4)


def test_surfels_lie_on_the_surface_and_know_a_clouds_area_and_noise():
    mesh = placed(pebble())
    surfels = surfels_of(mesh)
    assert distances(mesh, surfels.placed).max() < 0.004 * surfels.diameter
    assert (np.vecdot(surfels.points, surfels.normals) > 0).mean() > 0.95
    points = sample_points(mesh, 20_000) + np.random.default_rng(0).normal(0, 0.2, (20_000, 3))
    of_cloud = surfels_of(PointCloud(points))
    assert of_cloud.area * of_cloud.diameter**2 == pytest.approx(mesh.area, rel=0.2)
    assert of_cloud.noise * of_cloud.diameter == pytest.approx(0.2, rel=0.3)


def test_distances_to_discs_are_nearly_those_to_faces():
    model, other = surfels_of(pebble(0)), surfels_of(pebble(1))
    pose = np.r_[np.eye(3).ravel(), 0, 0, 0, 1].astype(np.float32)
    heights = Scan(other).measure(model, pose)[0]
    exact = distances(pebble(0), transform_points(other.points[: len(heights)], model.matrix))
    assert np.abs(np.abs(heights) - exact / model.diameter).mean() < 0.003


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("factor", [1000, None])
def test_one_side_is_laid_on_its_model_at_a_known_scale_or_any(seed, factor):
    mesh = placed(pebble(seed) if seed % 2 else bracket(), seed)
    scan = PointCloud(depth_view(mesh, np.random.default_rng(seed)).points / 1000 + (5, -3, 9))
    others = [mesh_of(rod(40, 50)), pebble(9), mesh]
    fits = register(surfels_of(scan), [Attempt(surfels_of(one), factor) for one in others])
    assert [fit.model for fit in fits if fit.is_close] == [2]
    assert fits[0].scale == pytest.approx(1000, rel=0.02)
    gaps = distances(mesh, transform_points(scan.points, fits[0].matrix))
    on = gaps < 1
    assert np.sqrt(np.mean(gaps[on] ** 2)) == pytest.approx(fits[0].error, abs=0.1)
    assert (on.mean() > 0.97, fits[0].share > 0.97) == (True, True)


def test_a_halfs_pairs_are_likest_to_its_wholes_at_its_own_size():
    shapes = [mesh_of(bracket()), mesh_of(plate(80)), mesh_of(rod(20, 70)), pebble()]
    wholes = [surfels_of(shape) for shape in shapes]
    histograms = np.array([pair_histograms(one) for one in wholes])
    for number, (shape, whole) in enumerate(zip(shapes, wholes, strict=True)):
        points = sample_points(shape, 20_000)
        half = surfels_of(PointCloud(points[points[:, 1] > 0]))
        alike = likeness(half, histograms)
        assert alike.max(1).argmax() == number
        assert RATIOS[alike[number].argmax()] == pytest.approx(half.diameter / whole.diameter, 0.3)


def test_an_opening_is_the_rims_area_and_mixed_winding_is_none():
    cube = mesh_of(block(2, 2, 2))
    lidless = cube.faces[cube.triangles[:, :, 2].min(1) < 1]
    assert opening_of(cube) == pytest.approx(0)
    assert opening_of(Mesh(cube.vertices, lidless)) == pytest.approx(1 / 5)
    assert opening_of(Mesh(cube.vertices, np.r_[cube.faces[:3, ::-1], cube.faces[3:]])) == 0


def test_a_table_is_found_under_a_thin_part_but_not_under_a_round_one():
    rng, washer = np.random.default_rng(0), mesh_of(rod(30, 2) - rod(12, 9))
    (found,) = proxy_of(depth_view(washer, rng, table=True)).objects
    assert found.diameter == pytest.approx(30, rel=0.05)
    assert not proxy_of(depth_view(pebble(), rng)).objects


def test_things_that_touch_are_cut_apart_and_one_thing_is_not():
    ball = sample_points(pebble(), 4000)
    pair = halves(surfels_of(PointCloud(np.r_[ball, ball + np.ptp(ball, axis=0) * (0.97, 0, 0)])))
    assert [one.diameter for one in pair] == pytest.approx([np.ptp(ball[:, 0])] * 2, rel=0.15)
    assert not halves(surfels_of(PointCloud(ball)))


@pytest.mark.parametrize("points", [np.zeros((500, 3)), np.eye(3)])
def test_what_has_no_surface_has_no_proxy(points):
    assert proxy_of(PointCloud(points)) is None


@pytest.mark.parametrize("sides", [(1, 0, 0), (1, 1, 0)])
def test_a_line_or_a_plane_is_close_to_no_solid(sides):
    flat = proxy_of(PointCloud(np.random.default_rng(0).random((900, 3)) * sides))
    assert not any(
        fit.is_close for fit in register(flat.whole, [Attempt(surfels_of(pebble()), None)])
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_noisy_scan_of_a_whole_shape_fits_all_of_its_own_model_alone(seed):
    meshes = [
        parts.mug(41, 41, 95),
        parts.mug(37, 37, 125),
        parts.bracket(3, 2),
        parts.chair(500, 3),
    ]
    attempts, rng = (
        [Attempt(surfels_of(mesh), None) for mesh in meshes],
        np.random.default_rng(seed),
    )
    for n, mesh in enumerate(meshes):
        points = sample_points(mesh, 2048, seed + 1)
        points += rng.normal(0, 0.002 * np.linalg.norm(mesh.extents), points.shape)
        scan = surfels_of(PointCloud(Rotation.random(rng=rng).apply(points) * 3))
        (fit,) = [fit for fit in register(scan, attempts) if fit.is_whole]
        assert (fit.model, fit.scale) == (n, pytest.approx(1 / 3, rel=0.02))
