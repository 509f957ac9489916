"""Candidates for the best recipe, compared by cross-validation on the training shapes alone.

    python benchmarks/cross_validation.py ModelNet10 --work papers-work --jobs 4

Prints JSON, wants a GPU, and resumes if stopped. Shapes are upright. Each is encoded by a network
that did not train on it, and retrieved within its fold, whose classes are cut to one size.
"""

import argparse
import json
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import torch
from candidates import CANDIDATES, FROZEN, Candidate, frozen_features
from papers_runs import Log
from torch.nn import functional

from shapeseek import evaluation
from shapeseek.networks.multi_view import MultiView
from shapeseek.render import Look
from shapeseek.training.cache import Cache, write_whole
from shapeseek.training.examples import Column, Examples
from shapeseek.training.loop import Stage, fit
from shapeseek.training.run import make_accelerator

FOLDS = 3
CAMERAS = 12, 8, 16  # of each shape: fixed, around and anywhere
SINGLES = 2  # the last of them, each of which is a query


def drawn(data: Path, work: Path, size: int, cameras: tuple[int, ...] = CAMERAS) -> list[Path]:
    with Cache(work / "cache", Look(size=size), None) as cache:
        return cache.views(evaluation.list_dataset(data).train, *cameras)


def inputs(candidate: Candidate, data: Path, work: Path) -> list[Path]:
    """A file for each training shape: its views, or their frozen features."""
    if not candidate.frozen:
        return drawn(data, work, candidate.recipe.views.size)
    folder = work / "frozen" / "+".join(candidate.frozen)
    samples = evaluation.list_dataset(data).train
    paths = [folder / f"{number}.npy" for number in range(len(samples))]
    if not paths[-1].exists():
        folder.mkdir(parents=True, exist_ok=True)
        parts = []
        for name in candidate.frozen:
            whole = work / "frozen" / f"{name}.npy"
            if not whole.exists():
                np.save(whole, frozen_features(name, samples, drawn(data, work, FROZEN[name])))
            parts.append(np.load(whole))
        for path, features in zip(paths, np.concatenate(parts, axis=2), strict=True):
            np.save(path, features)
    return paths


class Ring(Column):
    """The twelve fixed views alone."""

    def batch(self, rows: list[int]) -> torch.Tensor:
        return torch.stack([self._read(row)[:12] for row in rows])


def run_fold(name: str, fold: int, paths: list[Path], labels: np.ndarray, out: Path) -> None:
    """Save the held-out shapes' vectors and class probabilities: from the ring, then SINGLES."""
    candidate, accelerator = CANDIDATES[name], make_accelerator()
    torch.manual_seed(fold)
    network = candidate.network(np.load(paths[0]).shape[-1], labels.max() + 1)
    is_held = folds(labels) == fold
    kept = [paths[row] for row in np.flatnonzero(~is_held)]
    some = candidate.recipe.views.per_step
    column = Ring(kept) if network.head.ordered_views else Column(kept, some=some)
    training, nothing = Examples((column,), labels[~is_held]), Examples((), labels[:0])
    stage = Stage(name, network, candidate.recipe.training, training, nothing)
    with tempfile.TemporaryDirectory() as scratch:
        fit(stage, Path(scratch, "checkpoint"), fold, accelerator, Log(out))
    held = Examples((Column([paths[row] for row in np.flatnonzero(is_held)]),), labels[is_held])
    batches = held.in_order(32, accelerator.device)
    vectors = torch.cat([encode(network, views) for (views,) in batches], dim=1)
    with torch.no_grad():
        classes = torch.stack([network.classify(some).softmax(dim=1) for some in vectors])
    arrays = {"vectors": vectors.half().cpu().numpy(), "classes": classes.cpu().numpy()}
    write_whole(out, lambda file: np.savez(file, **arrays))


@torch.no_grad()
def encode(network: MultiView, views: torch.Tensor) -> torch.Tensor:
    """(B, V, ...) -> unit vectors (1 + SINGLES, B, D), or (1, B, D) if the head needs the ring."""
    singles = [] if network.head.ordered_views else views[:, -SINGLES:].split(1, dim=1)
    vectors = torch.stack([network(some) for some in (views[:, :12], *singles)])
    return functional.normalize(vectors.float(), dim=2)


def folds(labels: np.ndarray) -> np.ndarray:
    """Each shape's fold, at random and in proportion to the classes."""
    order = np.lexsort((np.random.default_rng(0).random(len(labels)), labels))
    return np.argsort(order) % FOLDS


def score(vectors: np.ndarray, classes: np.ndarray, labels: np.ndarray) -> dict[str, float]:
    """Of one fold, as the mean over ten draws of equally large classes."""
    rng, members = np.random.default_rng(0), [np.flatnonzero(labels == c) for c in set(labels)]
    size, figures = int(np.median([len(some) for some in members]) / 2) + 1, []
    for _ in range(10):
        rows = np.concatenate([rng.permutation(some)[:size] for some in members])
        (gallery, *singles), own = vectors[:, rows], labels[rows]
        scores = evaluation.similarity(gallery)
        rankings = evaluation.measure_rankings(scores, own, classes[0, rows])
        one = {name: metrics.strict_map for name, metrics in rankings.items()}
        one["accuracy"] = evaluation.accuracy(classes[0, rows], own)
        if singles:
            each = [evaluation.measure(evaluation.similarity(s, gallery), own) for s in singles]
            one["one_view"] = np.mean([metrics.strict_map for metrics in each])
        figures.append(one)
    return {key: np.mean([one[key] for one in figures]) for key in figures[0]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--only", nargs="+", choices=CANDIDATES, default=list(CANDIDATES))
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    data, work = arguments.data, arguments.work
    labels = np.array([sample.label for sample in evaluation.list_dataset(data).train])
    (work / "folds").mkdir(parents=True, exist_ok=True)
    saved = {n: [work / "folds" / f"{n}.{f}.npz" for f in range(FOLDS)] for n in arguments.only}

    with ProcessPoolExecutor(arguments.jobs, get_context("spawn")) as pool:
        jobs = []
        for name, files in saved.items():
            if missing := [fold for fold, file in enumerate(files) if not file.exists()]:
                paths = inputs(CANDIDATES[name], data, work)
                jobs += [pool.submit(run_fold, name, f, paths, labels, files[f]) for f in missing]
        for job in jobs:
            job.result()
    results = {}
    for name, files in saved.items():
        each = [score(**np.load(f), labels=labels[folds(labels) == n]) for n, f in enumerate(files)]
        results[name] = {k: round(100 * np.mean([one[k] for one in each]), 2) for k in each[0]}
    print(json.dumps(results, indent=1))


if __name__ == "__main__":
    main()
