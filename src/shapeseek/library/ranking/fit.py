"""What the ranking learns from a library, with no labels: the space in which it compares."""

import heapq

import numpy as np

from shapeseek.encoders import Encoding, ModelCard
from shapeseek.encoders.model import unit
from shapeseek.library.ranking.gallery import Gallery

# How much geometry counts beside the views. A cloud's views are rough, so there it counts more.
SIGNATURE_WEIGHT = 0.1
CLOUD_SIGNATURE_WEIGHT = 0.25
WHITENING = 0.5  # the power of the views' covariance that is divided out
_HALF_TRUST = 20  # the number of shapes at which what is learnt counts for half


class Fit:
    """Fitted on the shapes with the lowest digests, so the order of indexing does not matter.

    For a trained model nothing is learnt, and vectors are compared as they are.
    """

    SAMPLE = 512

    def __init__(self, gallery: Gallery, card: ModelCard) -> None:
        digests = gallery.digests
        rows = heapq.nsmallest(self.SAMPLE, range(len(digests)), key=digests.__getitem__)
        self.count = len(rows)
        self.trust = (self.count - 1) / (self.count - 1 + _HALF_TRUST)
        self._matrix: np.ndarray | None = None
        self._signature_mean: np.ndarray | None = None
        if not card.label_free:
            return
        views = [unit(details["views"].astype(np.float32)) for details in gallery.details(rows)]
        whiten = self._whitening(np.concatenate([some - some.mean(0) for some in views]))
        # Every shape here has the mean's direction in common, so it tells nothing. Taking out the
        # direction, not the mean itself, is fair to queries that have less of it, such as photos.
        common = unit(gallery.vectors[rows].mean(0) @ whiten)
        self._matrix = (whiten - self.trust * np.outer(whiten @ common, common)).astype(np.float32)
        if gallery.signatures is not None:
            self._signature_mean = self.trust * gallery.signatures[rows].mean(0)

    def _whitening(self, changes: np.ndarray) -> np.ndarray:
        """(D, D) that damps the ways (N, D) in which views of one shape differ: the viewpoint."""
        variances, directions = np.linalg.eigh(changes.T @ changes)
        shares = variances.clip(0) / max(variances.mean(), 1e-12)
        return directions * (self.trust * shares + 1.3 - self.trust) ** -WHITENING

    def looks(self, vectors: np.ndarray) -> np.ndarray:
        """(..., D) vectors of shapes or of single views, as unit vectors of this space."""
        return unit(vectors if self._matrix is None else vectors @ self._matrix)

    def project(self, vectors: np.ndarray, signatures: np.ndarray | None) -> np.ndarray:
        """(N, d) unit points, whose dot products are the first-stage similarities."""
        if self._signature_mean is None or signatures is None:
            return self.looks(vectors)
        geometry = SIGNATURE_WEIGHT**0.5 * unit(signatures - self._signature_mean)
        return np.c_[self.looks(vectors), geometry] / (1 + SIGNATURE_WEIGHT) ** 0.5

    def probes(self, query: Encoding) -> np.ndarray:
        """(Q, d): the first gives the query's similarity to points. A cloud has a second, from
        its geometry alone, which finds shapes worth fitting to it."""
        if query.kind == "mesh" or self._signature_mean is None:
            signature = None if query.signature is None else query.signature[None]
            return self.project(query.vector[None], signature)
        looks = self.looks(query.vector) * (1 + SIGNATURE_WEIGHT) ** 0.5
        if query.signature is None:
            return np.r_[looks, 0 * self._signature_mean][None]
        geometry = unit(query.signature - self._signature_mean) * (1 + 1 / SIGNATURE_WEIGHT) ** 0.5
        both = np.r_[looks, CLOUD_SIGNATURE_WEIGHT * geometry] / (1 + CLOUD_SIGNATURE_WEIGHT)
        return np.array([both, np.r_[0 * looks, geometry]])
