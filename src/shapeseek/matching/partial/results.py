"""What partial registration answers with. Importing this compiles nothing."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Registration:
    """A scan laid on a model."""

    model: int  # its number among the attempts
    matrix: np.ndarray  # (4, 4) from the scan's own coordinates to the model's
    is_to_scale: bool  # the scale is that of a unit, and was not fitted
    share: float  # of the scan's points, that are inliers
    error: float  # their root mean square distance, in the model's units
    coverage: float  # the scan's area over the model's
    cost: float  # the lower the likelier, among those of one scan
    is_whole: bool  # it fits, and reaches all of the model
    is_close: bool  # what is left over looks like noise, or a broken face
    is_plausible: bool

    @property
    def scale(self) -> float:
        """What the scan's lengths were multiplied by."""
        return float(np.linalg.norm(self.matrix[:3, 0]))
