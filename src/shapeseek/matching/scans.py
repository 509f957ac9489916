"""How well a few points of a stored shape can be laid on a scan. Quick enough for a shortlist."""

from itertools import product

import numpy as np
from scipy.ndimage import distance_transform_edt
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist
from scipy.spatial.transform import Rotation

from shapeseek.geometry.clouds import local_axes, nearest_neighbours
from shapeseek.matching.registration import Correspondences, icp, transform_points

# The most residual that sampling and a scanner's noise explain.
SAME_SURFACE = 1.25
_CELLS = 100_000
# An offset along the surface is mostly the gap between samples, so it counts for little.
_ALONG = 0.1


def _starts() -> np.ndarray:
    """(S, 4, 4): the 24 ways to match axes, and turns about the outer two, where spreads tie."""
    swaps = list(Rotation.create_group("O").as_matrix().round())
    turns = [
        Rotation.from_rotvec(np.eye(3)[axis] * angle, degrees=True).as_matrix() @ swap
        for angle, axis, swap in product([22.5, 45, 67.5], (2, 0), swaps)
        if swap[axis, axis]
    ]
    starts = np.tile(np.eye(4), (len(swaps + turns), 1, 1))
    starts[:, :3, :3] = swaps + turns
    return starts


_STARTS = _starts()


class ScanTarget:
    """(N, 3) points on their principal axes, in random order, made ready for many fits."""

    def __init__(self, points: np.ndarray) -> None:
        self._points = points = _standardised(points)
        near, distances = nearest_neighbours(points, 10)
        self._normals = local_axes(points, near)[:, :, 0]
        self._tree = KDTree(points)
        # What a perfect fit would show: the same measure from each point to its neighbour.
        self._floor = max(float(self._against(points, near[:, 1]).distances.mean()), 1e-4)

        # A grid that names a point near each cell answers far sooner than the tree.
        margin = 0.08 + 2 * distances[:, 1].mean()
        self._low = points.min(0) - margin
        sides = points.max(0) + margin - self._low
        self._cell = float((sides.prod() / _CELLS) ** (1 / 3))
        self._grid = np.full(np.ceil(sides / self._cell).astype(int), -1)
        self._grid[self._cells(points)] = np.arange(len(points))
        filled = distance_transform_edt(self._grid < 0, return_distances=False, return_indices=True)
        self._grid = self._grid[tuple(filled)]

    def residual(self, sample: np.ndarray) -> float:
        """About 1 if the (M, 3) points, on their own axes, sample the same surface; else more."""
        points = _standardised(sample[:512])
        starts = _STARTS[icp(points[:96], _STARTS, self._roughly, steps=0).cost.argsort()[:6]]
        rough = icp(points[:192], starts, self._roughly, steps=3, scale=True)
        fine = icp(points, rough.matrix[rough.cost.argmin()], self._exactly, steps=5, scale=True)
        # The other way round, so that a shape does not pass for a scan that holds more than it.
        count = min(len(points), len(self._points) // 2)
        probes = self._points[count : count + 256]
        to_sample, to_own = (
            cdist(probes, targets[:count]).min(1).mean()
            for targets in (transform_points(points, fine.matrix), self._points)
        )
        return float(fine.cost / self._floor + max(to_sample / max(to_own, 1e-4), 1)) / 2

    def _roughly(self, points: np.ndarray, _: np.ndarray) -> Correspondences:
        return self._against(points, self._grid[self._cells(points)])

    def _exactly(self, points: np.ndarray, _: np.ndarray) -> Correspondences:
        return self._against(points, self._tree.query(points)[1])

    def _against(self, points: np.ndarray, partners: np.ndarray) -> Correspondences:
        offsets, normals = points - self._points[partners], self._normals[partners]
        heights = np.vecdot(offsets, normals)
        distances = np.sqrt(heights**2 + _ALONG * np.vecdot(offsets, offsets))
        return Correspondences(normals, heights, distances)

    def _cells(self, points: np.ndarray) -> tuple[np.ndarray, ...]:
        cells = ((points - self._low) / self._cell).clip(0, np.array(self._grid.shape) - 1)
        return tuple(np.moveaxis(cells.astype(int), -1, 0))


def _standardised(points: np.ndarray) -> np.ndarray:
    """(N, 3) about their mean, with a root-mean-square radius of 1."""
    centred = points - points.mean(0)
    return centred / max(np.sqrt((centred**2).sum(1).mean()), 1e-30)
