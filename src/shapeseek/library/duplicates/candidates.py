"""Which shapes are worth comparing, judged by their stored measures alone."""

from collections.abc import Iterator, Sequence

import numpy as np

from shapeseek.geometry.units import millimetres_per

# Copies differ by less than this in every measure: a coarse export by 0.01, a stretch of 10% by
# 0.04 or more.
RADIUS = 0.03
# Near copies by less than this: a part that is a tenth longer by about 0.12.
NEAR_RADIUS = 0.15
MOST_NEAR = 4  # of those, the nearest that are measured
# Copies of one mesh differ by less than this, from rounding.
EXACT = 2e-5
_LOOSE_TAIL = 256


class MeasureSpace:
    """N shapes as points, whose distance is the largest difference between their measures.

    The first measure is the log of the size. A shape in a unit other than millimetres has a second
    point, at the size of its stored numbers, which shapes without a unit may match.
    """

    def __init__(
        self,
        measures: np.ndarray,
        is_mesh: Sequence[bool],
        units: Sequence[str | None],
        sized: bool,
    ) -> None:
        self._points = np.c_[measures, is_mesh]
        self._points[:, 0] *= sized
        self._units, self._sized = units, sized
        self._thinnest = np.exp(measures[:, 0] + measures[:, 1])

    def radii(self, least: float, tolerance: float | None) -> np.ndarray:
        """(N,): how far from each shape a match can lie."""
        return np.minimum(least + 2 * (tolerance or 0) / self._thinnest, 0.5)

    def have_neighbours(self, radii: np.ndarray) -> np.ndarray:
        """(N,) bool: is any other shape near enough for either to reach the other?"""
        from scipy.spatial import KDTree

        owned = [(row, point) for row in range(len(radii)) for point in self._points_of(row)]
        rows, points = map(np.array, zip(*owned, strict=True))
        # A neighbour is about as thin as the shape itself, so its radius is under twice as large.
        reach = radii if np.ptp(radii) == 0 else 2 * radii
        gaps = KDTree(points).query(points, [2], p=np.inf, distance_upper_bound=reach.max())[0]
        return np.bincount(rows, gaps[:, 0] <= reach[rows]) > 0

    def earlier_neighbours(self, radii: np.ndarray, among: int) -> Iterator[list[int]]:
        """For each row, all earlier ones `among` the first so many, the nearest first.

        Those that agree in millimetres lead those that agree by their stored numbers.
        """
        indexes = GrowingIndex(self._points.shape[1]), GrowingIndex(self._points.shape[1])
        for row, radius in enumerate(radii):
            own = self._points_of(row)
            found = indexes[0].near(own[0], radius)
            if self._units[row] is None:
                found += indexes[1].near(own[0], radius)
            elif own[1:]:
                found += [n for n in indexes[0].near(own[1], radius) if self._units[n] is None]
            yield found
            if row < among:
                for index, point in zip(indexes, own, strict=False):
                    index.add(row, point)

    def _points_of(self, row: int) -> list[np.ndarray]:
        point, units = self._points[row], self._units[row]
        if not self._sized or units is None or units == "mm":
            return [point]
        return [point, np.r_[point[0] - np.log(millimetres_per(units)), point[1:]]]


class GrowingIndex:
    """Labelled points, added one by one: a tree, rebuilt now and then, and a loose tail."""

    def __init__(self, dimensions: int) -> None:
        self._labels: list[int] = []
        self._tail = np.empty((0, dimensions))
        self._rebuild(self._tail)

    def add(self, label: int, point: np.ndarray) -> None:
        self._labels.append(label)
        self._tail = np.r_[self._tail, point[None]]
        if len(self._tail) > _LOOSE_TAIL + 4 * self._tree.n**0.5:
            self._rebuild(np.r_[self._tree.data, self._tail])

    def near(self, point: np.ndarray, radius: float) -> list[int]:
        """The labels within `radius`, nearest first."""
        rows = np.array(self._tree.query_ball_point(point, radius, np.inf, return_sorted=True), int)
        gaps = np.abs(np.r_[self._tree.data[rows], self._tail] - point).max(1)
        rows = np.r_[rows, self._tree.n + np.arange(len(self._tail))]
        order = np.argsort(gaps, kind="stable")
        return [self._labels[n] for n in rows[order[gaps[order] <= radius]]]

    def _rebuild(self, points: np.ndarray) -> None:
        from scipy.spatial import KDTree

        self._tree, self._tail = KDTree(points), points[:0]


def exact_twins(points: np.ndarray) -> np.ndarray:
    """(N, 16): the rows equal to each of the (N, K) points but for rounding, then its own."""
    from scipy.spatial import KDTree

    rows = KDTree(points).query(points, 16, p=np.inf, distance_upper_bound=EXACT)[1]
    return np.where(rows < len(points), rows, np.arange(len(points))[:, None])
