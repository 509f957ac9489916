import numpy as np
import pytest

from shapeseek import Mesh, PointCloud
from shapeseek.geometry.pose import principal_frame
from shapeseek.geometry.sampling import sample_points
from shapeseek.geometry.scene import joined
from shapeseek.geometry.sizes import box_of
from shapeseek.geometry.solids import box, moved, revolve


@pytest.mark.parametrize(
    ("mesh", "length"),
    [
        (box(10, 10, 10), 10),
        (joined(moved(box(50, 20, 4), (25, 0, 2)), moved(box(4, 20, 35), (2, 0, 17.5))), 50),
        (joined(box(100, 6, 6), moved(box(8, 90, 1), (5, 0, 0))), 100),
        (revolve([(0, 0), (25, 0), (25, 3), (0, 3)], 200), 50),
        (Mesh(np.array([(0.0, 0, 0), (7, 0, 0), (7, 2, 0), (0, 2, 0)]), [[0, 1, 2], [0, 2, 3]]), 7),
    ],
    ids=["cube", "bracket", "aeroplane", "disc", "flat"],
)
def test_size_is_the_drawn_length_in_any_pose(mesh, length):
    mesh = Mesh(mesh.vertices, np.asarray(mesh.faces))
    assert box_of(mesh, principal_frame(mesh)).dimensions[0] == length
    rng = np.random.default_rng(0)
    for _ in range(5):
        turned = moved(mesh, rng.uniform(-1e4, 1e4, 3), rng.uniform(0, 360, 3))
        for shape in (turned, PointCloud(sample_points(turned, 5000))):
            assert box_of(shape, principal_frame(shape)).dimensions[0] == pytest.approx(
                length, rel=0.03
            )
