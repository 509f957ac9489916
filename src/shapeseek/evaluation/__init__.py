"""Retrieval metrics, the papers' protocols and their plots. Works on arrays, without torch."""

from shapeseek.evaluation.dataset import Dataset, Sample, list_dataset
from shapeseek.evaluation.metrics import RECALLS, Metrics, accuracy, mean_metrics, measure
from shapeseek.evaluation.protocols import (
    CROSS_MODAL_COLUMNS,
    ViewResult,
    measure_by_views,
    measure_cross_modal,
    measure_rankings,
    rerank_by_class,
    rerank_by_posteriors,
    similarity,
)
from shapeseek.evaluation.reciprocal import rerank_by_reciprocal_neighbours
from shapeseek.evaluation.run import Evaluation, evaluate, evaluate_embeddings

__all__ = [
    "CROSS_MODAL_COLUMNS",
    "RECALLS",
    "Dataset",
    "Evaluation",
    "Metrics",
    "Sample",
    "ViewResult",
    "accuracy",
    "evaluate",
    "evaluate_embeddings",
    "list_dataset",
    "mean_metrics",
    "measure",
    "measure_by_views",
    "measure_cross_modal",
    "measure_rankings",
    "rerank_by_class",
    "rerank_by_posteriors",
    "rerank_by_reciprocal_neighbours",
    "similarity",
]
