"""The shapes that a query is ranked against, as arrays."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from shapeseek.encoders import Encoding, Kind
from shapeseek.ranking.projection import SAMPLE, MeaningSpace, Projection


@dataclass(frozen=True, eq=False)
class Gallery:
    """A row for each shape. The projection may be that of a larger library."""

    projection: Projection
    vectors: np.ndarray  # (N, D)
    signatures: np.ndarray | None  # (N, G)
    classes: np.ndarray | None  # (N, C)
    is_cloud: np.ndarray  # (N,)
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
            is_cloud=np.array([one.kind is Kind.CLOUD for one in encodings]),
        )

    @cached_property
    def points(self) -> np.ndarray:
        """(N, d)"""
        return self.projection.points(self.vectors, self.signatures)

    @cached_property
    def lengths(self) -> np.ndarray:
        """(N,) of the vectors."""
        return np.linalg.norm(self.vectors, axis=1).clip(1e-12)
