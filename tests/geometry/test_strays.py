import numpy as np
import pytest
import trimesh

from shapeseek.demo.parts import bracket, mug
from shapeseek.geometry import Mesh, PointCloud
from shapeseek.geometry.bodies import bodies_of
from shapeseek.geometry.sampling import sample_points
from shapeseek.geometry.scene import joined
from shapeseek.geometry.solids import box, circle, extrude, moved
from shapeseek.geometry.strays import without_strays

PART = moved(box(60, 40, 30), (0, 0, 15))
GROUND = Mesh(np.c_[circle(400, 4), np.zeros(4)], np.array([[0, 1, 2], [0, 2, 3]]))
SPECK = moved(box(0.3, 0.3, 0.3), (90, 0, 10))


@pytest.mark.parametrize("seed", range(5))
def test_bodies_are_those_that_a_graph_search_finds(seed):
    rng = np.random.default_rng(seed)
    places, faces = rng.normal(size=(300, 3)), rng.integers(0, 300, (70, 3))
    bodies = bodies_of(Mesh(places[faces].reshape(-1, 3), np.arange(210).reshape(-1, 3)))
    slow = trimesh.graph.connected_component_labels(trimesh.geometry.faces_to_edges(faces), 300)
    slow = slow[faces[:, 0]]
    assert np.array_equal(bodies.labels[:, None] == bodies.labels, slow[:, None] == slow)
    for body, (low, high) in enumerate(bodies.boxes):
        corners = places[faces[bodies.labels == body]].reshape(-1, 3)
        assert np.array_equal([low, high], [corners.min(0), corners.max(0)])


@pytest.mark.parametrize("turn", [(0, 0, 0), (90, 0, 0), (20, 50, 70)])
@pytest.mark.parametrize(
    "strays",
    [
        [SPECK, moved(SPECK, (0, 9000, 0))],
        [GROUND],
        [GROUND, SPECK],
        [moved(extrude(circle(300), 1), (7, 0, -1))],
    ],
)
def test_specks_and_the_ground_go(strays, turn):
    found = without_strays(moved(joined(*strays, PART), turn=turn))
    assert found.extents == pytest.approx(moved(PART, turn=turn).extents)


@pytest.mark.parametrize(
    "others",
    [
        [moved(box(1, 1, 50), (0, 0, 55))],  # an aerial
        [moved(box(20, 20, 20), (200, 0, 0))],  # a second part
        [moved(box(200, 200, 6), (0, 0, -3))],  # a base plate
        [moved(GROUND, (0, 0, 15))],  # a wing
        [moved(extrude(circle(400), 0.5, circle(300)), (0, 0, -0.5))],  # a shim
    ],
)
def test_what_belongs_to_the_object_stays(others):
    mesh = joined(PART, *others)
    assert without_strays(mesh) is mesh


@pytest.mark.parametrize("count", [300, 3000, 200_000])
@pytest.mark.parametrize("mesh", [bracket(3, 2), mug(30, 40, 90)], ids=["bracket", "mug"])
def test_a_scan_loses_its_floating_points_alone(mesh, count):
    rng = np.random.default_rng(0)
    clean = PointCloud(sample_points(mesh, count))
    assert without_strays(clean) is clean
    lone = rng.uniform(500, 3000, (5, 3)) * rng.choice([-1, 1], (5, 3))
    blob = rng.normal(400, 2, (count // 60, 3))
    found = without_strays(PointCloud(np.r_[lone, clean.points, blob]))
    assert np.array_equal(found.points, clean.points)
