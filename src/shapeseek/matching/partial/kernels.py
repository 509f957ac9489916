"""The inner loops of partial registration. They share a file because Numba caches by file.

Points come as (6, N) float32 columns of places and unit normals. A pose is (13,): the rows of a
rotation, a shift and a scale, which lay the scan on the model. Normals count either way up.
"""

from typing import Any

import numpy as np

from shapeseek.compiled import kernel

Vector = tuple[float, float, float]
F: Any = np.float32  # left alone, Numba widens to 64 bits, and half as many fit an instruction
Int: Any = np.int32

ANGLE_BINS = 16
_CELLS = 26  # of the grid, to the model's diameter
_REACH = 2  # cells around a surfel that may name it
_ROW_BITS = 2047  # no model has more surfels
_NONE = 2**30
_FAST = {"nogil": True, "fastmath": True, "error_model": "numpy"}


@kernel(**_FAST)
def _dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@kernel(**_FAST)
def _cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@kernel(**_FAST)
def _at(columns: np.ndarray, first: int, n: int) -> Vector:
    return columns[first, n], columns[first + 1, n], columns[first + 2, n]


@kernel(**_FAST)
def _add(a: Vector, b: Vector, times: float) -> Vector:
    return a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2]


@kernel(**_FAST)
def _unit(a: Vector) -> Vector:
    factor = F(1) / np.sqrt(_dot(a, a) + F(1e-20))
    return a[0] * factor, a[1] * factor, a[2] * factor


@kernel(**_FAST)
def _turned(pose: np.ndarray, p: Vector) -> Vector:
    x = _dot((pose[0], pose[1], pose[2]), p)
    return x, _dot((pose[3], pose[4], pose[5]), p), _dot((pose[6], pose[7], pose[8]), p)


@kernel(**_FAST)
def _placed(pose: np.ndarray, p: Vector) -> Vector:
    return _add((pose[9], pose[10], pose[11]), _turned(pose, p), pose[12])


@kernel(**_FAST)
def _bin(cosine: float) -> int:
    return Int((cosine + F(1.001)) * F(ANGLE_BINS / 2.004))


@kernel(**_FAST)
def _key(along: Vector, first: Vector, second: Vector) -> int:
    """The angles of a point pair feature (Drost et al., 2010) and its hand, as one number."""
    angles = _bin(_dot(along, first)) * ANGLE_BINS + _bin(_dot(along, second))
    hand = _dot(along, _cross(first, second)) > 0
    return (angles * ANGLE_BINS + _bin(_dot(first, second))) * 2 + hand


@kernel(**_FAST)
def pair_keys(pairs: np.ndarray) -> np.ndarray:
    """(E,) for (9, E): the unit direction from one point to another, and their normals."""
    keys = np.empty(pairs.shape[1], np.int64)
    for n in range(len(keys)):
        keys[n] = _key(_at(pairs, 0, n), _at(pairs, 3, n), _at(pairs, 6, n))
    return keys


@kernel(**_FAST)
def _nearest_grid(model: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The surfel nearest to each cell (X, Y, Z), or _NONE; and the grid's corner (3,)."""
    low, counts = np.empty(3, F), np.empty(3, np.int64)
    for x in range(3):
        widest = F(0)
        for value in model[x]:
            widest = max(widest, abs(value))
        low[x] = -widest - (_REACH + 0.5) / _CELLS
        counts[x] = int(-2 * low[x] * _CELLS) + 2
    # A squared distance with the row in its last bits: one minimum keeps both.
    grid = np.full((counts[0], counts[1], counts[2]), _NONE, np.int32)
    for n in range(model.shape[1]):
        px, py, pz = _add(_at(model, 0, n), (low[0], low[1], low[2]), F(-1))
        px, py, pz = px * _CELLS - 0.5, py * _CELLS - 0.5, pz * _CELLS - 0.5
        for i in range(int(px + 0.5) - _REACH, int(px + 0.5) + _REACH + 1):
            for j in range(int(py + 0.5) - _REACH, int(py + 0.5) + _REACH + 1):
                across, line = (i - px) ** 2 + (j - py) ** 2, grid[i, j]
                for step in range(2 * _REACH + 1):
                    k = np.uint32(int(pz + 0.5) - _REACH + step)
                    line[k] = min(line[k], Int((across + (k - pz) ** 2) * 1024) << 11 | n)
    return grid, low


@kernel(**_FAST, inline="always")
def _misfit(
    scan: np.ndarray,
    model: np.ndarray,
    grid: np.ndarray,
    low: np.ndarray,
    pose: np.ndarray,
    best: float,
) -> float:
    """From 0 to 1. It gives up on a pose that falls well behind the `best` so far."""
    total, count, width = F(0), scan.shape[1], F(1 / 0.06) / pose[12]
    for n in range(count):
        p, miss = _placed(pose, _at(scan, 0, n)), F(1)
        i, j, k = (p[0] - low[0]) * _CELLS, (p[1] - low[1]) * _CELLS, (p[2] - low[2]) * _CELLS
        if 0 <= i < grid.shape[0] and 0 <= j < grid.shape[1] and 0 <= k < grid.shape[2]:
            row = grid[np.uint32(i), np.uint32(j), np.uint32(k)]
            if row != _NONE:
                row &= _ROW_BITS
                normal = _at(model, 3, np.uint32(row))
                offset = _add(p, _at(model, 0, np.uint32(row)), F(-1))
                facing = _dot(normal, _turned(pose, _at(scan, 3, n)))
                square = _dot(offset, normal) ** 2 + F(0.15) * _dot(offset, offset)
                miss = min(square * width * width + F(0.7) * (F(1) - facing * facing), F(1))
        total += miss
        if total > (best + F(0.08)) * F(n + 1) + F(1.3):
            return F(1)
    return total / F(count)


@kernel(**_FAST)
def propose(
    probes: np.ndarray,
    pairs: np.ndarray,
    starts: np.ndarray,
    listed: np.ndarray,
    model: np.ndarray,
    anchors: int,
    low_scale: float,
    high_scale: float,
    most: int,
) -> tuple[np.ndarray, np.ndarray]:
    """Poses (B, 13) and their misfits (B,): for each of the scan's point pairs, the best that comes
    of laying it on a like pair of the model's first `anchors` (Winkelbach et al., 2006).

    `pairs` is (8 B, 14), from `Scan`. `listed[starts[key] : starts[key + 1]]` are its rows
    that may have a key. Each pair is tried in at `most` so many places.
    """
    grid, low = _nearest_grid(model)
    count = len(pairs) // 8
    poses, misfits, tries = np.zeros((count, 13), F), np.ones(count, F), np.zeros(count, F)
    keys, lengths, pose = np.empty(anchors, np.int32), np.empty(anchors, F), np.empty(13, F)
    slack, best = F(0.025), F(1)  # no anchor lies just where the scan's point does
    shortest, longest = np.empty(len(pairs), F), np.empty(len(pairs), F)
    for n in range(len(pairs)):
        shortest[n], longest[n] = pairs[n, 0] * low_scale - slack, pairs[n, 0] * high_scale + slack
    for i in range(1, anchors):  # coarse to fine, so that a pair that fits anywhere is still spread
        p, m = _at(model, 0, i), _at(model, 3, i)
        for j in range(i):
            step = _add(_at(model, 0, j), p, F(-1))
            lengths[j] = np.sqrt(_dot(step, step))
            keys[j] = _key(_unit(step), m, _at(model, 3, j))
        for j in range(i):
            for place in range(starts[keys[j]], starts[keys[j] + 1]):
                e = np.uint32(listed[np.uint32(place)])
                if not shortest[e] < lengths[j] < longest[e]:
                    continue
                pair, own = pairs[e], e // 8
                tries[own] += 1
                if tries[own] == most:
                    longest[8 * own : 8 * own + 8] = 0
                q = _at(model, 0, j)
                u = _unit(_add(q, p, F(-1)))
                v = _unit(_cross(u, _add(m, _at(model, 3, j), pair[13])))
                w = _cross(u, v)
                pose[12] = min(max(lengths[j] / pair[0], F(low_scale)), F(high_scale))
                for x in range(3):
                    for y in range(3):
                        pose[3 * x + y] = (
                            u[x] * pair[4 + y] + v[x] * pair[7 + y] + w[x] * pair[10 + y]
                        )
                middle = _turned(pose, (pair[1], pair[2], pair[3]))
                for x in range(3):
                    pose[9 + x] = (p[x] + q[x]) / F(2) - pose[12] * middle[x]
                misfit = _misfit(probes, model, grid, low, pose, best)
                if misfit < misfits[own]:
                    misfits[own], best = misfit, min(best, misfit)
                    for x in range(13):
                        poses[own, x] = pose[x]
    return poses, misfits


@kernel(**_FAST)
def _partner(
    model: np.ndarray, p: Vector, normal: Vector, radius: float, weight: float, costs: np.ndarray
) -> int:
    """The surfel whose disc is nearest. One that faces another way seems up to `weight` farther."""
    for n in range(model.shape[1]):
        offset, own = _add(p, _at(model, 0, n), F(-1)), _at(model, 3, n)
        square, facing = _dot(offset, offset), _dot(own, normal)
        costs[n] = max(
            _dot(offset, own) ** 2 + F(0.05) * square, square - radius * radius
        ) + weight * weight * (F(1.001) - facing * facing)
    bits, least = costs.view(np.int32), Int(2**31 - 1)
    for n in range(model.shape[1]):
        least = min(least, Int(bits[n] & ~_ROW_BITS | n))
    return least & _ROW_BITS


@kernel(**_FAST)
def _to_disc(offset: Vector, height: float, radius: float) -> float:
    beyond = np.sqrt(max(_dot(offset, offset) - height * height, F(0))) - radius
    return np.sqrt(height * height + max(beyond, F(0)) ** 2)


@kernel(**_FAST)
def measure(
    scan: np.ndarray, model: np.ndarray, pose: np.ndarray, radius: float
) -> tuple[np.ndarray, np.ndarray]:
    """For each of the scan's points (N,): its distance from the model, in the scan's units and
    negative beneath the surface, and the cosine between their normals."""
    count, costs = scan.shape[1], np.empty(model.shape[1], F)
    distances, cosines = np.empty(count, F), np.empty(count, F)
    for n in range(count):
        p, normal = _placed(pose, _at(scan, 0, n)), _turned(pose, _at(scan, 3, n))
        row = _partner(model, p, normal, F(radius), F(0.004), costs)
        offset, own = _add(p, _at(model, 0, row), F(-1)), _at(model, 3, row)
        height = _dot(offset, own)
        distances[n] = np.copysign(_to_disc(offset, height, F(radius)), height) / pose[12]
        cosines[n] = abs(_dot(own, normal))
    return distances, cosines


@kernel(**_FAST)
def refine(
    scan: np.ndarray,
    model: np.ndarray,
    poses: np.ndarray,
    radius: float,
    widths: np.ndarray,
    low_scale: float,
    high_scale: float,
) -> np.ndarray:
    """Point-to-plane ICP of the (H, 13) poses, in place, with a step for each width of Cauchy's
    loss. Returns (H,) the mean loss before the last step."""
    costs, losses = np.empty(model.shape[1], F), np.zeros(len(poses))
    system, row_of = np.empty((7, 8)), np.empty(8)
    for h, pose in enumerate(poses):
        for width in widths:
            centre, wide = (pose[9], pose[10], pose[11]), width * pose[12]
            system[:], losses[h] = 0, 0
            for n in range(scan.shape[1]):
                p, normal = _placed(pose, _at(scan, 0, n)), _turned(pose, _at(scan, 3, n))
                row = _partner(model, p, normal, F(radius), wide, costs)
                offset, own = _add(p, _at(model, 0, row), F(-1)), _at(model, 3, row)
                height, facing = _dot(offset, own), _dot(own, normal)
                distance = _to_disc(offset, height, F(radius))
                square = (distance / wide) ** 2 + F(0.5) * (1 - facing * facing)
                losses[h] += np.log(1 + min(square, 25)) / scan.shape[1]
                if distance > abs(height):  # past the rim, it is the edge that draws the point
                    beside = _unit(_add(offset, own, -height))
                    own, height = _unit(_add(offset, beside, -F(radius))), distance
                arm = _add(p, centre, F(-1))
                row_of[0], row_of[1], row_of[2] = _cross(arm, own)
                row_of[3], row_of[4], row_of[5] = own
                # Less the height, as it is measured in the scan's units: shrinking gains nothing.
                row_of[6] = (_dot(arm, own) - height) * (low_scale < high_scale)
                row_of[7] = -height
                for a in range(7):
                    weighted = row_of[a] / (1 + square)
                    for b in range(8):
                        system[a, b] += weighted * row_of[b]
            _move(pose, _solved(system, 2e-4 * scan.shape[1]), low_scale, high_scale)
    return losses


@kernel(**_FAST)
def _solved(system: np.ndarray, damping: float) -> np.ndarray:
    """(7,) from (7, 8) normal equations. Damping holds still what the surfaces leave free."""
    for a in range(7):
        system[a, a] += damping
    for a in range(7):
        for b in range(7):
            if b != a:
                factor = system[b, a] / system[a, a]
                for c in range(8):
                    system[b, c] -= factor * system[a, c]
    for a in range(7):
        system[a, 7] /= system[a, a]
    return system[:, 7]


@kernel(**_FAST)
def _move(pose: np.ndarray, step: np.ndarray, low_scale: float, high_scale: float) -> None:
    """By (7,): a small rotation vector, a shift, and the log of a scale."""
    half = (step[0] / 2, step[1] / 2, step[2] / 2)
    for y in range(3):  # Cayley's form, which needs no sine
        column = (np.float64(pose[y]), np.float64(pose[3 + y]), np.float64(pose[6 + y]))
        swing = _cross(half, column)
        turned = _add(column, _add(swing, _cross(half, swing), 1.0), 2 / (1 + _dot(half, half)))
        pose[y], pose[3 + y], pose[6 + y] = turned
        pose[9 + y] += step[3 + y]
    pose[12] = min(max(pose[12] * np.exp(step[6]), low_scale), high_scale)
