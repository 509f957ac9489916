"""What partial registration answers with. Importing this compiles nothing."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class PartialFit:
    model: int  # its number among those that were tried
    matrix: np.ndarray  # (4, 4) from the scan's own coordinates to the model's
    is_to_scale: bool  # the scale is that of a unit, and was not fitted
    share: float  # of the scan, that lies on the model
    error: float  # the root mean square distance of that share, in the model's units
    coverage: float  # the scan's area over the model's
    cost: float  # the lower the likelier, among fits of one scan
    is_close: bool  # what is left over looks like noise, or a broken face
    is_plausible: bool

    @property
    def scale(self) -> float:
        """What the scan's lengths were multiplied by."""
        return float(np.linalg.norm(self.matrix[:3, 0]))
