"""The shapes that a query is ranked against, as arrays."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from shapeseek.encoders import Encoding
from shapeseek.ranking.projection import SAMPLE, MeaningSpace, Projection


@dataclass(frozen=True, eq=False)
class Gallery:
    """A row for each shape. The projection may be that of a larger library."""

    projection: Projection
    vectors: np.ndarray  # (N, D)
    signatures: np.ndarray | None  # (N, G)
    classes: np.ndarray | None  # (N, C)
    meanings: np.ndarray | None = None  # (N, M) by the model for words; zero for a shape without
    meaning_space: MeaningSpace | None = None

    @classmethod
    def of(cls, encodings: Sequence[Encoding]) -> "Gallery":
        """The gallery that a library of these would have, whatever their order."""

        def stacked(arrays: list) -> np.ndarray | None:
            return None if arrays[0] is None else np.array(arrays)

        sample = sorted(encodings, key=lambda one: hashlib.sha256(one.vector.data).digest())[
            :SAMPLE
        ]
        projection = Projection.fit(
            np.array([one.vector for one in sample]),
            stacked([one.signature for one in sample]),
            [one.details for one in sample if one.details],
        )
        return cls(
            projection,
            vectors=np.array([one.vector for one in encodings]),
            signatures=stacked([one.signature for one in encodings]),
            classes=stacked([one.classes for one in encodings]),
        )

    def signature_gaps(self, query: Encoding) -> np.ndarray:
        """(N,): how far each shape's geometry is from the query's. It is 0 if either has none."""
        if self.signatures is None or query.signature is None:
            return np.zeros(len(self.vectors))
        return np.linalg.norm(self.signatures - query.signature, axis=1)

    @cached_property
    def points(self) -> np.ndarray:
        """(N, d)"""
        return self.projection.points(self.vectors, self.signatures)

    @cached_property
    def lengths(self) -> np.ndarray:
        """(N,) of the vectors."""
        return np.linalg.norm(self.vectors, axis=1).clip(1e-12)
