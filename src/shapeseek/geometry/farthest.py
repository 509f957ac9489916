"""Farthest point sampling."""

import numpy as np

from shapeseek.compiled import kernel

_ROW_BITS = 8191


@kernel(nogil=True)
def farthest_points(columns: np.ndarray, most: int) -> tuple[np.ndarray, np.ndarray]:
    """Rows (K,) of (6, N) float32 points, each the farthest from those before, and how far (K,)."""
    count = columns.shape[1]
    assert count <= _ROW_BITS
    order, gaps = np.zeros(min(most, count), np.int64), np.zeros(min(most, count), np.float32)
    nearest = np.full(count, np.inf, np.float32)
    bits = nearest.view(np.int32)
    for n in range(1, len(order)):
        a, b, c, d, e, f = columns[:, order[n - 1]]
        for m in range(count):
            x, y, z = columns[0, m] - a, columns[1, m] - b, columns[2, m] - c
            u, v, w = columns[3, m] - d, columns[4, m] - e, columns[5, m] - f
            nearest[m] = min(nearest[m], x * x + y * y + z * z + u * u + v * v + w * w)
        # With its row in its last bits, the largest is found by one vectorised maximum.
        largest = np.int32(0)
        for m in range(count):
            largest = max(largest, np.int32(bits[m] & ~_ROW_BITS | m))
        order[n] = largest & _ROW_BITS
        gaps[n] = np.sqrt(nearest[order[n]])
    return order, gaps
