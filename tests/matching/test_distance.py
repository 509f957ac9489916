"""The fast geometry against slow and obvious forms of it."""

import numpy as np
import pytest
from workshop import block, bracket, mesh_of, pebble, placed, rod, stretched, subdivided

from shapeseek.geometry import Mesh, PointCloud
from shapeseek.geometry.measures import measure
from shapeseek.geometry.sampling import sample_points
from shapeseek.geometry.subdivision import with_short_edges
from shapeseek.library.duplicates.candidates import EXACT, RADIUS, GrowingIndex
from shapeseek.matching.bvh import build_bvh, closest_points
from shapeseek.matching.hausdorff import PRECISION, largest_gap
from shapeseek.matching.surface import Surface


def soup(seed, count):
    corners = np.random.default_rng(seed).random((count, 1, 3))
    corners = corners + np.random.default_rng(seed + 99).normal(size=(count, 3, 3)) / 8
    corners[0, 2] = corners[0, 1]  # a line
    corners[1, :] = corners[1, 0]  # a point
    return Mesh(corners.reshape(-1, 3), np.arange(3 * count).reshape(-1, 3))


def grid_on(mesh, steps):
    u, v = np.mgrid[: steps + 1, : steps + 1].reshape(2, -1) / steps
    weights = np.c_[u, v, 1 - u - v][u + v <= 1 + 1e-9]
    return (weights @ mesh.triangles).reshape(-1, 3)


def gap(first, second, allowed=np.inf):
    own, tree = np.full(len(first.faces), allowed), build_bvh(second.vertices, second.faces)
    return largest_gap(first.triangles, tree, own, np.zeros(len(second.faces)))


@pytest.mark.parametrize("seed", range(3))
def test_nearest_points_match_a_dense_grid(seed):
    mesh, points = soup(seed, 40), np.random.default_rng(seed).random((60, 3))
    tree = build_bvh(mesh.vertices, mesh.faces)
    found = closest_points(tree, points)
    slow = np.linalg.norm(points[:, None] - grid_on(mesh, 40), axis=2).min(1)
    assert (found.distances <= slow + 1e-12).all()
    assert found.distances == pytest.approx(slow, abs=0.008)
    places = np.einsum("pc,pcx->px", found.weights, tree.vertices[tree.faces[found.faces]])
    assert np.linalg.norm(points - places, axis=1) == pytest.approx(found.distances)
    assert (found.weights >= -1e-12).all()


@pytest.mark.parametrize("seed", range(8))
def test_the_largest_gap_matches_a_dense_grid(seed):
    first, second = soup(seed, 10), soup(seed + 50, 200)
    slow = closest_points(
        build_bvh(second.vertices, second.faces), grid_on(first, 60)
    ).distances.max()
    assert slow / PRECISION - 1e-6 <= gap(first, second)[0].largest <= slow + 0.006


def test_a_gap_in_the_middle_of_a_face_is_found():
    plain = mesh_of(block(1, 1, 0.1))
    drilled = mesh_of(block(1, 1, 0.1) - rod(0.002, 9, (0.123, -0.321, 0), 64))
    assert gap(plain, drilled)[0].largest == pytest.approx(0.001, rel=PRECISION - 0.995)
    gaps, place = gap(plain, drilled, allowed=1e-5)
    assert gaps.excess > 0
    assert place[:2] == pytest.approx((0.123, -0.321), abs=0.001)


def test_other_triangles_on_one_surface_leave_no_gap():
    mesh = stretched(bracket(), 0.01)
    assert gap(mesh, subdivided(subdivided(mesh)), allowed=1e-6)[0].largest < 1e-6


def test_a_bulge_is_the_height_of_the_arc_over_its_chord():
    surface = Surface(mesh_of(rod(20, 50, sides=16)))
    bulges = np.abs(surface.facets.bulges).max(1) * surface.size
    walls = np.abs(surface.normals[:, 0]) < 0.5
    assert np.median(bulges[walls]) == pytest.approx(10 * (1 - np.cos(np.pi / 16)), rel=0.03)
    assert bulges[~walls] == pytest.approx(0, abs=1e-9)


def test_only_a_closed_mesh_has_a_volume():
    mesh = mesh_of(block(4, 5, 6) - block(1, 1, 1))
    surface = Surface(subdivided(mesh))
    assert surface.volume * surface.size**3 == pytest.approx(119)
    assert Surface(Mesh(mesh.vertices, mesh.faces[1:])).volume is None


def test_cutting_edges_keeps_the_surface():
    mesh = stretched(bracket(), 0.01)
    fine = with_short_edges(mesh, longest=0.05)[0]
    assert np.linalg.norm(fine.triangles - np.roll(fine.triangles, 1, 1), axis=2).max() <= 0.05
    assert fine.area == pytest.approx(mesh.area)
    assert gap(fine, mesh)[0].largest < 1e-6
    assert len(with_short_edges(mesh, longest=1e-4, most_faces=999)[0].faces) == 999


@pytest.mark.parametrize("shape", [mesh_of(bracket()), pebble(), mesh_of(block(5, 5, 5))])
def test_measures_ignore_pose_hand_and_triangles_and_see_a_stretch(shape):
    own = measure(shape)
    other = measure(placed(subdivided(shape), scale=3, mirrored=True))
    assert other - own == pytest.approx([np.log(3)] + [0] * (len(own) - 1), abs=EXACT)
    assert np.abs(measure(stretched(shape, (1, 1, 1.15))) - own)[1:].max() > RADIUS


def test_measures_match_those_of_many_samples():
    exact, sampled = measure(pebble()), measure(PointCloud(sample_points(pebble(), 100_000)))
    assert np.delete(sampled, 3) == pytest.approx(np.delete(exact, 3), abs=0.005)  # but the area


def test_the_growing_index_matches_a_plain_search():
    points = np.random.default_rng(0).random((900, 3))
    index = GrowingIndex(3)
    for row in range(800):
        index.add(row, points[row])
    for row in range(800, 900):
        gaps = np.abs(points[:800] - points[row]).max(1)
        assert index.near(points[row], 0.12) == [n for n in np.argsort(gaps) if gaps[n] <= 0.12]
