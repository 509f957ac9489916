"""The scan itself. NumPy has no quick product of bytes, and takes several times as long."""

import numba
import numpy as np

from shapeseek.library.sketch.blocks import ROW
from shapeseek.library.sketch.space import DIMENSIONS

_CODE_START = ROW.itemsize - DIMENSIONS


@numba.njit(cache=True, nogil=True)
def dots(rows: np.ndarray, probes: np.ndarray, steps: np.ndarray, out: np.ndarray, at: int) -> None:
    """Score a block against `probes` (Q, D) int16, into `out` (Q, N) from column `at` on.

    `rows` are the block's bytes, (R, ROW.itemsize) int8, and `steps` (N,) scales their codes.
    """
    for q in range(len(probes)):
        for n in range(len(rows)):
            total = np.int32(0)
            for d in range(DIMENSIONS):
                product = np.int32(rows[n, _CODE_START + d]) * np.int32(probes[q, d])
                total = np.int32(total + product)
            out[q, at + n] = np.float32(total) * steps[at + n]
