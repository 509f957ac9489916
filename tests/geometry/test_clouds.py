import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.spatial.transform import Rotation
from scipy.special import eval_legendre

from shapeseek import PointCloud
from shapeseek.demo.parts import bracket, chair, mug
from shapeseek.geometry.clouds import nearest_neighbours, skin, tidy
from shapeseek.geometry.fitting import SAME_SURFACE, Scan
from shapeseek.geometry.pose import principal_frame
from shapeseek.geometry.sampling import sample_points
from shapeseek.geometry.signature import signature
from shapeseek.geometry.solids import box


def test_neighbours_equal_those_from_all_distances():
    points = np.random.default_rng(0).normal(size=(400, 3)) * (1, 5, 0.1)
    found, distances = nearest_neighbours(points, 8)
    everything = cdist(points, points)
    assert np.array_equal(found, everything.argsort(1)[:, :8])
    assert distances == pytest.approx(np.sort(everything, 1)[:, :8])


def test_strays_are_dropped_and_the_surface_is_kept():
    strays = np.random.default_rng(0).uniform(4, 9, (40, 3))
    kept = tidy(PointCloud(np.r_[sample_points(box(1, 2, 3), 2000), strays]))
    assert len(kept.points) >= 1990
    assert kept.extents == pytest.approx([1, 2, 3], abs=0.01)


def test_the_skin_of_a_ball_faces_outwards():
    points = np.random.default_rng(0).normal(size=(2000, 3))
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    faces, normals = skin(points)
    assert np.abs((normals * points[faces[:, 0]]).sum(1)).min() > 0.97


def test_the_signature_equals_its_sum_over_pairs_of_points():
    points = sample_points(chair(500, 3), 200)
    points -= points.mean(0)
    radii = np.linalg.norm(points, axis=1)
    cosines = (points @ points.T / np.outer(radii, radii)).clip(-1, 1)
    radii /= np.sqrt(np.mean(radii**2))
    shells = [np.exp(-0.5 * ((radii - r) / 0.192) ** 2) / 200 for r in np.linspace(0.2, 1.8, 6)]
    energy = [w @ eval_legendre(degree, cosines) @ w for degree in range(7) for w in shells]
    assert signature(points)[3:] == pytest.approx(np.sqrt(energy), abs=1e-5)


@pytest.mark.parametrize("seed", range(3))
def test_a_noisy_turned_scan_fits_its_own_model_alone(seed):
    meshes = [mug(41, 41, 95), mug(37, 37, 125), bracket(3, 2), bracket(2, 2), chair(500, 3)]
    outlines = [principal_frame(mesh).local(sample_points(mesh, 384)) for mesh in meshes]
    rng = np.random.default_rng(seed)
    for n, mesh in enumerate(meshes):
        points = sample_points(mesh, 2048, seed + 1)
        points += rng.normal(0, 0.002 * np.linalg.norm(mesh.extents), points.shape)
        cloud = PointCloud(points @ Rotation.random(random_state=seed).as_matrix() * 3)
        scan = Scan(principal_frame(cloud).local(cloud.points))
        assert [m for m, o in enumerate(outlines) if scan.misfit(o) < SAME_SURFACE] == [n]
