"""Rank a gallery against a query: everything by one dot product, then a shortlist with care."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from shapeseek.encoders import Encoding, ModelCard
from shapeseek.encoders.model import unit
from shapeseek.library.ranking.diffusion import kinship
from shapeseek.library.ranking.fit import Fit
from shapeseek.library.ranking.gallery import Gallery
from shapeseek.library.ranking.scans import same_surface

SHORTLIST = 192
KINSHIP_WEIGHT = 0.5
VIEW_WEIGHT = 0.6  # of view-against-view matching, for pictures
DETAIL_WEIGHT = 0.35  # of small gaps between signatures, for meshes
_TELLING_GAPS = (0.03, 0.2)  # below is the noise of sampling; above, shapes simply differ
CROWD_WEIGHT = 0.25  # of a shape's mean similarity to its nearest, for pictures
_CROWD, _COPY = 10, 0.95
_GOOD_MATCH = (0.35, 0.5)  # the similarities over which the best match comes to be trusted
_NEIGHBOURS = 16  # in a library of a full sample or more
_NEAR_BEST = 0.08  # within this of the best similarity, kinship counts less and less

# The least cosine between raw vectors for a close match, so it is the same in every library.
CLOSE = {"mesh": 0.88, "cloud": 0.82, "picture": 0.82, "pictures": 0.86, "photos": 0.5}


@dataclass(frozen=True, eq=False)
class Ranking:
    """Rows of the gallery, best first. All arrays are (N,)."""

    rows: np.ndarray
    scores: np.ndarray  # 0..1, descending
    close: np.ndarray  # really alike, and not just the best there is


class Ranker:
    """Pass `fit` when the gallery is only a part of the library."""

    def __init__(self, gallery: Gallery, card: ModelCard, fit: Fit | None = None) -> None:
        self._gallery, self._card = gallery, card
        self._fit = fit or Fit(gallery, card)
        self._points = self._fit.project(gallery.vectors, gallery.signatures)
        self._lengths = np.linalg.norm(gallery.vectors, axis=1).clip(1e-12)
        self._clouds = np.flatnonzero(np.array(gallery.kinds) == "cloud")

    def rank(
        self, query: Encoding, *, own_row: int | None = None, allowed: np.ndarray | None = None
    ) -> Ranking:
        """Rank the `allowed` (N,) rows. Filtering changes no score. `own_row` is the query's."""
        similarity = (self._points @ self._fit.probes(query)[0]).clip(-1, 1)
        close = self._close(query)
        if self._card.label_free:
            if query.kind != "pictures":
                close[self._check_scans(query, similarity, own_row)] = True
            scores = self._rescore(query, similarity)
        else:
            scores = (1 + similarity) / 2
        order = scores.astype(np.float64)
        if own_row is not None:
            scores[own_row], close[own_row], order[own_row] = 1, True, 2
        rows = np.argsort(-order, kind="stable")
        if allowed is not None:
            rows = rows[allowed[rows]]
        return Ranking(rows, scores[rows], close[rows])

    def _close(self, query: Encoding) -> np.ndarray:
        gallery = self._gallery
        if gallery.classes is not None and query.classes is not None:
            return gallery.classes.argmax(1) == query.classes.argmax()
        kind: str = query.kind
        if "photos" in query.details:
            kind = "photos"
        elif kind == "pictures" and query.details.get("pictures") == 1:
            kind = "picture"
        return gallery.vectors @ unit(query.vector) / self._lengths >= CLOSE[kind]

    def _check_scans(self, query: Encoding, similarity: np.ndarray, own: int | None) -> list[int]:
        """Raise `similarity` (N,) where a scan and a shape prove to be one surface: those rows."""
        candidates = np.arange(len(similarity)) if query.kind == "cloud" else self._clouds
        misfits = same_surface(query, self._gallery, candidates[candidates != own])
        if not misfits:
            return []
        best = min(misfits, key=misfits.__getitem__)
        if query.kind == "cloud":
            # The shape that the scan shows is a far better query than the scan's own rough views.
            similarity[:] = 0.8 * (self._points @ self._points[best]) + 0.15 * similarity
        for row, misfit in misfits.items():
            similarity[row] = 0.99 - 0.2 * (misfit - misfits[best])
        return list(misfits)

    def _rescore(self, query: Encoding, similarity: np.ndarray) -> np.ndarray:
        """Scores (N,) from first-stage similarities. The shortlist stays ahead of the rest."""
        short = np.argsort(-similarity, kind="stable")[:SHORTLIST]
        near, among = similarity[short], self._points[short] @ self._points[short].T
        # A photo tells what kind of thing it shows, but hardly which one.
        is_exact = "photos" not in query.details
        if query.kind == "pictures" and is_exact:
            near = (1 - VIEW_WEIGHT) * near + VIEW_WEIGHT * self._view_matches(query, short)
            # A shape in a crowd is near every picture, so its nearness says less. Its own copies
            # are no crowd, or a part that was saved many times would be the harder to find.
            crowding = np.sort(np.where(among > _COPY, 0, among), 1)[:, -_CROWD:].mean(1)
            near -= CROWD_WEIGHT * self._fit.trust * (crowding - crowding.min())
        if query.kind == "mesh":
            near = near - DETAIL_WEIGHT * self._signature_gaps(query, short)
        weight = KINSHIP_WEIGHT * self._fit.trust
        neighbours = max(2, round(_NEIGHBOURS * (self._fit.count / Fit.SAMPLE) ** 0.5))
        kin = kinship(among, near, neighbours)
        if is_exact:  # neighbours blur near-copies, so they have no say about a good best match
            sure = np.interp(near.max(), _GOOD_MATCH, (0, 1))
            kin += sure * (1 - kin) * (1 - (near.max() - near) / _NEAR_BEST).clip(0)
        refined = (1 + near) / 2 * (1 - weight * (1 - kin))
        scores = (1 + similarity) / 2 * (1 - weight)
        scores *= min(1, 0.999 * refined.min() / max(scores[short[-1]], 1e-9))
        scores[short] = refined
        return scores

    def _signature_gaps(self, query: Encoding, rows: np.ndarray) -> np.ndarray | float:
        """(L,): among near sizes of one part, geometry tells more than the views do."""
        if self._gallery.signatures is None:
            return 0.0
        gaps = np.linalg.norm(self._gallery.signatures[rows] - query.signature, axis=1)
        return gaps.clip(*_TELLING_GAPS) - _TELLING_GAPS[0]

    def _view_matches(self, query: Encoding, rows: np.ndarray) -> np.ndarray:
        """(L,): how well each view of the query finds a view of the shape, and the other way."""
        asked = self._fit.looks(query.details["views"].astype(np.float32))
        stored = [details["views"] for details in self._gallery.details(rows.tolist())]
        counts = np.array([len(views) for views in stored])
        starts = counts.cumsum() - counts
        cosines = self._fit.looks(np.concatenate(stored, dtype=np.float32)) @ asked.T
        there = np.maximum.reduceat(cosines, starts).mean(1)
        back = np.add.reduceat(cosines.max(1), starts) / counts
        return (there + back) / 2


def score_matrix(encodings: Sequence[Encoding], card: ModelCard) -> np.ndarray:
    """(N, N): row n has the scores that a library of all the encodings gives for the nth."""
    ranker = Ranker(Gallery.of(encodings), card)
    scores = np.empty((len(encodings), len(encodings)), np.float32)
    for row, encoding in enumerate(encodings):
        ranking = ranker.rank(encoding, own_row=row)
        scores[row, ranking.rows] = ranking.scores
    return scores
