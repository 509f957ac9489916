"""Trains one row of a table in papers.py and scores it on the test split, from cached features."""

import json
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from shapeseek import evaluation
from shapeseek.disk import write_whole
from shapeseek.encoders import ModelCard
from shapeseek.errors import ShapeError
from shapeseek.training import Recipe, train
from shapeseek.training.cache import Cache, digest
from shapeseek.training.checkpoint import load_checkpoint
from shapeseek.training.examples import Column
from shapeseek.training.heads import head_maker
from shapeseek.training.inputs import gather, read_inputs
from shapeseek.training.loop import embed
from shapeseek.training.progress import Progress
from shapeseek.training.run import make_networks
from shapeseek.training.trunk import make_trunk

SCORES, VECTORS = "scores.json", "test-vectors.npz"  # beside a row's model
# How many of a query's twelve views are fixed, at a random azimuth, and from anywhere.
CAMERAS = {"fixed": (12, 0, 0), "random": (0, 12, 0), "anywhere": (0, 0, 12)}
Scores = dict[str, Any]


class Log(Progress):
    def __init__(self, folder: Path = Path()) -> None:
        self.name = folder.name

    def note(self, line: str) -> None:
        print(time.strftime("%X"), self.name, line, file=sys.stderr, flush=True)


@dataclass(frozen=True)
class Row:
    """With `cameras`, it is also scored by the number of views in a query."""

    recipe: Recipe
    cameras: tuple[str, ...] = ()

    def seeded(self, seed: int) -> "Row":
        return Row(self.recipe.changed(seed=seed), self.cameras)


@dataclass(frozen=True)
class Runs:
    """Runs on one data set. Models and scores stay in `work`, so nothing is done twice."""

    data: Path
    work: Path

    def draw(self, row: Row) -> None:
        """Fill the cache with all that the row still needs."""
        if (self.folder(row) / SCORES).exists():
            return
        dataset, recipe = evaluation.list_dataset(self.data), row.recipe
        trunk = make_trunk(recipe, self.work / "cache")
        head = head_maker(recipe)(trunk.channels, len(dataset.classes))
        with Cache(self.work / "cache", trunk.look, trunk.frozen) as cache:
            gather(dataset, recipe, head, cache, Log())
            if recipe.views.cameras == "principal":
                return  # `_evaluate` draws the test shapes itself
            read_inputs(dataset.test, recipe, head, cache, Log())
            for name in row.cameras:
                cache.views(dataset.test, *CAMERAS[name])

    def scores(self, row: Row) -> Scores:
        """Train the row with its recipe's seed, and score it."""
        folder = self.folder(row)
        if not (folder / SCORES).exists():
            if not (folder / "card.json").exists():
                train(
                    self.data, row.recipe, folder, cache=self.work / "cache", progress=Log(folder)
                )
            card = ModelCard.read(folder)
            score = self._evaluate if card.turned_pictures else self._score
            scores = score(row, folder) | {"training_shapes": card.about["shapes"]}
            write_whole(folder / SCORES, lambda file: file.write_text(json.dumps(scores)))
        with np.load(folder / VECTORS) as saved:
            return json.loads((folder / SCORES).read_text()) | _by_rankings(**saved)

    def folder(self, row: Row) -> Path:
        name = digest(row.recipe.model_dump(exclude_defaults=True), row.cameras, self.data.name)[:8]
        return self.work / "models" / f"{row.recipe.name}-{name}"

    def _evaluate(self, row: Row, folder: Path) -> Scores:
        """By `shapeseek evaluate`, since the cache has no turned views."""
        result = evaluation.evaluate(self.data, folder, cameras=row.cameras, counts=(1, 4, 12))
        labels = [result.classes.index(label) for label in result.data.labels]
        arrays = {"vectors": result.vectors, "probabilities": result.probabilities}
        np.savez(folder / VECTORS, **arrays, labels=labels)
        return {name: _by_views(results) for name, results in result.by_views.items()}

    @torch.no_grad()
    def _score(self, row: Row, folder: Path) -> Scores:
        """As `shapeseek evaluate` would, but from the cache and many shapes at once."""
        dataset, recipe = evaluation.list_dataset(self.data), row.recipe
        test = dataset.test
        trunk = make_trunk(recipe, self.work / "cache")
        networks = make_networks(recipe, trunk, head_maker(recipe), len(dataset.classes))
        stage, network = [*networks.items()][-1]
        network.to("cuda" if torch.cuda.is_available() else "cpu")
        load_checkpoint(folder / f"{stage}.safetensors", network)
        device = next(network.eval().parameters()).device

        with Cache(self.work / "cache", trunk.look, trunk.frozen) as cache:
            inputs = read_inputs(test, recipe, networks["views"].head, cache, Progress())
            queries = {name: cache.views(test, *CAMERAS[name]) for name in row.cameras}
        for entry in [*inputs.unreadable, *(e for entries in queries.values() for e in entries)]:
            if isinstance(entry, ShapeError):
                raise entry
        labels = inputs.labels

        def describe_views(column: Column) -> torch.Tensor:
            """Each view as the head reads it (N, V, C)."""
            views = (column.batch([row])[0].to(device) for row in range(len(labels)))
            return torch.stack([networks["views"].describe(each) for each in views])

        def outputs(vectors: torch.Tensor) -> tuple[np.ndarray, np.ndarray]:
            unit = functional.normalize(vectors, dim=-1)
            return unit.cpu().numpy(), network.classify(unit).softmax(dim=-1).cpu().numpy()

        def pool(features: torch.Tensor) -> torch.Tensor:
            vectors = networks["views"].head(features)
            return network.views.embed(vectors)[0] if recipe.points else vectors

        vectors = embed(network, inputs.examples(*inputs.columns))
        gallery, classes = outputs(vectors[:, 0] if recipe.points else vectors)
        np.savez(folder / VECTORS, vectors=gallery, probabilities=classes, labels=labels)

        def describe(features: torch.Tensor, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            return outputs(pool(features[np.arange(len(labels))[:, None], chosen]))

        scores = {}
        for name, entries in queries.items():
            of_views = partial(describe, describe_views(Column(entries)))
            scores[name] = _by_views(evaluation.measure_by_views(of_views, gallery, labels))
        if recipe.points:
            singles = describe_views(inputs.columns["views"]).split(1, dim=1)
            single_views = np.stack([outputs(pool(view))[0] for view in singles], axis=1)
            clouds = vectors[:, 1].cpu().numpy()
            columns = evaluation.measure_cross_modal(clouds, gallery, single_views, labels)
            scores["columns"] = {" to ".join(pair): _maps(each) for pair, each in columns.items()}
            load_checkpoint(folder / "points.safetensors", networks["points"])
            alone = embed(networks["points"], inputs.examples("points")).cpu().numpy()
            scores["DGCNN alone"] = _maps(evaluation.measure(evaluation.similarity(alone), labels))
        return scores


def _by_rankings(vectors: np.ndarray, probabilities: np.ndarray, labels: np.ndarray) -> Scores:
    rankings = evaluation.measure_rankings(evaluation.similarity(vectors), labels, probabilities)
    return _maps(rankings.pop("plain")) | {
        **{name: _percent(metrics.strict_map) for name, metrics in rankings.items()},
        "accuracy": _percent(evaluation.accuracy(probabilities, labels)),
        "test_shapes": len(labels),
    }


def _by_views(results: list[evaluation.ViewResult]) -> Scores:
    return {str(r.views): _maps(r.metrics) | {"accuracy": _percent(r.accuracy)} for r in results}


def _maps(metrics: evaluation.Metrics) -> Scores:
    return {"strict": _percent(metrics.strict_map), "top1000": _percent(metrics.top1000_map)}


def _percent(share: float) -> float:
    return round(100 * float(share), 2)


def over_seeds(runs: list[Scores]) -> Scores:
    """Each score's mean over the seeds, and its deviation between them."""
    scores = _each_score(runs, np.mean) | {"seeds": len(runs)}
    if len(runs) > 1:
        scores["deviation"] = _each_score(runs, partial(np.std, ddof=1))
    return scores


def _each_score(runs: list[Any], summary: Callable[[list[Any]], Any]) -> Any:
    """The runs' nested scores, each summarised over the runs."""
    if isinstance(runs[0], dict):
        return {key: _each_score([run[key] for run in runs], summary) for key in runs[0]}
    figure = round(float(summary(runs)), 2)
    return int(figure) if isinstance(runs[0], int) else figure
