"""The strategy for each kind of query, and ranking with all in memory."""

from collections.abc import Sequence

import numpy as np

from shapeseek.encoders import Encoding, Kind
from shapeseek.ranking.by_meaning import ByPhotosAndMeaning, BySketch, ByWords
from shapeseek.ranking.gallery import Gallery
from shapeseek.ranking.strategies import (
    ByCosine,
    ByMesh,
    ByOnePicture,
    ByPhotos,
    ByPictures,
    ByScan,
    Ranking,
    Strategy,
)

_STRATEGIES: dict[Kind, type[Strategy]] = {
    Kind.MESH: ByMesh,
    Kind.CLOUD: ByScan,
    Kind.PICTURE: ByOnePicture,
    Kind.PICTURES: ByPictures,
    Kind.PHOTOS: ByPhotos,
    Kind.SKETCH: BySketch,
}


def strategy_for(query: Encoding) -> type[Strategy]:
    if query.kind is Kind.WORDS:
        return ByWords
    if query.kind is Kind.PHOTOS and query.meaning is not None:
        return ByPhotosAndMeaning
    return _STRATEGIES[query.kind] if query.details else ByCosine


def rank(
    gallery: Gallery, shapes: Sequence[Encoding], query: Encoding, own_row: int | None = None
) -> Ranking:
    """Rank a gallery whose encodings are all in memory."""
    strategy = strategy_for(query)(gallery, query, own_row)
    wanted = {row: shapes[row].details for row in strategy.wanted_rows()}
    return strategy.rank({row: details for row, details in wanted.items() if details})


def score_matrix(encodings: Sequence[Encoding]) -> np.ndarray:
    """(N, N): row n has the scores that a library of all the encodings gives for the nth."""
    gallery = Gallery.of(encodings)
    rankings = (rank(gallery, encodings, one, row) for row, one in enumerate(encodings))
    return np.array([ranking.scores for ranking in rankings], np.float32)
