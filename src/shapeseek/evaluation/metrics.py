"""Retrieval metrics from a square table of scores. docs/evaluation.md defines each one."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from shapeseek.errors import ShapeseekError

CUT = 1000  # the length of the result list under the `top1000` protocol
RECALLS = np.linspace(0, 1, 21)


@dataclass(frozen=True, eq=False)
class Metrics:
    """Means over the queries, from 0 to 1. Higher is better, but for `anmrr`."""

    strict_map: float
    top1000_map: float
    nearest_neighbour: float
    first_tier: float
    second_tier: float
    ndcg: float
    anmrr: float
    precisions: np.ndarray  # (21,) the interpolated precision at each of RECALLS

    def percentages(self) -> dict[str, float]:
        """Every metric but the curve, by name, in percent."""
        names = [field.name for field in fields(self) if field.name != "precisions"]
        return {name: round(100 * getattr(self, name), 2) for name in names}


def measure(scores: np.ndarray, labels: np.ndarray | Sequence[object]) -> Metrics:
    """Score a ranking of N shapes against each other.

    scores: (N, N), higher for more alike. Row i is shape i as the query, column i is the same
    shape in the gallery; the two may be described differently, say by one view and by twelve.
    labels: (N,) the classes.

    A tie counts against the query, so the order of the files cannot matter. A shape that is alone
    in its class has nothing to find: it stays in the gallery but is no query.
    """
    scores, labels = np.asarray(scores), np.asarray(labels)
    if scores.shape != (len(labels), len(labels)):
        raise ValueError(f"scores of shape {scores.shape} do not fit {len(labels)} labels")
    if not np.isfinite(scores).all():
        raise ShapeseekError("cannot rank: some scores are not finite numbers")
    classes = [labels == label for label in np.unique(labels)]
    classes = [members for members in classes if members.sum() > 1]
    if not classes:
        raise ShapeseekError("nothing to measure: no class has two shapes")
    most_relevant = max(int(members.sum()) for members in classes) - 1
    return mean_metrics(
        [_measure_class(scores[members], members, most_relevant) for members in classes],
        weights=[members.sum() for members in classes],
    )


def mean_metrics(parts: Sequence[Metrics], weights: Sequence[float] | None = None) -> Metrics:
    """The mean of each metric, as over several random draws."""
    means = {
        field.name: np.average([getattr(part, field.name) for part in parts], 0, weights)
        for field in fields(Metrics)
    }
    precisions = means.pop("precisions")
    return Metrics(**{name: float(mean) for name, mean in means.items()}, precisions=precisions)


def accuracy(probabilities: np.ndarray, labels: np.ndarray) -> float:
    """The share of shapes whose likeliest class is theirs. (N, C), and (N,) indices into C."""
    return float(np.mean(probabilities.argmax(axis=1) == labels))


def _measure_class(scores: np.ndarray, members: np.ndarray, most_relevant: int) -> Metrics:
    """scores: (Q, N) for the Q queries of one class; members: (N,) marks those Q."""
    # Every metric depends only on how many wrong shapes come before each right one.
    wrong = np.sort(scores[:, ~members], axis=1)
    right = scores[:, members]
    wrong_ahead = wrong.shape[1] - np.array(list(map(np.searchsorted, wrong, right)))
    queries = len(right)
    relevant = queries - 1
    others = wrong_ahead[~np.eye(queries, dtype=bool)].reshape(queries, relevant)

    found = np.arange(1, relevant + 1)
    ranks = np.sort(others, axis=1) + found  # (Q, relevant), counted from 1
    precision = found / ranks
    needed = np.maximum(np.ceil(RECALLS * relevant - 1e-9).astype(int), 1)
    return Metrics(
        strict_map=precision.mean(),
        top1000_map=_top1000(np.sort(wrong_ahead, axis=1) + np.arange(1, queries + 1)),
        nearest_neighbour=(ranks[:, 0] == 1).mean(),
        first_tier=(ranks <= relevant).mean(),
        second_tier=(ranks <= 2 * relevant).mean(),
        ndcg=(1 / np.log2(ranks + 1)).mean() / (1 / np.log2(found + 1)).mean(),
        anmrr=_anmrr(ranks, most_relevant),
        precisions=_interpolated(precision)[:, needed - 1].mean(axis=0),
    )


def _interpolated(precision: np.ndarray) -> np.ndarray:
    """Replace each precision by the best one at that recall or beyond."""
    return np.maximum.accumulate(precision[:, ::-1], axis=1)[:, ::-1]


def _top1000(ranks: np.ndarray) -> float:
    """ranks: (Q, R) of the right shapes, the query's own among them."""
    listed = ranks <= CUT
    precision = np.where(listed, np.arange(1, ranks.shape[1] + 1) / ranks, 0)
    return (_interpolated(precision).sum(axis=1) / np.maximum(listed.sum(axis=1), 1)).mean()


def _anmrr(ranks: np.ndarray, most_relevant: int) -> float:
    """MPEG-7's average normalised modified retrieval rank. ranks: (Q, R)."""
    relevant = ranks.shape[1]
    window = min(4 * relevant, 2 * most_relevant)
    best, worst = (1 + relevant) / 2, 1.25 * window
    return (np.where(ranks <= window, ranks, worst).mean() - best) / (worst - best)
