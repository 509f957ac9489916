import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from shapeseek import Mesh, PointCloud
from shapeseek.demo.parts import bolt, chair
from shapeseek.geometry.pose import principal_frame
from shapeseek.geometry.sampling import sample_points
from shapeseek.geometry.scene import joined
from shapeseek.geometry.solids import box, circle, extrude, moved, revolve


def test_solids_have_their_textbook_areas():
    assert box(1, 2, 3).area == pytest.approx(22)
    can = revolve([(0, 0), (1, 0), (1, 2), (0, 2)], sides=512)
    assert can.area == pytest.approx(6 * np.pi, rel=1e-4)
    washer = extrude(circle(2, 512), 1, hole=circle(1, 512))
    assert washer.area == pytest.approx(12 * np.pi, rel=1e-4)


def test_extents_leave_out_vertices_that_no_face_uses():
    brick = box(1, 2, 3)
    assert Mesh(np.r_[brick.vertices, [(90, 90, 90)]], brick.faces).extents.tolist() == [1, 2, 3]


def test_samples_are_seeded_and_spread_by_area():
    pair = joined(box(1, 1, 1), moved(box(3, 3, 3), (10, 0, 0)))
    points = sample_points(pair, 2000)
    assert (points[:, 0] > 5).mean() == pytest.approx(0.9, abs=0.002)
    assert np.array_equal(points, sample_points(pair, 2000))
    assert not np.array_equal(points, sample_points(pair, 2000, seed=1))


def test_a_small_cloud_gives_every_point_before_it_repeats():
    cloud = PointCloud(np.arange(30.0).reshape(10, 3))
    assert len(np.unique(sample_points(cloud, 25)[:10], axis=0)) == 10


def test_exact_moments_agree_with_a_dense_sample():
    mesh = chair(500, 3)
    frame, points = principal_frame(mesh), sample_points(mesh, 200_000)
    assert frame.centre == pytest.approx(points.mean(0), abs=2)
    assert frame.spread == pytest.approx((points @ frame.axes.T).std(0), rel=0.005)
    assert np.linalg.det(frame.axes) == pytest.approx(1)


@pytest.mark.parametrize("mesh", [chair(500, 3), box(1, 1, 1), box(4, 4, 1), bolt(8, 40)])
@pytest.mark.parametrize("seed", range(3))
def test_the_pose_does_not_depend_on_how_a_file_placed_the_shape(mesh, seed):
    turn = Rotation.random(random_state=seed).as_matrix()
    far_away = Mesh(mesh.vertices @ turn * 25.4 + 5e7, mesh.faces)
    sides = [np.ptp(principal_frame(m).local(m.vertices), axis=0) for m in (mesh, far_away)]
    assert np.sort(sides[1]) == pytest.approx(np.sort(sides[0]), abs=0.01)
