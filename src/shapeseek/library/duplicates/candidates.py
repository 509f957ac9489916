"""Which contents are worth comparing, judged by their stored measures alone."""

import numpy as np

# Copies differ by less than this in every measure: a coarse export by 0.01, a stretch of 10% by
# 0.04 or more.
RADIUS = 0.03
# Copies of one mesh differ by less than this, from rounding.
EXACT = 2e-5
# A file is compared with this many references at most, the nearest first. This keeps the work
# linear in a library that holds hundreds of near sizes of one part.
MOST_REFERENCES = 12
_LOOSE_TAIL = 256


def radii(measures: np.ndarray, tolerance: float | None) -> np.ndarray:
    """(N,): how far from each of the (N, K) measures a copy's can lie."""
    if tolerance is None:
        return np.full(len(measures), RADIUS)
    thinnest_spread = np.exp(measures[:, 0] + measures[:, 1])
    return np.minimum(RADIUS + 2 * tolerance / thinnest_spread, 0.5)


def have_neighbours(points: np.ndarray, within: np.ndarray) -> np.ndarray:
    """(N,) bool: is any other of the (N, K) points near enough for either to reach the other?"""
    from scipy.spatial import KDTree

    # A neighbour is about as thin as the point itself, so its radius is under twice as large.
    reach = within if np.ptp(within) == 0 else 2 * within
    gaps = KDTree(points).query(points, [2], p=np.inf, distance_upper_bound=reach.max())[0]
    return gaps[:, 0] <= reach


def exact_twins(points: np.ndarray) -> np.ndarray:
    """(N, 16): the rows equal to each of the (N, K) points but for rounding, then its own."""
    from scipy.spatial import KDTree

    rows = KDTree(points).query(points, 16, p=np.inf, distance_upper_bound=EXACT)[1]
    return np.where(rows < len(points), rows, np.arange(len(points))[:, None])


class References:
    """A growing set of rows of (N, K) points: a tree, rebuilt now and then, and a loose tail."""

    def __init__(self, points: np.ndarray) -> None:
        self._points = points
        self._rows: list[int] = []
        self._rebuild()

    def add(self, row: int) -> None:
        self._rows.append(row)
        if len(self._rows) - self._tree.n > _LOOSE_TAIL + 4 * self._tree.n**0.5:
            self._rebuild()

    def near(self, row: int, radius: float) -> list[int]:
        """The references within `radius` of a row, nearest first."""
        point, size = self._points[row], self._tree.n
        found = self._tree.query(point, MOST_REFERENCES, p=np.inf, distance_upper_bound=radius)[1]
        rows = np.array([self._rows[n] for n in found if n < size] + self._rows[size:], int)
        gaps = np.abs(self._points[rows] - point).max(1)
        order = np.argsort(gaps, kind="stable")[:MOST_REFERENCES]
        return rows[order[gaps[order] <= radius]].tolist()

    def _rebuild(self) -> None:
        from scipy.spatial import KDTree

        self._tree = KDTree(self._points[self._rows])
