"""Plots a run's loss and held-out scores."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from shapeseek.training.checkpoint import Epoch


def plot_curves(history: dict[str, list[Epoch]], path: Path) -> None:
    """A row for each stage: its loss and, if shapes were held out, their mAP and accuracy."""
    validated = any("map" in epochs[0] for epochs in history.values())
    columns = 2 if validated else 1
    figure = Figure(figsize=(5 * columns, 3.2 * len(history)), layout="constrained")
    rows = figure.subplots(len(history), columns, squeeze=False)
    for row, (stage, epochs) in zip(rows, history.items(), strict=True):
        numbers = range(1, len(epochs) + 1)
        row[0].plot(numbers, [epoch["loss"] for epoch in epochs], ".-")
        row[0].set(title=f"{stage}: training loss")
        if validated:
            for key, label in (("map", "strict mAP"), ("accuracy", "accuracy")):
                row[1].plot(numbers, [100 * epoch[key] for epoch in epochs], ".-", label=label)
            row[1].set(title=f"{stage}: held-out shapes", ylabel="%")
            row[1].legend()
        for axes in row:
            axes.set(xlabel="epoch")
            axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    figure.savefig(path, dpi=120)
