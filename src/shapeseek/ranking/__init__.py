"""Arrays in, scores out. docs/search-quality.md has the method."""

from shapeseek.ranking.choice import rank, score_matrix, strategy_for
from shapeseek.ranking.gallery import Gallery
from shapeseek.ranking.projection import Projection
from shapeseek.ranking.strategies import Ranking, Strategy

__all__ = ["Gallery", "Projection", "Ranking", "Strategy", "rank", "score_matrix", "strategy_for"]
