"""How well a few points of a stored shape can be laid on a scan. Quick enough for a shortlist."""

from itertools import permutations, product

import numpy as np
from numba import njit

from shapeseek.geometry.clouds import nearest_neighbours

# The most misfit that sampling and a scanner's noise explain.
SAME_SURFACE = 1.25
_CELLS = 250_000
# An offset along the surface is mostly the gap between samples, so it counts for little.
_ALONG = 0.1


def _starts() -> np.ndarray:
    """(S, 3, 3): the 24 ways to match axes, and turns about the outer two, where spreads tie."""
    swaps = [
        np.eye(3)[list(order)] * signs
        for order in permutations(range(3))
        for signs in product((1, -1), repeat=3)
    ]
    turns = []
    for angle, (u, v) in product(np.radians([22.5, 45, 67.5]), ((0, 1), (1, 2))):
        turn = np.eye(3)
        turn[[u, v, u, v], [u, v, v, u]] = (
            np.cos(angle),
            np.cos(angle),
            -np.sin(angle),
            np.sin(angle),
        )
        turns += [turn @ swap for swap in swaps if swap[3 - u - v, 3 - u - v]]
    return np.array([start for start in swaps + turns if np.linalg.det(start) > 0])


_STARTS = _starts()


def _standard(points: np.ndarray) -> np.ndarray:
    centred = points - points.mean(0)
    return np.ascontiguousarray(centred / max(np.sqrt((centred**2).sum(1).mean()), 1e-30))


class Scan:
    """(N, 3) points on their principal axes, in random order, made ready for many fits."""

    def __init__(self, points: np.ndarray) -> None:
        self.points = _standard(points.astype(np.float64))
        near, distances = nearest_neighbours(self.points, 10)
        patches = self.points[near] - self.points[near].mean(1, keepdims=True)
        self.normals = np.linalg.eigh(patches.transpose(0, 2, 1) @ patches)[1][:, :, 0].copy()
        self.spacing = max(float(distances[:, 1].mean()), 1e-4)
        # What a perfect fit would show: the same measure from each point to its neighbour.
        steps = self.points - self.points[near[:, 1]]
        off = np.einsum("px,px->p", steps, self.normals[near[:, 1]])
        self.floor = max(float(np.sqrt(off**2 + _ALONG * distances[:, 1] ** 2).mean()), 1e-4)

        margin = 0.08 + 2 * self.spacing
        self.low = self.points.min(0) - margin
        sides = self.points.max(0) + margin - self.low
        self.cell = float((sides.prod() / _CELLS) ** (1 / 3))
        self.grid = np.zeros(np.ceil(sides / self.cell).astype(int), np.int32)
        _fill_grid(self.grid, (self.points - self.low) / self.cell)

    def misfit(self, outline: np.ndarray) -> float:
        """About 1 if the (M, 3) points, on their own axes, sample the same surface; else more."""
        field = (self.points, self.normals, self.grid, self.low, self.cell)
        points = _standard(outline[:512].astype(np.float64))
        promising = _STARTS[_start_errors(points[:96], _STARTS, field).argsort()[:6]]
        placed = points @ min(promising, key=lambda turn: _settle(points[:192] @ turn, field, 3))
        there = _settle(placed, field, 8) / self.floor
        # The other way round, so that a shape does not pass for a scan that holds more than it.
        count = min(len(placed), len(self.points) // 2)
        probes = self.points[count : count + 256]
        back = _mean_gap(probes, placed[:count]) / max(_mean_gap(probes, self.points[:count]), 1e-4)
        return (there + max(back, 1.0)) / 2


@njit(cache=True, nogil=True)
def _fill_grid(grid: np.ndarray, points: np.ndarray) -> None:
    """Give each cell its nearest point, or nearly: seed the cells by each point, then spread."""
    gaps = np.full(grid.shape, np.inf, np.float32)
    nx, ny, nz = grid.shape

    def offer(i: int, j: int, k: int, p: int) -> None:
        gap = (points[p, 0] - i - 0.5) ** 2 + (points[p, 1] - j - 0.5) ** 2
        gap += (points[p, 2] - k - 0.5) ** 2
        if gap < gaps[i, j, k]:
            gaps[i, j, k], grid[i, j, k] = gap, p

    for p in range(len(points)):
        x, y, z = int(points[p, 0]), int(points[p, 1]), int(points[p, 2])
        for i in range(max(x - 2, 0), min(x + 3, nx)):
            for j in range(max(y - 2, 0), min(y + 3, ny)):
                for k in range(max(z - 2, 0), min(z + 3, nz)):
                    offer(i, j, k, p)
    for step in (1, -1, 1):
        for i in range(0 if step > 0 else nx - 1, nx if step > 0 else -1, step):
            for j in range(0 if step > 0 else ny - 1, ny if step > 0 else -1, step):
                for k in range(0 if step > 0 else nz - 1, nz if step > 0 else -1, step):
                    offer(i, j, k, grid[min(max(i - step, 0), nx - 1), j, k])
                    offer(i, j, k, grid[i, min(max(j - step, 0), ny - 1), k])
                    offer(i, j, k, grid[i, j, min(max(k - step, 0), nz - 1)])


@njit(cache=True, nogil=True, inline="always")
def _offset(x: float, y: float, z: float, field: tuple) -> tuple[int, float, float]:
    """The scan's nearest point, the height over its tangent plane, and the error that counts."""
    points, normals, grid, low, cell = field
    i = min(max(int((x - low[0]) / cell), 0), grid.shape[0] - 1)
    j = min(max(int((y - low[1]) / cell), 0), grid.shape[1] - 1)
    k = min(max(int((z - low[2]) / cell), 0), grid.shape[2] - 1)
    p = grid[i, j, k]
    x, y, z = x - points[p, 0], y - points[p, 1], z - points[p, 2]
    height = x * normals[p, 0] + y * normals[p, 1] + z * normals[p, 2]
    return p, height, np.sqrt(height**2 + _ALONG * (x * x + y * y + z * z))


@njit(cache=True, nogil=True)
def _mean_gap(probes: np.ndarray, points: np.ndarray) -> float:
    total = 0.0
    for a in range(len(probes)):
        x, y, z, least = probes[a, 0], probes[a, 1], probes[a, 2], np.inf
        for b in range(len(points)):
            gap = (points[b, 0] - x) ** 2 + (points[b, 1] - y) ** 2 + (points[b, 2] - z) ** 2
            least = min(least, gap)
        total += np.sqrt(least)
    return total / len(probes)


@njit(cache=True, nogil=True)
def _start_errors(points: np.ndarray, starts: np.ndarray, field: tuple) -> np.ndarray:
    errors = np.zeros(len(starts))
    for s in range(len(starts)):
        turn = starts[s]
        for n in range(len(points)):
            a, b, c = points[n, 0], points[n, 1], points[n, 2]
            x = a * turn[0, 0] + b * turn[1, 0] + c * turn[2, 0]
            y = a * turn[0, 1] + b * turn[1, 1] + c * turn[2, 1]
            z = a * turn[0, 2] + b * turn[1, 2] + c * turn[2, 2]
            errors[s] += _offset(x, y, z, field)[2]
    return errors


@njit(cache=True, nogil=True)
def _settle(placed: np.ndarray, field: tuple, rounds: int) -> float:
    """Point-to-plane ICP on (M, 3) points, in place, with scale. Returns the mean error left."""
    normals = field[1]
    row, move = np.zeros(7), np.zeros(7)
    for _ in range(rounds):
        left, right = np.zeros((7, 7)), np.zeros(7)
        for n in range(len(placed)):
            x, y, z = placed[n, 0], placed[n, 1], placed[n, 2]
            p, height, error = _offset(x, y, z, field)
            a, b, c = normals[p, 0], normals[p, 1], normals[p, 2]
            row[0], row[1], row[2] = y * c - z * b, z * a - x * c, x * b - y * a
            row[3], row[4], row[5], row[6] = a, b, c, x * a + y * b + z * c
            weight = 1 / (error + 0.02)
            for u in range(7):
                right[u] -= weight * row[u] * height
                for v in range(7):
                    left[u, v] += weight * row[u] * row[v]
        # Damped Gauss-Seidel: the step stays small where the surface does not hold it.
        move[:] = 0
        for _ in range(12):
            for u in range(7):
                rest = right[u] - 0.1 * len(placed) * move[u]
                for v in range(7):
                    rest -= left[u, v] * move[v]
                move[u] += rest / (left[u, u] + 0.1 * len(placed))
        for n in range(len(placed)):
            x, y, z = placed[n, 0], placed[n, 1], placed[n, 2]
            placed[n, 0] += move[1] * z - move[2] * y + move[3] + move[6] * x
            placed[n, 1] += move[2] * x - move[0] * z + move[4] + move[6] * y
            placed[n, 2] += move[0] * y - move[1] * x + move[5] + move[6] * z
    total = 0.0
    for n in range(len(placed)):
        total += _offset(placed[n, 0], placed[n, 1], placed[n, 2], field)[2]
    return total / len(placed)
