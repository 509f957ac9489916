"""The scan of the codes. NumPy has no quick product of bytes, and takes several times as long."""

import numpy as np

from shapeseek.compiled import kernel


@kernel(nogil=True)
def dots(block: np.ndarray, probes: np.ndarray, out: np.ndarray, at: int) -> None:
    """Score a block of CODE against `probes` (Q, D) int16, into `out` (Q, N) from column `at`."""
    for q in range(len(probes)):
        for n in range(len(block)):
            code, total = block[n]["code"], np.int32(0)
            for d in range(len(code)):
                total = np.int32(total + np.int32(code[d]) * np.int32(probes[q, d]))
            out[q, at + n] = np.float32(total) * block[n]["step"]
