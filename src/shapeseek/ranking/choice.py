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


def score_matrix(encodings: Sequence[Encoding]) -> np.ndarray:
    """(N, N): row n has the similarities that a library of all the encodings gives for the nth."""
    gallery, rows = Gallery.of(encodings), []
    details = {row: one.details for row, one in enumerate(encodings) if one.details}
    for query in encodings:
        rows.append(strategy_for(query)(gallery, query).similarities(details))
    return np.array(rows, np.float32)
