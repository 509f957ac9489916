"""The scan itself. NumPy has no quick product of bytes, and takes several times as long."""

import numba
import numpy as np


@numba.njit(cache=True, nogil=True)
def dots(
    rows: np.ndarray, offset: int, probes: np.ndarray, steps: np.ndarray, out: np.ndarray, at: int
) -> None:
    """Score a block against `probes` (Q, D) int16, into `out` (Q, N) from column `at` on.

    Each of the block's `rows` (R, W) int8 has its code from `offset` on. `steps` (N,) scales them.
    """
    for n in range(len(rows)):
        code = rows[n, offset:]
        for q in range(len(probes)):
            probe = probes[q]
            total = np.int32(0)
            for d in range(len(probe)):
                total = np.int32(total + np.int32(code[d]) * np.int32(probe[d]))
            out[q, at + n] = np.float32(total) * steps[at + n]
