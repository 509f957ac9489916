"""Fills the cache for a run, and gives the examples that its stages read."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from shapeseek.errors import ShapeError, ShapeseekError
from shapeseek.evaluation import Dataset, Sample
from shapeseek.networks.embedder import Head
from shapeseek.training.cache import Cache, Entry
from shapeseek.training.examples import Column, Examples, split, vary_clouds
from shapeseek.training.progress import Progress
from shapeseek.training.recipe import Recipe

SPARE_POINTS = 4  # a training cloud has this many times the points that one step takes from it


@dataclass(frozen=True)
class Inputs:
    """Columns by modality, "views" and perhaps "points", for the shapes that could be read."""

    columns: dict[str, Column]
    labels: np.ndarray
    unreadable: list[ShapeError]

    def examples(self, *modalities: str) -> Examples:
        return Examples(tuple(self.columns[name] for name in modalities), self.labels)


def check_suits(dataset: Dataset, recipe: Recipe, head: Head) -> None:
    """Raise if the recipe cannot learn from this data."""
    if recipe.points and dataset.pictures:
        raise ShapeseekError(f"the recipe {recipe.name} needs meshes or clouds, not view images")
    if not head.ordered_views:
        return
    views = recipe.views
    if (views.fixed, views.around, views.anywhere, views.per_step) != (12, 0, 0, None):
        raise ShapeseekError(f"recipe {recipe.name}: its head needs the 12 fixed views alone")
    for sample in dataset.train if dataset.pictures else []:
        if len(sample.paths) != 12:
            raise ShapeseekError(
                f"{sample.paths[0]}: this shape has {len(sample.paths)} views, and the recipe "
                f"{recipe.name} needs 12; quick and deepccfv take any number"
            )


def gather(
    dataset: Dataset, recipe: Recipe, head: Head, cache: Cache, progress: Progress
) -> tuple[Inputs, Inputs]:
    """The inputs to train on and the held-out ones. The test split is never read."""
    samples, spare = split(dataset.train, recipe.data)
    training = read_inputs(samples, recipe, head, cache, progress, training=True)
    held_out = read_inputs(spare, recipe, head, cache, progress)
    for error in training.unreadable + held_out.unreadable:
        progress.note(f"left out {error}")
    for label, name in enumerate(dataset.classes):
        if label not in training.labels:
            raise ShapeseekError(f"the class {name} has no readable shape to train on")
    if max(Counter(held_out.labels).values(), default=0) < 2:
        held_out = Inputs(held_out.columns, held_out.labels[:0], held_out.unreadable)
    return training, held_out


def read_inputs(
    samples: Sequence[Sample],
    recipe: Recipe,
    head: Head,
    cache: Cache,
    progress: Progress,
    training: bool = False,
) -> Inputs:
    """Shapes as a search sees them or, for `training`, from the recipe's cameras and varied."""
    which = "training" if training else "held-out"
    views, points = recipe.views, recipe.points
    cameras = (views.fixed, views.around, views.anywhere) if training else (12, 0, 0)
    entries: dict[str, list[Entry]] = {}
    with progress.task(f"drawing {which} shapes", "shapes") as count:
        entries["views"] = cache.views(samples, *cameras, count=count)
    if points:
        with progress.task(f"sampling {which} shapes", "shapes") as count:
            size = points.count * (SPARE_POINTS if training else 1)
            entries["points"] = cache.points(samples, size, count)

    unreadable = {
        row: entry
        for column in entries.values()
        for row, entry in enumerate(column)
        if isinstance(entry, ShapeError)
    }
    for error in unreadable.values():
        if error.transient:  # leaving it out would make the result depend on luck
            raise error

    def paths(modality: str) -> list[Path]:
        kept = (entry for row, entry in enumerate(entries[modality]) if row not in unreadable)
        return [entry for entry in kept if isinstance(entry, Path)]

    averaged = recipe.backbone.tune == "nothing" and not head.reads_patches
    columns = {"views": Column(paths("views"), averaged, views.per_step if training else None)}
    if points:
        augment = partial(vary_clouds, count=points.count) if training else None
        columns["points"] = Column(paths("points"), augment=augment)
    labels = [sample.label for row, sample in enumerate(samples) if row not in unreadable]
    return Inputs(columns, np.array(labels, np.int64), list(unreadable.values()))
