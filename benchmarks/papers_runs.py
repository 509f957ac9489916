"""Trains one row of a table in papers.py and scores it on the test split, from cached features."""

import json
import shutil
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from shapeseek import evaluation
from shapeseek.errors import ShapeError
from shapeseek.training import Recipe, train
from shapeseek.training.cache import Cache, digest
from shapeseek.training.checkpoint import load_checkpoint
from shapeseek.training.examples import Column
from shapeseek.training.folder import WORK
from shapeseek.training.heads import head_maker
from shapeseek.training.inputs import read_inputs
from shapeseek.training.loop import embed
from shapeseek.training.progress import Progress
from shapeseek.training.run import make_networks
from shapeseek.training.trunk import make_trunk

VIEW_COUNTS = (1, 2, 4, 8, 12)
# How many of a query's twelve views are fixed, at a random azimuth, and from anywhere.
CAMERAS = {"fixed": (12, 0, 0), "random": (0, 12, 0), "anywhere": (0, 0, 12)}
Scores = dict[str, Any]


class Log(Progress):
    def note(self, line: str) -> None:
        print(time.strftime("%X"), line, file=sys.stderr, flush=True)


@dataclass(frozen=True)
class Runs:
    """Runs on one data set. Models and scores stay in `work`, so nothing is done twice."""

    data: Path
    work: Path
    seeds: int = 1

    def over_seeds(self, recipe: Recipe, cameras: Sequence[str] = ()) -> Scores:
        """Each score's mean over the seeds, and its deviation between them."""
        runs = [self.scores(recipe.changed(seed=seed), cameras) for seed in range(self.seeds)]
        scores = _each_score(runs, np.mean) | {"seeds": self.seeds}
        if self.seeds > 1:
            scores["deviation"] = _each_score(runs, partial(np.std, ddof=1))
        return scores

    def scores(self, recipe: Recipe, cameras: Sequence[str] = ()) -> Scores:
        """Train the recipe and score it; with `cameras`, also by the number of query views."""
        folder = self._folder(recipe)
        kept = folder / f"scores-{digest(cameras)[:8]}.json"
        if not kept.exists():
            Log().note(f"{folder.name}: seed {recipe.seed}, {recipe.head.model_dump()}")
            if not (folder / "card.json").exists():
                train(self.data, recipe, folder, cache=self.work / "cache", progress=Log())
            kept.write_text(json.dumps(self._score(recipe, folder, cameras)))
        return json.loads(kept.read_text())

    def share_points_stage(self, trained: Recipe, other: Recipe) -> None:
        """Spare `other` the training of a DGCNN that would come out the same as `trained`'s."""
        if not self._folder(other).exists():
            (self._folder(other) / WORK).mkdir(parents=True)
            shutil.copy(self._folder(trained) / "points.safetensors", self._folder(other) / WORK)

    def _folder(self, recipe: Recipe) -> Path:
        name = f"{recipe.name}-{digest(recipe.model_dump(), self.data.name)[:8]}"
        return self.work / "models" / name

    @torch.no_grad()
    def _score(self, recipe: Recipe, folder: Path, cameras: Sequence[str]) -> Scores:
        dataset = evaluation.list_dataset(self.data)
        test = dataset.test
        trunk = make_trunk(recipe, self.work / "cache")
        networks = make_networks(recipe, trunk, head_maker(recipe), len(dataset.classes))
        stage, network = [*networks.items()][-1]
        network.to("cuda" if torch.cuda.is_available() else "cpu")
        load_checkpoint(folder / f"{stage}.safetensors", network)
        device = next(network.eval().parameters()).device

        with Cache(self.work / "cache", trunk.look, trunk.frozen) as cache:
            inputs = read_inputs(test, recipe, networks["views"].head, cache, Progress())
            queries = {name: cache.views(test, *CAMERAS[name]) for name in cameras}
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
        rankings = evaluation.measure_rankings(evaluation.similarity(gallery), labels, classes)
        card = json.loads((folder / "card.json").read_text())
        scores = _maps(rankings["plain"]) | {
            "by_class": _percent(rankings["by_class"].strict_map),
            "by_posteriors": _percent(rankings["by_posteriors"].strict_map),
            "accuracy": _percent(evaluation.accuracy(classes, labels)),
            "training_shapes": card["about"]["shapes"],
            "test_shapes": len(labels),
        }
        for name, entries in queries.items():
            features = describe_views(Column(entries))
            scores[name] = _by_views(features, lambda f: outputs(pool(f)), gallery, labels)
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


def _by_views(
    features: torch.Tensor,
    pool: Callable[[torch.Tensor], tuple[np.ndarray, np.ndarray]],
    gallery: np.ndarray,
    labels: np.ndarray,
) -> Scores:
    rows = np.arange(len(labels))[:, None]
    results = evaluation.measure_by_views(
        lambda chosen: pool(features[rows, chosen]), gallery, labels, counts=VIEW_COUNTS
    )
    return {str(r.views): _maps(r.metrics) | {"accuracy": _percent(r.accuracy)} for r in results}


def _maps(metrics: evaluation.Metrics) -> Scores:
    return {"strict": _percent(metrics.strict_map), "top1000": _percent(metrics.top1000_map)}


def _percent(share: float) -> float:
    return round(100 * float(share), 2)


def _each_score(runs: list[Any], summary: Callable[[list[Any]], Any]) -> Any:
    """The runs' nested scores, each summarised over the runs."""
    if isinstance(runs[0], dict):
        return {key: _each_score([run[key] for run in runs], summary) for key in runs[0]}
    figure = round(float(summary(runs)), 2)
    return int(figure) if isinstance(runs[0], int) else figure
