"""Rank a gallery against a query."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from shapeseek.encoders import Encoding, ModelCard
from shapeseek.encoders.model import unit
from shapeseek.library.ranking.gallery import Gallery


@dataclass(frozen=True, eq=False)
class Ranking:
    rows: np.ndarray
    scores: np.ndarray
    close: np.ndarray


class Fit:
    SAMPLE = 1024

    def __init__(self, gallery: Gallery, card: ModelCard) -> None:
        count = len(gallery.vectors)
        self.mean = gallery.vectors.astype(np.float32).sum(0) / (count + 5) * card.label_free

    def project(self, vectors: np.ndarray, signatures: np.ndarray | None) -> np.ndarray:
        return unit(vectors.astype(np.float32) - self.mean)

    def probes(self, query: Encoding) -> np.ndarray:
        return self.project(query.vector[None], None)


class Ranker:
    def __init__(self, gallery: Gallery, card: ModelCard, fit: Fit | None = None) -> None:
        self.fit = fit or Fit(gallery, card)
        self.points = self.fit.project(gallery.vectors, gallery.signatures)

    def rank(
        self, query: Encoding, *, own_row: int | None = None, allowed: np.ndarray | None = None
    ) -> Ranking:
        scores = ((self.points @ self.fit.probes(query)[0] + 1) / 2).clip(0, 1)
        if own_row is not None:
            scores[own_row] = 1
        rows = np.argsort(-scores, kind="stable")
        if allowed is not None:
            rows = rows[allowed[rows]]
        return Ranking(rows, scores[rows], scores[rows] > 0.75)


def score_matrix(encodings: Sequence[Encoding], card: ModelCard) -> np.ndarray:
    vectors = np.array([e.vector for e in encodings])
    points = unit(vectors - vectors.mean(0) * card.label_free)
    return (points @ points.T + 1) / 2
