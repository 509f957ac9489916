import io

import numpy as np
import pytest
from PIL import Image
from scipy.spatial.transform import Rotation

from shapeseek import Mesh, PointCloud
from shapeseek.demo.parts import chair, mug
from shapeseek.geometry.sampling import sample_points
from shapeseek.geometry.scene import joined
from shapeseek.geometry.solids import box, moved
from shapeseek.render import Look, draw_views, portrait, random_cameras, ring_cameras, thumbnail
from shapeseek.render.cameras import orbit
from shapeseek.render.raster import project, rasterise

PRINCIPAL = Look("principal", size=64)


def test_the_rasteriser_agrees_with_testing_every_triangle_at_every_pixel():
    rng = np.random.default_rng(0)
    screen = project(rng.uniform(-0.55, 0.55, (90, 3)), ring_cameras()[1], 3.5, 48, 0.9)
    faces = np.arange(90, dtype=np.int32).reshape(-1, 3)
    rows, columns = np.mgrid[:48, :48]
    pixels = np.stack([columns.ravel(), rows.ravel(), np.ones(48 * 48)])
    nearness = []
    for corners in screen[faces]:
        weights = np.linalg.solve(np.c_[corners[:, :2], np.ones(3)].T, pixels)
        nearness.append(np.where((weights >= 0).all(0), corners[:, 2] @ weights, 0))
    expected = np.where(np.max(nearness, 0) > 0, np.argmax(nearness, 0), -1)
    assert np.array_equal(rasterise(screen, faces, 48).ravel(), expected)


def test_the_ring_is_twelve_upright_cameras_thirty_degrees_up():
    cameras = ring_cameras()
    eyes = cameras[:, 2]
    assert eyes[:, 2] == pytest.approx(np.full(12, 0.5))
    assert np.degrees(np.arctan2(eyes[:, 0], -eyes[:, 1])) % 360 == pytest.approx(range(0, 360, 30))
    assert cameras[:, 0, 2] == pytest.approx(np.zeros(12))


@pytest.mark.parametrize("anywhere", [False, True])
def test_random_cameras_are_rotations(anywhere):
    cameras = random_cameras(50, np.random.default_rng(0), anywhere)
    assert np.allclose(cameras @ cameras.transpose(0, 2, 1), np.eye(3))
    assert np.allclose(np.linalg.det(cameras), 1)
    assert np.allclose(cameras[:, 2, 2], 0.5) != anywhere


def test_a_face_that_looks_at_the_camera_has_full_light_and_fills_the_view():
    (view,) = draw_views(box(2, 0.01, 1), Look(size=100), orbit([0], 0))
    assert view[50, 50] == pytest.approx(0.9 * 255, abs=1)
    assert (view[50] < 255).sum() == 90
    assert view[0, 0] == 255


def test_up_is_up_and_right_is_right():
    ell = joined(box(1, 1, 4), moved(box(3, 1, 1), (1, 0, -1.5)))
    (view,) = draw_views(ell, Look(size=40), orbit([0], 0))
    assert view[34, 30] < 255
    assert view[6, 30] == 255


def test_winding_and_unused_vertices_change_nothing():
    mesh = mug(41, 41, 95)
    faces = mesh.faces + 1
    faces[::3] = faces[::3, ::-1]
    messy = Mesh(np.r_[[(1e4, 0, 0)], mesh.vertices], faces)
    difference = draw_views(messy, Look(size=64)).astype(int) - draw_views(mesh, Look(size=64))
    assert np.abs(difference).mean() < 0.01


def farthest_view(some, others):
    return np.abs(some[:, None].astype(int) - others).mean((2, 3)).min(1).max()


@pytest.mark.parametrize("seed", range(3))
def test_principal_views_ignore_the_pose_but_notice_a_change(seed):
    mesh = chair(500, 3)
    views = draw_views(mesh, PRINCIPAL)
    turn = Rotation.random(random_state=seed).as_matrix()
    turned = Mesh(mesh.vertices @ turn / 1000 + 4e5, mesh.faces)
    assert farthest_view(draw_views(turned, PRINCIPAL), views) < 0.2
    assert farthest_view(draw_views(chair(500, 3, arms=True), PRINCIPAL), views) > 1


def test_a_cloud_is_drawn_as_its_surface():
    mesh, look = box(1, 2, 3), Look(size=64)
    solid, skinned = (draw_views(s, look) for s in (mesh, PointCloud(sample_points(mesh, 3000))))
    assert np.mean((solid < 255) != (skinned < 255)) < 0.03
    assert np.abs(solid.astype(int) - skinned).mean() < 7


@pytest.mark.parametrize("points", [np.zeros((1, 3)), np.eye(3), np.arange(300.0).reshape(-1, 3)])
def test_degenerate_clouds_are_drawn_without_error(points):
    assert draw_views(PointCloud(points), PRINCIPAL).shape == (12, 64, 64)


def test_a_portrait_takes_the_colours_of_the_vertices():
    bar = box(4, 1, 1)
    colours = np.where(bar.vertices[:, :1] < 0, (255, 0, 0), (0, 0, 255))
    pixels = np.asarray(portrait(bar, 64, colours, orbit([0], 0)[0])).astype(int)
    assert pixels[32, 8, 0] > 4 * pixels[32, 8, 2]
    assert pixels[32, 56, 2] > 4 * pixels[32, 56, 0]


def test_a_thumbnail_is_webp_on_a_clear_ground():
    image = Image.open(io.BytesIO(thumbnail(box(1, 2, 3))))
    assert image.format == "WEBP"
    assert image.getpixel((0, 0))[3] == 0
    assert image.getpixel((image.width // 2, image.height // 2))[3] == 255
