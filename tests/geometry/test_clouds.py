import numpy as np
import pytest
from scipy.special import eval_legendre

from shapeseek import PointCloud
from shapeseek.demo.parts import chair
from shapeseek.geometry.clouds import skin, tidy
from shapeseek.geometry.sampling import sample_points
from shapeseek.geometry.signature import signature
from shapeseek.geometry.solids import box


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
