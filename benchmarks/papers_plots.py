"""The plots that the papers have, from the finished runs of papers.py."""

import json
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from papers_runs import VECTORS, Row, Runs

from shapeseek import evaluation
from shapeseek.evaluation.tsne import tsne


def plot(runs: Runs, pcnn: dict[str, Row], deepccfv: dict[str, Row], path: Path) -> None:
    """Each table's first row is its baseline, and its last the paper's network."""
    figure = Figure(figsize=(13, 8), layout="constrained")
    (curves, *maps), (losses, *by_views) = figure.subplots(2, 3)
    names = list(pcnn)
    for name, dots in zip((names[0], names[-1]), maps, strict=True):
        folder = runs.folder(pcnn[name])
        with np.load(folder / VECTORS) as saved:
            vectors, labels = saved["vectors"], saved["labels"]
        metrics = evaluation.measure(evaluation.similarity(vectors), labels)
        curves.plot(evaluation.RECALLS, metrics.precisions, label=name)
        epochs = json.loads((folder / "history.json").read_text())["views"]
        losses.semilogy(range(1, len(epochs) + 1), [one["loss"] for one in epochs], label=name)
        dots.scatter(*tsne(vectors, min(30, len(labels) / 4)).T, c=labels, cmap="tab10", s=8)
        dots.set(title=f"{name}: t-SNE of the test shapes", xticks=[], yticks=[])
    curves.set(title="Without re-ranking", xlabel="recall", ylabel="precision")
    losses.set(title="Convergence", xlabel="epoch", ylabel="training loss")

    for cameras, axes in zip(("fixed", "random"), by_views, strict=True):
        for name, row in deepccfv.items():
            scores = runs.scores(row)[cameras]
            axes.plot(list(scores), [one["top1000"] for one in scores.values()], ".-", label=name)
        axes.set(title=f"From {cameras} cameras", xlabel="views in a query", ylabel="mAP (top1000)")
    for axes in (curves, losses, *by_views):
        axes.legend()
    figure.savefig(path, dpi=90)
