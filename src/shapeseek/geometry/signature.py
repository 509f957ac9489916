"""A short description of where a surface lies, the same at any place, turn and scale.

It is made from points alone, so a scan and the mesh that it shows get the same one.
"""

import numpy as np

_SHELLS = np.linspace(0.2, 1.8, 6)  # in root-mean-square radii
_DEGREES = 7


def signature(points: np.ndarray) -> np.ndarray:
    """(45,) from (N, 3) surface points: the principal spreads, and the energy of each degree of
    spherical harmonics in each of six shells (after Kazhdan et al., 2003)."""
    points = points - points.mean(0)
    radii = np.linalg.norm(points, axis=1).clip(1e-30)
    scale = np.sqrt(np.mean(radii**2))
    width = 0.6 * (_SHELLS[1] - _SHELLS[0])
    shells = np.exp(-0.5 * ((radii / scale - _SHELLS[:, None]) / width) ** 2) / len(points)
    x, y, z = points.T / radii

    energy = np.zeros((_DEGREES, len(_SHELLS)))
    diagonal = np.ones(len(points), complex)
    for m in range(_DEGREES):
        # Schmidt's recurrences: each degree's squared terms sum to one at every point.
        before, current = 0 * diagonal, diagonal
        for n in range(m, _DEGREES):
            energy[n] += ((shells @ current.real) ** 2 + (shells @ current.imag) ** 2) * min(
                m + 1, 2
            )
            following = (2 * n + 1) * z * current - np.sqrt(n * n - m * m) * before
            before, current = current, following / np.sqrt((n + 1) ** 2 - m * m)
        diagonal = diagonal * (x + 1j * y) * np.sqrt((2 * m + 1) / (2 * m + 2))

    spreads = np.sqrt(np.linalg.eigvalsh(points.T @ points / len(points)).clip(0)) / scale
    # The root lets a thin shape's thickness count.
    return np.concatenate([np.sqrt(spreads), np.sqrt(energy).ravel()]).astype(np.float32)
