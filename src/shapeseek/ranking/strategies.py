"""Retrieval for each kind of query: everything by one dot product, then re-ranking of a shortlist.

A strategy names the rows whose details it wants, and its caller fetches them. So ranking never
calls a database.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from shapeseek.encoders import Details, Encoding, l2_normalise
from shapeseek.ranking.diffusion import diffuse
from shapeseek.ranking.gallery import Gallery
from shapeseek.ranking.meaning import Pool
from shapeseek.ranking.projection import SAMPLE, Projection


class Strategy(ABC):
    """One query against one gallery."""

    ALIKE: float  # the least cosine of raw embeddings that look alike, the same in every library
    CANDIDATES = 650  # that a coarse scan must pick to hold the whole shortlist
    BY_MEANING = False  # if so, the scan is of the meanings
    READS_MEANINGS = False  # of its candidates, if the library has any

    def __init__(self, gallery: Gallery, query: Encoding) -> None:
        self.gallery, self.query = gallery, query

    @classmethod
    def probes(cls, projection: Projection, query: Encoding) -> np.ndarray:
        """(Q, d). The first gives the cosines with points; any other finds more candidates."""
        return projection.probe(query.vector, None, 0)[None]

    @cached_property
    def cosines(self) -> np.ndarray:
        """(N,) before re-ranking."""
        probe = self.probes(self.gallery.projection, self.query)[0]
        return (self.gallery.points @ probe).clip(-1, 1)

    def wanted_rows(self) -> list[int]:
        """The rows whose details `similarities` needs."""
        return []

    @abstractmethod
    def similarities(self, details: Mapping[int, Details]) -> np.ndarray:
        """(N,) from 0 to 1. They are relative to the library."""

    def margins(self) -> np.ndarray:
        """(N,): positive if it really looks like the query, and is not just the best there is."""
        cosines = self.gallery.vectors @ l2_normalise(self.query.vector) / self.gallery.lengths
        return cosines - self.ALIKE


class ByCosine(Strategy):
    """Any query of a trained model, whose vectors need no help."""

    ALIKE = 0.86  # for a model without classes
    CANDIDATES = 1500

    def similarities(self, details: Mapping[int, Details]) -> np.ndarray:
        return (1 + self.cosines) / 2

    def margins(self) -> np.ndarray:
        if self.gallery.classes is None or self.query.classes is None:
            return super().margins()
        return np.where(self.gallery.classes.argmax(1) == self.query.classes.argmax(), 1, -1)


class Diffusing(Strategy):
    """Re-ranks a shortlist by its cosines, and by diffusion from the best matches."""

    SHORTLIST = 192
    DIFFUSION_WEIGHT = 0.5
    NEIGHBOURS = 16  # in a library of a full sample or more
    # Neighbours blur near-copies, so they have no say about a good best match. It comes to be
    # trusted over these cosines, and diffusion fades out within NEAR_BEST of it.
    GOOD_MATCH: tuple[float, float] | None = (0.35, 0.5)
    NEAR_BEST = 0.08
    LINK_MEANING = 0.8  # the share of meaning in the links, where there is a pool
    pool: Pool | None = None

    @cached_property
    def shortlist(self) -> np.ndarray:
        """(L,) rows."""
        return np.argsort(-self.cosines, kind="stable")[: self.SHORTLIST]

    @cached_property
    def among(self) -> np.ndarray:
        """(L, L) cosines."""
        return self.gallery.points[self.shortlist] @ self.gallery.points[self.shortlist].T

    def similarities(self, details: Mapping[int, Details]) -> np.ndarray:
        return self._diffused(self.cosines[self.shortlist])

    def _affinities(self) -> np.ndarray:
        """(L, L): what diffusion flows along."""
        if self.pool is None:
            return self.among
        meanings = np.zeros((len(self.cosines), self.pool.points.shape[1]), np.float32)
        meanings[self.pool.rows] = self.pool.points
        own = meanings[self.shortlist]
        return self.among + self.LINK_MEANING * (own @ own.T - self.among)

    def _diffused(self, near: np.ndarray) -> np.ndarray:
        """Similarities (N,) from the shortlist's cosines (L,). It stays ahead of the rest."""
        projection = self.gallery.projection
        weight = self.DIFFUSION_WEIGHT * projection.trust
        neighbours = max(2, round(self.NEIGHBOURS * (projection.count / SAMPLE) ** 0.5))
        reach = diffuse(self._affinities(), near, neighbours)
        if self.GOOD_MATCH:
            sure = np.interp(near.max(), self.GOOD_MATCH, (0, 1))
            reach += sure * (1 - reach) * (1 - (near.max() - near) / self.NEAR_BEST).clip(0)
        refined = (1 + near) / 2 * (1 - weight * (1 - reach))
        scores = (1 + self.cosines) / 2 * (1 - weight)
        scores *= min(1, 0.999 * refined.min() / max(scores[self.shortlist[-1]], 1e-9))
        scores[self.shortlist] = refined
        return scores


class ByMesh(Diffusing):
    ALIKE = 0.88
    READS_MEANINGS = True
    GAP_WEIGHT = 0.35  # among near sizes of one part, signatures tell more than the views do
    MEANING = 0.7  # its share in the similarity
    NEAR_COPIES = (0.6, 0.85)  # over these cosines it fades out, so that they keep their order
    TELLING_GAPS = (0.03, 0.2)  # below is the noise of sampling; above, shapes simply differ

    @classmethod
    def probes(cls, projection: Projection, query: Encoding) -> np.ndarray:
        assert query.signature is not None
        return projection.points(query.vector[None], query.signature[None])

    def __init__(self, gallery: Gallery, query: Encoding) -> None:
        super().__init__(gallery, query)
        if gallery.meanings is not None:
            self._add_meaning(gallery.meanings)

    def similarities(self, details: Mapping[int, Details]) -> np.ndarray:
        gaps = self.gallery.signature_gaps(self.query)[self.shortlist].clip(*self.TELLING_GAPS)
        gaps -= self.TELLING_GAPS[0]
        return self._diffused(self.cosines[self.shortlist] - self.GAP_WEIGHT * gaps)

    def _add_meaning(self, meanings: np.ndarray) -> None:
        """The query means what those most like it do, which spares it the model for words."""
        weights = np.exp(12 * (self.cosines - 1)) * meanings.any(1)
        assert self.gallery.meaning_space
        rough = l2_normalise(weights @ meanings) - self.gallery.meaning_space.mean
        self.pool = pool = Pool.of(self.gallery, self.cosines + meanings @ l2_normalise(rough))
        alike = pool.points @ l2_normalise(weights[pool.rows] @ pool.points)
        cosines = self.cosines[pool.rows]
        share = self.MEANING * np.interp(cosines, self.NEAR_COPIES, (1, 0))
        self.cosines[pool.rows] = cosines + share * (alike * self.NEAR_COPIES[0] - cosines)


class ByScan(Diffusing):
    ALIKE = np.inf  # its views say too little: only a fit makes a match close
    SIGNATURE_SHARE = 0.2  # more than for a mesh, since those views are rough

    @classmethod
    def probes(cls, projection: Projection, query: Encoding) -> np.ndarray:
        shares = (cls.SIGNATURE_SHARE, 1)  # geometry alone finds the shapes worth a fit
        return np.array([projection.probe(query.vector, query.signature, s) for s in shares])


class ByPictures(Diffusing):
    ALIKE = 0.86
    CANDIDATES = 1500  # a picture lies far from every shape, so many are about equally near
    VIEW_WEIGHT = 0.6  # of matching view against view
    # A hub is near every picture, so its nearness says less. Its own copies do not make it one,
    # or a part that was saved many times would be the harder to find.
    HUBNESS_WEIGHT, HUB_NEIGHBOURS, COPY = 0.25, 10, 0.95

    def wanted_rows(self) -> list[int]:
        return self.shortlist.tolist()

    def similarities(self, details: Mapping[int, Details]) -> np.ndarray:
        near = (1 - self.VIEW_WEIGHT) * self.cosines[self.shortlist]
        near += self.VIEW_WEIGHT * self._view_matches([details[r] for r in self.wanted_rows()])
        strangers = np.where(self.among > self.COPY, 0, self.among)
        hubness = np.sort(strangers, 1)[:, -self.HUB_NEIGHBOURS :].mean(1)
        near -= self.HUBNESS_WEIGHT * self.gallery.projection.trust * (hubness - hubness.min())
        return self._diffused(near)

    def _view_matches(self, details: Sequence[Details]) -> np.ndarray:
        """(L,): how well each view of the query finds a view of the shape, and the other way."""
        assert self.query.details
        embed = self.gallery.projection.embed
        asked = embed(self.query.details.views.astype(np.float32))
        counts = np.array([len(one.views) for one in details])
        starts = counts.cumsum() - counts
        cosines = embed(np.concatenate([one.views for one in details], dtype=np.float32)) @ asked.T
        there = np.maximum.reduceat(cosines, starts).mean(1)
        back = np.add.reduceat(cosines.max(1), starts) / counts
        return (there + back) / 2


class ByOnePicture(ByPictures):
    ALIKE = 0.82


class ByPhotos(Diffusing):
    ALIKE = 0.5
    CANDIDATES = ByPictures.CANDIDATES
    GOOD_MATCH = None  # a photo tells what kind of thing it shows, but hardly which one
