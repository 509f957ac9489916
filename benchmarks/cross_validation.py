"""Candidates for the best recipe, compared by cross-validation on the training shapes alone.

    python benchmarks/cross_validation.py ModelNet10 --work papers-work

Prints JSON, and resumes if stopped. Shapes are upright, and large classes are cut to one size. Each
shape is encoded by a network that did not train on it, and retrieved within its fold.
"""

import argparse
import json
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import torch
from candidates import CANDIDATES, LOOK, MAKERS, Candidate
from papers_runs import Log
from torch import Tensor, nn
from torch.nn import functional

from shapeseek import evaluation
from shapeseek.disk import write_whole
from shapeseek.networks.multi_view import MultiView
from shapeseek.training.cache import Cache
from shapeseek.training.examples import Column, Examples, split
from shapeseek.training.heads import head_maker
from shapeseek.training.loop import Stage, fit
from shapeseek.training.recipe import Data
from shapeseek.training.run import make_accelerator
from shapeseek.training.trunk import make_trunk

FOLDS, PER_CLASS = 2, 200
CAMERAS = 12, 0, 8  # of each shape: fixed, around and anywhere
SINGLES = 3  # the last of them, each of which is a query


class InMemory(Column):
    def __init__(self, arrays: Tensor, some: int | None = None) -> None:
        super().__init__([], some=some)
        self._kept = dict(enumerate(arrays))


@dataclass(frozen=True)
class Shapes:
    samples: list[evaluation.Sample]
    work: Path

    def inputs(self, candidate: Candidate) -> Tensor:
        """(N, V, ...): the views, or their frozen features."""
        if not candidate.frozen:
            return self._views()
        parts = [self._features(name) for name in candidate.frozen]
        return torch.cat([part.flatten(2) for part in parts], dim=2) if parts[1:] else parts[0]

    def _views(self) -> Tensor:
        with Cache(self.work / "cache", LOOK, None) as cache:
            return torch.from_numpy(
                np.array(list(map(np.load, cache.views(self.samples, *CAMERAS))))
            )

    def _features(self, name: str) -> Tensor:
        folder = self.work / "folds"
        if not (folder / f"{name}.npy").exists():
            for made, features in MAKERS[name](self.samples, self._views()).items():
                write_whole(folder / f"{made}.npy", partial(np.save, arr=features.half().numpy()))
        return torch.from_numpy(np.load(folder / f"{name}.npy"))


def run_fold(name: str, inputs: Tensor, labels: np.ndarray, held: np.ndarray, out: Path) -> None:
    """Save the held-out shapes' vectors and class probabilities: from the ring, then SINGLES."""
    candidate, accelerator = CANDIDATES[name], make_accelerator()
    recipe, backbone, channels = candidate.recipe, nn.Identity(), inputs.shape[-1]
    if not candidate.frozen:
        trunk = make_trunk(recipe, out.parent)
        backbone, channels = trunk.trained, trunk.channels
    torch.manual_seed(0)
    head = head_maker(recipe)(channels, labels.max() + 1)
    network = MultiView(backbone, head)
    column = InMemory(inputs[~held, : 12 if head.ordered_views else None], recipe.views.per_step)
    training, nothing = Examples((column,), labels[~held]), Examples((), labels[:0])
    stage = Stage(name, network, recipe.training, training, nothing)
    with tempfile.TemporaryDirectory() as scratch:
        fit(stage, Path(scratch, "checkpoint"), 0, accelerator, Log())

    @torch.no_grad()
    def encode(views: Tensor) -> Tensor:
        """(B, V, ...) -> unit vectors (1 + SINGLES, B, D), or (1, B, D) if it needs the ring."""
        views = torch.cat([views[:, :12], views[:, -SINGLES:]], dim=1)
        with accelerator.autocast():
            features = network.describe_shapes(views).float()
        sets = [features[:, :12], *([] if head.ordered_views else features[:, 12:].split(1, dim=1))]
        return functional.normalize(torch.stack([head(some) for some in sets]), dim=2)

    batches = Examples((InMemory(inputs[held]),), labels[held]).in_order(4, accelerator.device)
    vectors = torch.cat([encode(views) for (views,) in batches], dim=1)
    classes = torch.stack([network.classify(some).softmax(dim=1) for some in vectors]).detach()
    write_whole(out, partial(np.savez, vectors=vectors.cpu(), classes=classes.cpu()))


def folds(labels: np.ndarray) -> np.ndarray:
    """Each shape's fold, at random and in proportion to the classes."""
    order = np.lexsort((np.random.default_rng(0).random(len(labels)), labels))
    return np.argsort(order) % FOLDS


def score(vectors: np.ndarray, classes: np.ndarray, labels: np.ndarray) -> dict[str, float]:
    """Of one fold."""
    gallery, *singles = vectors
    rankings = evaluation.measure_rankings(evaluation.similarity(gallery), labels, classes[0])
    figures = {name: metrics.strict_map for name, metrics in rankings.items()}
    figures["accuracy"] = evaluation.accuracy(classes[0], labels)
    if singles:
        each = [evaluation.measure(evaluation.similarity(s, gallery), labels) for s in singles]
        figures["one_view"] = np.mean([metrics.strict_map for metrics in each])
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--only", nargs="+", choices=CANDIDATES, default=list(CANDIDATES))
    arguments = parser.parse_args()
    training = evaluation.list_dataset(arguments.data).train
    shapes = Shapes(split(training, Data(validation=0, per_class=PER_CLASS))[0], arguments.work)
    labels = np.array([sample.label for sample in shapes.samples])
    (shapes.work / "folds").mkdir(parents=True, exist_ok=True)

    results = {}
    for name in arguments.only:
        each = []
        for fold in range(FOLDS):
            held, saved = folds(labels) == fold, shapes.work / "folds" / f"{name}.{fold}.npz"
            if not saved.exists():
                run_fold(name, shapes.inputs(CANDIDATES[name]), labels, held, saved)
            each.append(score(**np.load(saved), labels=labels[held]))
            if "proportions" in CANDIDATES[name].frozen:
                del each[-1]["one_view"]  # no picture has them
        results[name] = {k: round(100 * np.mean([one[k] for one in each]), 2) for k in each[0]}
        Log().note(f"{name}: {json.dumps(results[name])}")
    print(json.dumps({"shapes": len(labels), "candidates": results}, indent=1))


if __name__ == "__main__":
    main()
