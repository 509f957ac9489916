"""Queries that tell the kind of a thing and no more: words, sketches and photos."""

from collections.abc import Mapping

import numpy as np

from shapeseek.encoders import Details, Encoding
from shapeseek.ranking.gallery import Gallery
from shapeseek.ranking.meaning import POOL, Pool
from shapeseek.ranking.strategies import Diffusing


class ByMeaning(Diffusing):
    CANDIDATES = POOL
    GOOD_MATCH = None
    BY_MEANING = True
    LOOKS: float = 0  # their share in the similarity. Words have none
    GAIN: float = 1  # brings this kind of query's cosines to the scale of the others'

    def __init__(self, gallery: Gallery, query: Encoding, own_row: int | None = None) -> None:
        assert gallery.meanings is not None and query.meaning is not None
        self.gallery, self.query, self.own_row, self.same_surface = gallery, query, own_row, []
        cosines = gallery.meanings @ query.meaning
        self.pool = pool = Pool.of(gallery, cosines)
        near = self.GAIN * pool.centred @ query.meaning
        if self.LOOKS:
            looks = gallery.points[pool.rows] @ self.probes(gallery.projection, query)[0]
            near += self.LOOKS * (looks - near)
        self.similarity = near.min() - (cosines[pool.rows].min() - cosines).clip(0)
        self.similarity[pool.rows] = near
        self.similarity = np.tanh(self.similarity)
        self.close = cosines >= self.CLOSE

    def _scores(self, details: Mapping[int, Details]) -> np.ndarray:
        return self._diffused(self.similarity[self.shortlist])


class ByWords(ByMeaning):
    CLOSE, GAIN = 0.06, 5


class BySketch(ByMeaning):
    CLOSE, GAIN = 0.5, 1.5


class ByPhotosAndMeaning(ByMeaning):
    CLOSE, GAIN, LOOKS = 0.6, 1.5, 0.3
