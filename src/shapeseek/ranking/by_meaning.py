"""Queries that tell the kind of a thing and no more: words, sketches and photos."""

import numpy as np

from shapeseek.encoders import Encoding, l2_normalise
from shapeseek.ranking.gallery import Gallery
from shapeseek.ranking.meaning import POOL, Pool
from shapeseek.ranking.projection import Projection
from shapeseek.ranking.strategies import Diffusing


class ByMeaning(Diffusing):
    CANDIDATES = 4 * POOL  # codes keep only a quarter of a meaning's dimensions
    GOOD_MATCH = None
    BY_MEANING = READS_MEANINGS = True
    GAIN: float  # brings this kind of query's cosines to the scale of the others'

    def __init__(self, gallery: Gallery, query: Encoding) -> None:
        assert gallery.meanings is not None and query.meaning is not None
        super().__init__(gallery, query)
        rough = gallery.meanings @ self.probes(gallery.projection, query)[0]
        self.pool = pool = Pool.of(gallery, rough)
        near = self.GAIN * self._near(pool, query.meaning)
        cosines = near.min() - (rough[pool.rows].min() - rough).clip(0)
        cosines[pool.rows] = near
        self.cosines = np.tanh(cosines)

    @classmethod
    def probes(cls, projection: Projection, query: Encoding) -> np.ndarray:
        """(1, M), of the meanings."""
        return np.array([query.meaning])

    def _near(self, pool: Pool, meaning: np.ndarray) -> np.ndarray:
        """(L,)"""
        return pool.centred @ meaning

    def margins(self) -> np.ndarray:
        assert self.gallery.meanings is not None and self.query.meaning is not None
        return self.gallery.meanings @ self.query.meaning - self.ALIKE


class ByWords(ByMeaning):
    ALIKE, GAIN = 0.06, 5


class BySketch(ByMeaning):
    ALIKE, GAIN = 0.5, 1.5


class ByPhotosAndMeaning(ByMeaning):
    ALIKE, GAIN = 0.6, 0.7
    CAPTION, LOOKS = 3, 0.6  # their weights, beside that of the photo's own meaning

    @classmethod
    def probes(cls, projection: Projection, query: Encoding) -> np.ndarray:
        assert query.caption is not None
        return super().probes(projection, query) + cls.CAPTION * query.caption

    def _near(self, pool: Pool, meaning: np.ndarray) -> np.ndarray:
        gallery, query = self.gallery, self.query
        assert gallery.meaning_space and query.caption is not None
        axes = gallery.meaning_space.axes
        looks = gallery.points[pool.rows] @ gallery.projection.probe(query.vector, None, 0)
        near = l2_normalise(pool.centred @ axes) @ l2_normalise(meaning @ axes)
        return near + self.CAPTION * pool.centred @ query.caption + self.LOOKS * looks
