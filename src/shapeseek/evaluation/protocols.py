"""The papers' experiments, on arrays: re-ranking, fewer query views, and across modalities.

N shapes, V views each, D numbers in a vector, C classes.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from shapeseek.evaluation.metrics import Metrics, accuracy, mean_metrics, measure
from shapeseek.evaluation.reciprocal import rerank_by_reciprocal_neighbours

DRAWS = 10
RANKING_NAMES = {
    "search": "as search ranks",
    "plain": "by vectors alone",
    "reciprocal": "k-reciprocal",
    "by_class": "re-ranked by class",
    "by_posteriors": "by class posteriors",
}

# Takes (N, n), the views chosen of each shape, and pools them: the vectors (N, D), and the class
# probabilities (N, C) or None.
Describe = Callable[[np.ndarray], tuple[np.ndarray, np.ndarray | None]]


@dataclass(frozen=True)
class ViewResult:
    """How well queries of `views` views do, averaged over the draws."""

    views: int
    metrics: Metrics
    accuracy: float | None


def similarity(queries: np.ndarray, gallery: np.ndarray | None = None) -> np.ndarray:
    """(N, N) cosines, which rank as the Euclidean distances between unit vectors do."""
    return unit_rows(queries) @ unit_rows(queries if gallery is None else gallery).T


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    """(N, D) in float64, scaled to length one."""
    vectors = np.asarray(vectors, np.float64)
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-300)


def rerank_by_class(scores: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """PCNN's re-ranking: shapes of the query's *predicted* class first, each part in its order."""
    predicted = probabilities.argmax(axis=1)
    step = 2 * float(np.ptp(scores)) + 1
    return scores + step * (predicted[:, None] == predicted)


def rerank_by_posteriors(scores: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """Rank by the probability that two shapes are of one class. `scores` only break ties."""
    probabilities = np.asarray(probabilities, np.float64)
    same_class = np.maximum(probabilities @ probabilities.T, 1e-300)
    return np.log(same_class) + 1e-9 * scores.astype(np.float64)


def measure_rankings(
    scores: np.ndarray, labels: np.ndarray, probabilities: np.ndarray | None = None
) -> dict[str, Metrics]:
    """Metrics of "plain", "reciprocal" and, given probabilities, "by_class" and "by_posteriors"."""
    results = {"plain": measure(scores, labels)}
    results["reciprocal"] = measure(rerank_by_reciprocal_neighbours(scores), labels)
    if probabilities is not None:
        results["by_class"] = measure(rerank_by_class(scores, probabilities), labels)
        results["by_posteriors"] = measure(rerank_by_posteriors(scores, probabilities), labels)
    return results


def measure_by_views(
    describe: Describe,
    gallery: np.ndarray,
    labels: np.ndarray,
    *,
    views: int = 12,
    counts: Iterable[int] | None = None,
    draws: int = DRAWS,
    seed: int = 0,
) -> list[ViewResult]:
    """DeepCCFV's protocol: the gallery (N, D) has all its views, and a query has only some.

    Each shape has `views` query views, from fixed or random cameras as the caller likes, already
    encoded; `describe` only pools. For each of `counts` (by default 1 to `views`), every shape
    draws that many without replacement, `draws` times. `labels` (N,) index the C classes.
    """
    results = []
    for count in range(1, views + 1) if counts is None else counts:
        if not 1 <= count <= views:
            raise ValueError(f"cannot draw {count} of {views} views")
        rng = np.random.default_rng([seed, count])
        every_view = np.tile(np.arange(views), (len(labels), 1))
        metrics, accuracies = [], []
        for _ in range(draws if count < views else 1):  # there is one way to draw them all
            chosen = np.sort(rng.permuted(every_view, axis=1)[:, :count], axis=1)
            vectors, probabilities = describe(chosen)
            metrics.append(measure(similarity(vectors, gallery), labels))
            if probabilities is not None:
                accuracies.append(accuracy(probabilities, labels))
        mean_accuracy = float(np.mean(accuracies)) if accuracies else None
        results.append(ViewResult(count, mean_metrics(metrics), mean_accuracy))
    return results


# The columns of DeepCCFV's Table 1, as (query, database).
CROSS_MODAL_COLUMNS = (
    ("cloud", "cloud"),
    ("all views", "all views"),
    ("1 view", "1 view"),
    ("1 view", "all views"),
    ("cloud", "all views"),
    ("all views", "cloud"),
    ("1 view", "cloud"),
)


def measure_cross_modal(
    clouds: np.ndarray,
    all_views: np.ndarray,
    single_views: np.ndarray,
    labels: np.ndarray,
    *,
    draws: int = DRAWS,
    seed: int = 0,
) -> dict[tuple[str, str], Metrics]:
    """Metrics for each of CROSS_MODAL_COLUMNS.

    clouds, all_views: (N, D), each shape from its points and from all its views together.
    single_views: (N, V, D), each view alone. Queries and the database draw theirs independently.
    """
    rng = np.random.default_rng(seed)
    shapes, views = single_views.shape[:2]

    def vectors(modality: str) -> np.ndarray:
        if modality == "1 view":
            return single_views[np.arange(shapes), rng.integers(views, size=shapes)]
        return clouds if modality == "cloud" else all_views

    return {
        (query, database): mean_metrics(
            [
                measure(similarity(vectors(query), vectors(database)), labels)
                for _ in range(draws if "1 view" in (query, database) else 1)
            ]
        )
        for query, database in CROSS_MODAL_COLUMNS
    }
