"""Know one mesh again in any pose, from a few numbers."""

from dataclasses import dataclass

import numpy as np

from shapeseek.geometry.shapes import Mesh

SAME_SCALE = 1e-5  # as a share
# In units of the scale, how far rounding moves one face's measures, and the least for their mean.
ROUNDING, _MEAN_ROUNDING = 8e-5, 2.5e-6


@dataclass(frozen=True, eq=False)
class Fingerprint:
    faces: int
    scale: float  # the root mean square distance of the faces' corners from their mean
    sketch: np.ndarray  # (4 * R,) float32: the means of runs of its sorted face measures

    def matches(self, other: "Fingerprint", factor: float = 1) -> bool:
        """Is the other, times `factor`, the very same mesh? Its mirror image is not."""
        if self.faces != other.faces or abs(factor * other.scale / self.scale - 1) > SAME_SCALE:
            return False
        allowed = max(ROUNDING / _run(self.faces), _MEAN_ROUNDING)
        return bool(np.abs(self.sketch - other.sketch).max() <= allowed)


def fingerprint(mesh: Mesh) -> Fingerprint:
    from shapeseek.geometry.face_measures import sorted_measures  # Numba is slow to import

    measures, scale = sorted_measures(mesh)
    count = measures.shape[1]
    starts = np.arange(0, count, _run(count))
    means = np.add.reduceat(measures, starts, axis=1) / np.diff(starts, append=count)
    return Fingerprint(count, scale, means.astype(np.float32).ravel())


def _run(faces: int) -> int:
    return min(max(faces // 256, 8), 64)
