"""Measure a scan against a model in one pose. criteria.py says what that amounts to."""

from functools import cached_property

import numpy as np

from shapeseek.geometry.surfels import Surfels, squared_distances
from shapeseek.matching.icp import transform_points
from shapeseek.matching.partial.scan import Scan, matrix_of

_TILTS = 0.5 * np.r_[np.zeros((1, 3)), np.eye(3), -np.eye(3)]


class Residuals:
    """Of the scan's first N points. Lengths are shares of its diameter."""

    def __init__(self, scan: Scan, model: Surfels, pose: np.ndarray) -> None:
        self._scan, self._model, self.matrix = scan.surfels, model, matrix_of(pose)
        self.scale, self.noise = float(pose[12]), scan.surfels.noise
        # (N,) each: negative beneath the surface, and between the normals.
        self.heights, self.cosines = scan.measure(model, pose)
        self.gaps = np.abs(self.heights)
        self.coverage = scan.surfels.area * self.scale**2 / model.area
        self.spacing = model.spacing / self.scale  # of the model's surfels

    @cached_property
    def reached(self) -> float:
        """The share of the model's surfels that have a point of the scan beside them."""
        return float(self._is_reached.mean())

    @cached_property
    def outline_filled(self) -> float:
        """The share of the model's picture, from the side that the scan lies on, that it covers."""
        points, is_covered = self._model.points, self._is_reached
        mean, shares = self._model.normals[self._squares.argmin(1)].mean(0) + 1e-6, []
        for eye in mean / np.linalg.norm(mean) + _TILTS:  # the scanner stood somewhere near
            axes = np.linalg.svd(eye[None])[2]
            cells = ((points @ axes[1:].T + 1) / (1.5 * self._model.spacing)).astype(int) @ [
                1,
                2**20,
            ]
            order = np.argsort(-points @ eye)
            shares.append(is_covered[order[np.unique(cells[order], return_index=True)[1]]].mean())
        return float(max(shares))

    @cached_property
    def _squares(self) -> np.ndarray:
        """(512, M): of the distances to the model's surfels."""
        placed = transform_points(self._scan.points[:512], self.matrix).astype(np.float32)
        return squared_distances(placed, self._model.points)

    @cached_property
    def _is_reached(self) -> np.ndarray:
        """(M,)"""
        return self._squares.min(0) < ((0.02 + 1.5 * self._scan.spacing) * self.scale) ** 2
