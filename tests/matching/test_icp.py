import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from shapeseek import PointCloud
from shapeseek.demo.parts import bracket, chair, mug
from shapeseek.geometry.pose import principal_frame
from shapeseek.geometry.sampling import sample_points
from shapeseek.matching.icp import Correspondences, icp, transform_points
from shapeseek.matching.scans import SAME_SURFACE, ScanTarget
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
        return Correspondences(
            normals + 0 * placed, heights, np.linalg.norm(placed - targets, axis=-1)
        )

    nudges = [Rotation.from_rotvec(rng.normal(0, 0.05, 3)).as_matrix() for _ in range(3)]
    starts = np.array([true.then(Pose(turn, 1.05, np.full(3, 0.05))).matrix for turn in nudges])
    together = icp(points, starts, correspond, steps=30, scale=True)
    for start, matrix, cost in zip(starts, *together, strict=True):
        assert matrix == pytest.approx(true.matrix, abs=1e-5)
        assert matrix == pytest.approx(icp(points, start, correspond, 30, True).matrix, abs=1e-5)
        gaps = np.linalg.norm(transform_points(points, matrix) - targets, axis=1)
        assert cost == pytest.approx(gaps.mean())


@pytest.mark.parametrize("seed", range(3))
def test_a_noisy_turned_scan_fits_its_own_model_alone(seed):
    meshes = [mug(41, 41, 95), mug(37, 37, 125), bracket(3, 2), bracket(2, 2), chair(500, 3)]
    outlines = [principal_frame(mesh).local(sample_points(mesh, 384)) for mesh in meshes]
    rng = np.random.default_rng(seed)
    for n, mesh in enumerate(meshes):
        points = sample_points(mesh, 2048, seed + 1)
        points += rng.normal(0, 0.002 * np.linalg.norm(mesh.extents), points.shape)
        cloud = PointCloud(points @ Rotation.random(random_state=seed).as_matrix() * 3)
        scan = ScanTarget(principal_frame(cloud).local(cloud.points))
        assert [m for m, o in enumerate(outlines) if scan.residual(o) < SAME_SURFACE] == [n]
