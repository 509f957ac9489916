"""The shapes that a query is ranked against, as arrays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from shapeseek.encoders import Encoding


@dataclass(frozen=True, eq=False)
class Gallery:
    """One row for each distinct content."""

    digests: Sequence[str]
    kinds: Sequence[str]
    vectors: np.ndarray  # (N, D)
    signatures: np.ndarray | None  # (N, G)
    classes: np.ndarray | None  # (N, C)
    details: Callable[[Sequence[int]], list[dict[str, np.ndarray]]]  # of the rows asked for
