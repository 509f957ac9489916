"""The shapes that a query is ranked against, as arrays."""

import hashlib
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

    @classmethod
    def of(cls, encodings: Sequence[Encoding]) -> "Gallery":
        """A gallery held in memory. Each vector's own hash stands in for its content's."""

        def stacked(arrays: list) -> np.ndarray | None:
            return None if any(array is None for array in arrays) else np.array(arrays)

        return cls(
            digests=[hashlib.sha256(one.vector.tobytes()).hexdigest() for one in encodings],
            kinds=[one.kind for one in encodings],
            vectors=np.array([one.vector for one in encodings]),
            signatures=stacked([one.signature for one in encodings]),
            classes=stacked([one.classes for one in encodings]),
            details=lambda rows: [encodings[row].details for row in rows],
        )
