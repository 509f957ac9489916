"""Embeddings in, similarities out. docs/search-quality.md has the method."""

from shapeseek.ranking.choice import score_matrix, strategy_for
from shapeseek.ranking.gallery import Gallery
from shapeseek.ranking.projection import Projection
from shapeseek.ranking.strategies import Strategy

__all__ = ["Gallery", "Projection", "Strategy", "score_matrix", "strategy_for"]
