import numpy as np
import pytest

from shapeseek.geometry import Mesh, PointCloud
from shapeseek.geometry.sampling import sample_points
from shapeseek.geometry.solids import box, moved, revolve
from shapeseek.web import display


def shown(shape, colours=None):
    geometry = display.geometry(shape, display.bounding_sphere(shape), "z", colours)
    return geometry, np.frombuffer(geometry["positions"], "<f4").reshape(-1, 3)


def test_a_shape_far_from_the_origin_keeps_its_detail():
    _, near = shown(box(1, 2, 3))
    _, far = shown(moved(box(1, 2, 3), (4e8, -5e8, 1e8)))
    assert far == pytest.approx(near, abs=1e-6)


def test_a_stray_vertex_does_not_shrink_the_shape():
    mesh = box(1, 2, 3)
    stray = Mesh(np.vstack([[1e6, 0, 0], mesh.vertices]), mesh.faces + 1)
    assert shown(stray)[0] == shown(mesh)[0]


def test_a_large_mesh_is_simplified_and_keeps_its_surface(monkeypatch):
    monkeypatch.setattr(display, "MAX_FACES", 5000)
    angles = np.linspace(0, np.pi, 150)
    geometry, points = shown(revolve(np.c_[np.sin(angles), -np.cos(angles)], sides=200))
    faces = np.frombuffer(geometry["faces"], "<u4").reshape(-1, 3)
    assert geometry["simplified"]
    assert 1000 < len(faces) <= 5000
    assert Mesh(points, faces).area == pytest.approx(4 * np.pi, rel=0.05)


def test_a_cloud_is_shaded_by_the_side_that_each_point_lies_on():
    geometry, points = shown(PointCloud(sample_points(box(2, 2, 2), 5000)))
    shades = np.frombuffer(geometry["shades"], np.uint8)
    x, y, z = (np.median(shades[np.abs(points).argmax(1) == axis]) for axis in range(3))
    assert z - 30 > y > x + 30


def test_a_large_cloud_is_thinned_and_each_point_keeps_its_colour(monkeypatch):
    monkeypatch.setattr(display, "MAX_POINTS", 100)
    cloud = PointCloud(np.linspace((-1, 0, 0), (1, 0, 0), 1000))
    colours = np.where(cloud.points > 0, 255, 0).astype(np.uint8)
    geometry, points = shown(cloud, colours)
    assert (geometry["simplified"], len(points)) == (True, 100)
    assert geometry["colours"] == np.where(points > 0, 255, 0).astype(np.uint8).tobytes()
