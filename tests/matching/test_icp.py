import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from shapeseek.matching.icp import Correspondences, icp
from shapeseek.matching.surface import Pose


def test_icp_finds_the_true_pose_from_each_start_despite_strays_and_misses():
    rng = np.random.default_rng(0)
    targets, normals = rng.normal(size=(200, 3)), Rotation.random(200, rng=rng).apply((0, 0, 1))
    true = Pose(Rotation.random(rng=rng).as_matrix(), 1.3, rng.normal(size=3))
    points = true.inverse(targets)
    points[:20] += 0.5

    def correspond(placed, _):
        heights = np.vecdot(placed - targets, normals)
        heights[..., -30:] = np.nan
        return Correspondences(normals, heights, np.linalg.norm(placed - targets, axis=-1))

    nudges = [Rotation.from_rotvec(rng.normal(0, 0.05, 3)).as_matrix() for _ in range(3)]
    starts = np.array([true.then(Pose(turn, 1.05, np.full(3, 0.05))).matrix for turn in nudges])
    for start in starts:
        assert icp(points, start, correspond, 30, scale=True) == pytest.approx(
            true.matrix, abs=1e-5
        )
