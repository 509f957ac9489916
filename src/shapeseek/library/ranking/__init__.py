"""Order a library's shapes by likeness to a query. docs/search-quality.md has the method."""

from shapeseek.library.ranking.fit import Fit
from shapeseek.library.ranking.gallery import Gallery
from shapeseek.library.ranking.ranker import Ranker, Ranking, score_matrix

__all__ = ["Fit", "Gallery", "Ranker", "Ranking", "score_matrix"]
