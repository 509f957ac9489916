"""What the ranking learns from a library, with no labels: the space in which it compares."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from shapeseek.encoders import Details, l2_normalise

SAMPLE = 512  # shapes that a projection is fitted on
SIGNATURE_WEIGHT = 0.1  # how much geometry counts beside the views
WHITENING = 0.5  # the power of the views' covariance that is divided out
_MEANING_AXES = 160
_HALF_TRUST = 20  # the number of shapes at which what is learnt counts for half


@dataclass(frozen=True, eq=False)
class Projection:
    """Whitened views beside centred signatures. The default leaves vectors as they are."""

    count: int = 0  # of the shapes that it was fitted on
    matrix: np.ndarray | None = None  # (D, D)
    signature_mean: np.ndarray | None = None  # (G,)

    @classmethod
    def fit(
        cls, vectors: np.ndarray, signatures: np.ndarray | None, details: Sequence[Details]
    ) -> "Projection":
        """From (N, D) vectors. A trained model gives nothing else, so nothing is learnt for it."""
        if signatures is None:
            return cls()
        trust = cls(len(vectors)).trust
        # Damp the ways in which views of one shape differ: the viewpoint.
        views = [l2_normalise(one.views.astype(np.float32)) for one in details]
        changes = np.concatenate([some - some.mean(0) for some in views])
        variances, directions = np.linalg.eigh(changes.T @ changes)
        shares = variances.clip(0) / max(variances.mean(), 1e-12)
        whiten = directions * (trust * shares + 1.3 - trust) ** -WHITENING
        # Every shape here has the mean's direction in common, so it tells nothing. Taking out the
        # direction, not the mean itself, is fair to queries that have less of it, such as photos.
        common = l2_normalise(vectors.mean(0) @ whiten)
        matrix = whiten - trust * np.outer(whiten @ common, common)
        return cls(len(vectors), matrix.astype(np.float32), trust * signatures.mean(0))

    @property
    def trust(self) -> float:
        """How much what was learnt counts, from 0 to 1."""
        return (self.count - 1) / (self.count - 1 + _HALF_TRUST) if self.count else 1

    def embed(self, vectors: np.ndarray) -> np.ndarray:
        """(..., D) vectors of shapes or of single views, as unit vectors of this space."""
        return l2_normalise(vectors if self.matrix is None else vectors @ self.matrix)

    def points(self, vectors: np.ndarray, signatures: np.ndarray | None) -> np.ndarray:
        """(N, d) unit points, whose dot products are the first-stage similarities."""
        if self.signature_mean is None or signatures is None:
            return self.embed(vectors)
        geometry = SIGNATURE_WEIGHT**0.5 * l2_normalise(signatures - self.signature_mean)
        return np.c_[self.embed(vectors), geometry] / (1 + SIGNATURE_WEIGHT) ** 0.5

    def probe(self, vector: np.ndarray, signature: np.ndarray | None, share: float) -> np.ndarray:
        """(d,): its product with a point is the cosine of the embeddings, but for a `share` of it
        that is the cosine of the signatures."""
        if self.signature_mean is None:
            return self.embed(vector)
        geometry = np.zeros_like(self.signature_mean)
        if signature is not None:
            geometry = l2_normalise(signature - self.signature_mean) / SIGNATURE_WEIGHT**0.5
        both = np.r_[(1 - share) * self.embed(vector), share * geometry]
        return both * (1 + SIGNATURE_WEIGHT) ** 0.5


@dataclass(frozen=True, eq=False)
class MeaningSpace:
    """What the library's meanings have in common, and the chief ways in which they differ."""

    mean: np.ndarray  # (M,)
    axes: np.ndarray  # (M, A), partly whitened; the chief ones last

    @classmethod
    def fit(cls, meanings: np.ndarray) -> "MeaningSpace":
        """From (N, M)."""
        mean = Projection(len(meanings)).trust * meanings.mean(0)
        centred = meanings - mean
        variances, mixes = np.linalg.eigh(centred @ centred.T)  # far quicker than an SVD
        spreads = np.sqrt(variances[-_MEANING_AXES:].clip(1e-4 * variances.max()))
        return cls(mean, centred.T @ mixes[:, -_MEANING_AXES:] / spreads ** (1 + WHITENING))
