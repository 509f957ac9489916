"""What shapes mean, made surer by their neighbours: a view may mislead, but seldom six at once."""

from dataclasses import dataclass

import numpy as np

from shapeseek.encoders import l2_normalise
from shapeseek.ranking.gallery import Gallery

POOL = 768  # of the likeliest shapes, that lend each other meaning
_NEIGHBOURS = 5
_AXES = 48  # of the meanings' space, in which shapes are compared with each other
_STRANGERS = 0.3  # neighbours that look no more alike than this count for less


@dataclass(frozen=True, eq=False)
class Pool:
    rows: np.ndarray  # (L,) of the gallery
    centred: np.ndarray  # (L, M) unit and blended, less what all shapes have in common
    points: np.ndarray  # (L, A) unit: the same, for comparing shapes with each other

    @classmethod
    def of(cls, gallery: Gallery, likelihood: np.ndarray) -> "Pool":
        """The rows with the highest of (N,). One with no meaning yet gets its neighbours'."""
        assert gallery.meanings is not None and gallery.meaning_space
        rows = np.argsort(-likelihood, kind="stable")[:POOL]
        points, own = gallery.points[rows], gallery.meanings[rows]
        links = (points @ points.T).clip(0) ** 2 * own.any(1)
        np.fill_diagonal(links, 0)
        borrowed, total, each = np.zeros_like(own), np.zeros(len(rows)), np.arange(len(rows))
        for _ in range(_NEIGHBOURS):  # several times as quick as a partition and a product
            nearest = links.argmax(1)
            weights, links[each, nearest] = links[each, nearest], 0
            borrowed += weights[:, None] * own[nearest]
            total += weights
        share = gallery.projection.trust / total.clip(_NEIGHBOURS * _STRANGERS**2)
        blended = l2_normalise(own + share[:, None].astype(own.dtype) * borrowed)
        space = gallery.meaning_space
        centred = l2_normalise(blended - space.mean * blended.any(1, keepdims=True))
        return cls(rows, centred, l2_normalise(centred @ space.axes[:, -_AXES:]))
