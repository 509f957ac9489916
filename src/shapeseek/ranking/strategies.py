"""How each kind of query is ranked: everything by one dot product, then a shortlist with care.

A strategy names the rows whose details it wants, and its caller fetches them. So ranking never
calls a database.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from shapeseek.encoders import Details, Encoding, l2_normalise
from shapeseek.ranking.diffusion import kinship
from shapeseek.ranking.gallery import Gallery
from shapeseek.ranking.meaning import Pool
from shapeseek.ranking.projection import SAMPLE, Projection
from shapeseek.ranking.scans import same_surface, signature_gaps, worth_fitting


@dataclass(frozen=True, eq=False)
class Ranking:
    rows: np.ndarray  # (N,) of the gallery, best first
    scores: np.ndarray  # (N,) by row, from 0 to 1
    close: np.ndarray  # (N,) by row: really alike, and not just the best there is
    same_surface: list[int]  # the rows that ICP laid on all of the query, the best first


class Strategy(ABC):
    """One query against one gallery. `own_row` is the query's, if the gallery holds it."""

    CLOSE: float  # the least cosine of raw vectors for a close match, the same in every library
    CANDIDATES = 550  # that a coarse scan must pick to hold the whole shortlist
    BY_MEANING = False  # if so, the scan is of the meanings
    READS_MEANINGS = False  # of its candidates, if the library has any
    FOLLOWS_BEST_MATCH = False  # if so, that shape's neighbours are candidates too

    def __init__(self, gallery: Gallery, query: Encoding, own_row: int | None = None) -> None:
        self.gallery, self.query, self.own_row = gallery, query, own_row
        self.similarity = (gallery.points @ self.probes(gallery.projection, query)[0]).clip(-1, 1)
        self.close = self._close()
        self.same_surface: list[int] = []

    @classmethod
    def probes(cls, projection: Projection, query: Encoding) -> np.ndarray:
        """(Q, d). The first gives the similarity to points; any other finds more candidates."""
        return projection.probe(query.vector, None, 0)[None]

    def wanted_rows(self) -> list[int]:
        """The rows whose details `rank` needs."""
        return []

    def rank(self, details: Mapping[int, Details]) -> Ranking:
        """Call it once, with the details of the wanted rows."""
        scores = self._scores(details)
        order = scores.astype(np.float64)
        if self.own_row is not None:
            scores[self.own_row], self.close[self.own_row], order[self.own_row] = 1, True, 2
        rows = np.argsort(-order, kind="stable")
        others = rows[rows != self.own_row]
        # Closeness is judged apart from the order, so it is cut where the two agree best.
        votes = np.where(self.close[others], 1, -1) + len(rows) * np.isin(others, self.same_surface)
        lead = np.r_[0, votes.cumsum()]
        self.close[others] = np.arange(len(others)) < len(others) - lead[::-1].argmax()
        return Ranking(rows, scores, self.close, self.same_surface)

    @abstractmethod
    def _scores(self, details: Mapping[int, Details]) -> np.ndarray:
        """(N,)"""

    def _close(self) -> np.ndarray:
        cosines = self.gallery.vectors @ l2_normalise(self.query.vector) / self.gallery.lengths
        return cosines >= self.CLOSE


class ByCosine(Strategy):
    """Any query of a trained model, whose vectors need no help."""

    CLOSE = 0.86  # for a model without classes
    CANDIDATES = 1500

    def _scores(self, details: Mapping[int, Details]) -> np.ndarray:
        return (1 + self.similarity) / 2

    def _close(self) -> np.ndarray:
        if self.gallery.classes is None or self.query.classes is None:
            return super()._close()
        return self.gallery.classes.argmax(1) == self.query.classes.argmax()


class Diffusing(Strategy):
    """Scores a shortlist by its similarity, and by its kinship with the best matches."""

    SHORTLIST = 192
    KINSHIP_WEIGHT = 0.5
    NEIGHBOURS = 16  # in a library of a full sample or more
    # Neighbours blur near-copies, so they have no say about a good best match. It comes to be
    # trusted over these similarities, and kinship fades out within NEAR_BEST of it.
    GOOD_MATCH: tuple[float, float] | None = (0.35, 0.5)
    NEAR_BEST = 0.08
    KIN_MEANING = 0.8  # the share of meaning in the links, where there is a pool
    pool: Pool | None = None

    @cached_property
    def shortlist(self) -> np.ndarray:
        """(L,) rows."""
        return np.argsort(-self.similarity, kind="stable")[: self.SHORTLIST]

    @cached_property
    def among(self) -> np.ndarray:
        """(L, L) similarities."""
        return self.gallery.points[self.shortlist] @ self.gallery.points[self.shortlist].T

    def _kin_among(self) -> np.ndarray:
        """(L, L): what kinship flows along."""
        if self.pool is None:
            return self.among
        meanings = np.zeros((len(self.similarity), self.pool.points.shape[1]), np.float32)
        meanings[self.pool.rows] = self.pool.points
        own = meanings[self.shortlist]
        return self.among + self.KIN_MEANING * (own @ own.T - self.among)

    def _diffused(self, near: np.ndarray) -> np.ndarray:
        """Scores (N,) from the shortlist's similarities (L,). It stays ahead of the rest."""
        projection = self.gallery.projection
        weight = self.KINSHIP_WEIGHT * projection.trust
        neighbours = max(2, round(self.NEIGHBOURS * (projection.count / SAMPLE) ** 0.5))
        kin = kinship(self._kin_among(), near, neighbours)
        if self.GOOD_MATCH:
            sure = np.interp(near.max(), self.GOOD_MATCH, (0, 1))
            kin += sure * (1 - kin) * (1 - (near.max() - near) / self.NEAR_BEST).clip(0)
        refined = (1 + near) / 2 * (1 - weight * (1 - kin))
        scores = (1 + self.similarity) / 2 * (1 - weight)
        scores *= min(1, 0.999 * refined.min() / max(scores[self.shortlist[-1]], 1e-9))
        scores[self.shortlist] = refined
        return scores


class Registering(Diffusing):
    """Puts first the rows that prove, by ICP, to have the query's surface."""

    FITTED_SIMILARITY = 0.99  # of the best fit
    COST_WEIGHT = 0.2  # of what the others cost beyond it

    def _promote(self, costs: Mapping[int, float]) -> None:
        self.same_surface = sorted(costs, key=costs.__getitem__)
        for row, cost in costs.items():
            beyond = cost - min(costs.values())
            self.similarity[row] = self.FITTED_SIMILARITY - self.COST_WEIGHT * beyond
            self.close[row] = True

    def _worth_fitting(self, rows: np.ndarray, most: int) -> list[int]:
        return worth_fitting(self.query, self.gallery, rows[rows != self.own_row], most)


class ByMesh(Registering):
    CLOSE = 0.88
    READS_MEANINGS = True
    SCANS_FITTED = 3  # each takes about 30 ms to make ready
    GAP_WEIGHT = 0.35  # among near sizes of one part, signatures tell more than the views do
    MEANING = 0.7  # its share in the similarity
    NEAR_COPIES = (0.6, 0.85)  # over these similarities it fades out, so that they keep their order
    TELLING_GAPS = (0.03, 0.2)  # below is the noise of sampling; above, shapes simply differ

    @classmethod
    def probes(cls, projection: Projection, query: Encoding) -> np.ndarray:
        assert query.signature is not None
        return projection.points(query.vector[None], query.signature[None])

    def wanted_rows(self) -> list[int]:
        return self._worth_fitting(np.flatnonzero(self.gallery.is_cloud), self.SCANS_FITTED)

    def _scores(self, details: Mapping[int, Details]) -> np.ndarray:
        if self.gallery.meanings is not None:
            self._add_meaning(self.gallery.meanings)
        self._promote(same_surface(self.query, self.gallery, details))
        gaps = signature_gaps(self.query, self.gallery, self.shortlist).clip(*self.TELLING_GAPS)
        gaps -= self.TELLING_GAPS[0]
        return self._diffused(self.similarity[self.shortlist] - self.GAP_WEIGHT * gaps)

    def _add_meaning(self, meanings: np.ndarray) -> None:
        """The query means what those most like it do, which spares it the model for words."""
        weights = np.exp(12 * (self.similarity - 1)) * meanings.any(1)
        assert self.gallery.meaning_space
        rough = l2_normalise(weights @ meanings) - self.gallery.meaning_space.mean
        self.pool = pool = Pool.of(self.gallery, self.similarity + meanings @ l2_normalise(rough))
        alike = pool.points @ l2_normalise(weights[pool.rows] @ pool.points)
        looks = self.similarity[pool.rows]
        share = self.MEANING * np.interp(looks, self.NEAR_COPIES, (1, 0))
        self.similarity[pool.rows] = looks + share * (alike * self.NEAR_COPIES[0] - looks)


class ByScan(Registering):
    CLOSE = 0.82
    FOLLOWS_BEST_MATCH = True
    SHAPES_FITTED = 12
    SIGNATURE_SHARE = 0.2  # more than for a mesh, since a cloud's views are rough
    # The shape that a scan shows is a far better query than the scan's own views.
    SHOWN_WEIGHT, OWN_WEIGHT = 0.8, 0.15

    @classmethod
    def probes(cls, projection: Projection, query: Encoding) -> np.ndarray:
        shares = (cls.SIGNATURE_SHARE, 1)  # geometry alone finds the shapes worth fitting
        return np.array([projection.probe(query.vector, query.signature, s) for s in shares])

    def wanted_rows(self) -> list[int]:
        return self._worth_fitting(np.arange(len(self.similarity)), self.SHAPES_FITTED)

    def _scores(self, details: Mapping[int, Details]) -> np.ndarray:
        if costs := same_surface(self.query, self.gallery, details):
            to_shown = self.gallery.points @ self.gallery.points[min(costs, key=costs.__getitem__)]
            self.similarity = self.SHOWN_WEIGHT * to_shown + self.OWN_WEIGHT * self.similarity
            self._promote(costs)
        return self._diffused(self.similarity[self.shortlist])


class ByPictures(Diffusing):
    CLOSE = 0.86
    CANDIDATES = 1500  # a picture lies far from every shape, so many are about equally near
    VIEW_WEIGHT = 0.6  # of matching view against view
    # A shape in a crowd is near every picture, so its nearness says less. Its own copies are no
    # crowd, or a part that was saved many times would be the harder to find.
    CROWD_WEIGHT, CROWD, COPY = 0.25, 10, 0.95

    def wanted_rows(self) -> list[int]:
        return self.shortlist.tolist()

    def _scores(self, details: Mapping[int, Details]) -> np.ndarray:
        near = (1 - self.VIEW_WEIGHT) * self.similarity[self.shortlist]
        near += self.VIEW_WEIGHT * self._view_matches([details[r] for r in self.wanted_rows()])
        strangers = np.where(self.among > self.COPY, 0, self.among)
        crowding = np.sort(strangers, 1)[:, -self.CROWD :].mean(1)
        near -= self.CROWD_WEIGHT * self.gallery.projection.trust * (crowding - crowding.min())
        return self._diffused(near)

    def _view_matches(self, details: Sequence[Details]) -> np.ndarray:
        """(L,): how well each view of the query finds a view of the shape, and the other way."""
        assert self.query.details
        looks = self.gallery.projection.looks
        asked = looks(self.query.details.views.astype(np.float32))
        counts = np.array([len(one.views) for one in details])
        starts = counts.cumsum() - counts
        cosines = looks(np.concatenate([one.views for one in details], dtype=np.float32)) @ asked.T
        there = np.maximum.reduceat(cosines, starts).mean(1)
        back = np.add.reduceat(cosines.max(1), starts) / counts
        return (there + back) / 2


class ByOnePicture(ByPictures):
    CLOSE = 0.82


class ByPhotos(Diffusing):
    CLOSE = 0.5
    CANDIDATES = ByPictures.CANDIDATES
    GOOD_MATCH = None  # a photo tells what kind of thing it shows, but hardly which one

    def _scores(self, details: Mapping[int, Details]) -> np.ndarray:
        return self._diffused(self.similarity[self.shortlist])
