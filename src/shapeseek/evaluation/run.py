"""Evaluate a model, or another method's vectors, on a labelled folder."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from shapeseek import ranking
from shapeseek.disk import as_path
from shapeseek.encoders import Model, load_model
from shapeseek.errors import ModelError, ShapeseekError
from shapeseek.evaluation.dataset import Sample, list_dataset
from shapeseek.evaluation.describe import CAMERAS, Description, describe_samples
from shapeseek.evaluation.embeddings import embeddings_bytes, read_embeddings
from shapeseek.evaluation.metrics import Metrics, accuracy, measure
from shapeseek.evaluation.protocols import (
    ViewResult,
    measure_by_views,
    measure_cross_modal,
    measure_rankings,
    similarity,
)

MOST_SHAPES = 15_000  # the table of scores grows with the square: 1.8 GB at this size

# Called with the stage (such as "encoding"), and how many of its steps are done of all.
ProgressHook = Callable[[str, int, int], None]


@dataclass(frozen=True, eq=False)
class Subset:
    """The samples that are scored: one split, or all of a folder that has none."""

    split: str  # "test", "train" or "all"
    samples: list[Sample]
    names: list[str]  # each sample's path from the folder, with forward slashes
    labels: np.ndarray  # (N,) class names
    pictures: bool
    ignored: list[Path]


@dataclass(frozen=True, eq=False)
class Evaluation:
    """Figures, and the arrays behind them. N shapes, D numbers in a vector, C classes."""

    method: str
    data: Subset
    vectors: np.ndarray  # (N, D)
    probabilities: np.ndarray | None  # (N, C)
    classes: Sequence[str]  # the method's C classes, where known
    scores: np.ndarray  # (N, N) of the first ranking
    rankings: dict[str, Metrics]  # by RANKING_NAMES; "search" is for a label-free model
    accuracy: float | None
    by_views: dict[str, list[ViewResult]] = field(default_factory=dict)  # by CAMERAS
    cross_modal: dict[tuple[str, str], Metrics] = field(default_factory=dict)

    def as_dict(self) -> dict[str, Any]:
        """The figures in percent, ready for JSON."""

        def percent(share: float | None) -> float | None:
            return None if share is None else round(100 * share, 2)

        sizes = np.unique(self.data.labels, return_counts=True)[1]
        return {
            "method": self.method,
            "split": self.data.split,
            "shapes": int(sizes.sum()),
            "queries": int(sizes[sizes > 1].sum()),
            "classes": len(sizes),
            "ignored_files": len(self.data.ignored),
            "rankings": {name: metrics.percentages() for name, metrics in self.rankings.items()},
            "accuracy": percent(self.accuracy),
            "by_views": {
                cameras: [
                    {"views": r.views, **r.metrics.percentages(), "accuracy": percent(r.accuracy)}
                    for r in results
                ]
                for cameras, results in self.by_views.items()
            },
            "cross_modal": [
                {"query": query, "database": database, **metrics.percentages()}
                for (query, database), metrics in self.cross_modal.items()
            ],
        }

    def embeddings(self) -> bytes:
        """The vectors as an .npz file."""
        labels = self.data.labels.tolist()
        return embeddings_bytes(
            self.data.names, labels, self.vectors, self.probabilities, self.classes
        )


def evaluate(
    folder: str | os.PathLike[str],
    model: str | Path | None = None,
    *,
    cameras: Sequence[str] = (),
    counts: Sequence[int] | None = None,
    split: str | None = None,
    device: str = "cpu",
    progress: ProgressHook = lambda stage, done, total: None,
) -> Evaluation:
    """Rank a labelled folder's test shapes against each other with a model (None: the default).

    For each of `cameras` ("fixed", "random", "anywhere"), queries of 1 to 12 views are tried too,
    or of `counts` views alone. A model with a `points` graph is also tried across modalities.
    """
    data = _subset(folder, split)
    loaded = load_model(model, device=device, parallel=True)
    card = loaded.card
    cameras = list(dict.fromkeys(cameras))
    _check_fits(data, loaded, cameras)
    cross_modal = bool(card.points) and not data.pictures
    described = describe_samples(
        data.samples,
        loaded,
        list(dict.fromkeys([*cameras, "fixed"])) if cameras or cross_modal else [],
        cross_modal,
        lambda done, total: progress("encoding", done, total),
    )
    encodings = [one.encoding for one in described]
    classes = [encoding.classes for encoding in encodings if encoding.classes is not None]
    vectors = np.array([encoding.vector for encoding in encodings])
    result = _score(card.name, data, vectors, np.array(classes) if classes else None, card.classes)
    if encodings[0].details:  # with these, a search does more than compare the vectors
        scores = ranking.score_matrix(encodings)
        rankings = {"search": measure(scores, data.labels), **result.rankings}
        result = replace(result, scores=scores, rankings=rankings)
    by_views = {
        name: _by_views(described, name, counts, loaded, data, progress) for name in cameras
    }
    across = _cross_modal(described, loaded, data) if cross_modal else {}
    return replace(result, by_views=by_views, cross_modal=across)


def evaluate_embeddings(
    folder: str | os.PathLike[str], embeddings: str | Path, *, split: str | None = None
) -> Evaluation:
    """Score vectors from an .npz or .npy file by the labels of a folder. No shape is read."""
    data = _subset(folder, split)
    path = as_path(embeddings)
    return _score(path.name, data, *read_embeddings(path, data.names))


def _subset(folder: str | os.PathLike[str], split: str | None) -> Subset:
    dataset = list_dataset(folder)
    root = as_path(folder)
    if split not in (None, "train", "test"):
        raise ShapeseekError(f"the split is train or test, not {split}")
    split = split or ("test" if dataset.has_splits else "all")
    samples = dataset.test if split == "test" else dataset.train
    labels = np.array([dataset.classes[sample.label] for sample in samples])
    if not 1 < len(set(labels)) < len(labels):
        raise ShapeseekError(
            f"{root}: nothing to measure on {split} shapes: it takes two classes, and two "
            "shapes in one of them"
        )
    if len(samples) > MOST_SHAPES:
        raise ShapeseekError(f"{root}: {len(samples):,} shapes; the limit is {MOST_SHAPES:,}")
    names = [sample.paths[0].relative_to(root).as_posix() for sample in samples]
    return Subset(split, samples, names, labels, dataset.pictures, dataset.ignored)


def _check_fits(data: Subset, model: Model, cameras: Sequence[str]) -> None:
    card = model.card
    for name in cameras:
        if name not in CAMERAS:
            raise ShapeseekError(f"the cameras are {', '.join(CAMERAS)}; not {name}")
        if data.pictures and name != "fixed":
            raise ShapeseekError(f"{name} cameras need models to draw; this folder has pictures")
    if card.ordered_views and cameras:
        raise ModelError(f"the model {card.name} needs all twelve views, in order")
    if data.pictures and (card.ordered_views or cameras):
        expected = 12 if card.ordered_views else len(data.samples[0].paths)
        for sample in data.samples:
            if len(sample.paths) != expected:
                raise ShapeseekError(
                    f"{sample.paths[0]}: its shape has {len(sample.paths)} views, not {expected}"
                )


def _score(
    method: str,
    data: Subset,
    vectors: np.ndarray,
    probabilities: np.ndarray | None,
    classes: Sequence[str],
) -> Evaluation:
    scores = similarity(vectors)
    rankings = measure_rankings(scores, data.labels, probabilities)
    truth = _class_numbers(data, classes)
    right = None if truth is None or probabilities is None else accuracy(probabilities, truth)
    return Evaluation(method, data, vectors, probabilities, classes, scores, rankings, right)


def _class_numbers(data: Subset, classes: Sequence[str]) -> np.ndarray | None:
    """(N,) labels as the method numbers them; None if it does not know them all."""
    if not set(data.labels) <= set(classes):
        return None
    return np.array([classes.index(label) for label in data.labels])


def _by_views(
    described: list[Description],
    cameras: str,
    counts: Sequence[int] | None,
    model: Model,
    data: Subset,
    progress: ProgressHook,
) -> list[ViewResult]:
    truth = _class_numbers(data, model.card.classes) if model.has("classes") else None
    views = len(described[0].features[cameras])

    def pool(chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray | None]:
        progress(f"queries from {cameras} cameras", chosen.shape[1] - 1, views)
        pairs = zip(described, chosen, strict=True)
        sets = (np.concatenate(one.features[cameras][rows]) for one, rows in pairs)
        vectors = np.array(list(map(model.pool, sets)))
        return vectors, None if truth is None else np.array(list(map(model.classify, vectors)))

    gallery = np.array([model.pool(one.features["fixed"][:, 0]) for one in described])
    labels = data.labels if truth is None else truth
    return measure_by_views(pool, gallery, labels, views=views, counts=counts)


def _cross_modal(
    described: list[Description], model: Model, data: Subset
) -> dict[tuple[str, str], Metrics]:
    features = [one.features["fixed"][:, 0] for one in described]
    return measure_cross_modal(
        np.array([one.cloud_vector for one in described]),
        np.array([model.pool(views) for views in features]),
        np.array([[model.pool(view[None]) for view in views] for views in features]),
        data.labels,
    )
