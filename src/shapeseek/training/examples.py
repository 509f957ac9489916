"""Which shapes are trained on, and how they are batched."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from shapeseek.evaluation import Sample
from shapeseek.training.recipe import Data

MEMORY = 2 * 2**30  # bytes of a column that are kept once read; the rest is read again each time


def split(samples: Sequence[Sample], data: Data) -> tuple[list[Sample], list[Sample]]:
    """The shapes to train on and those held out, each class in the same proportion.

    The choice does not follow the recipe's seed, so runs that are compared see the same shapes.
    """
    classes = defaultdict(list)
    for sample in samples:
        classes[sample.label].append(sample)
    training, held_out = [], []
    for label, members in classes.items():
        order = np.random.default_rng(label).permutation(len(members))[: data.per_class]
        count = int(data.validation * len(order))
        count = count if count > 1 else 0  # one shape alone has nothing to retrieve
        held_out += [members[n] for n in order[:count]]
        training += [members[n] for n in order[count:]]
    return training, held_out


def shuffled(labels: np.ndarray, balanced: bool, rng: np.random.Generator) -> np.ndarray:
    """(N,) rows for one pass. `balanced` repeats a small class, and takes a part of a large one."""
    if not balanced:
        return rng.permutation(len(labels))
    classes = [np.flatnonzero(labels == label) for label in np.unique(labels)]
    each = math.ceil(len(labels) / len(classes))
    rows = np.concatenate([np.resize(rng.permutation(members), each) for members in classes])
    return rng.permutation(rows)[: len(labels)]


class Column:
    """One input of a network: a cached array for each shape. `some` takes so many of its rows."""

    def __init__(
        self,
        paths: Sequence[Path],
        average_patches: bool = False,
        some: int | None = None,
        augment: Callable[[Tensor], Tensor] | None = None,
    ) -> None:
        self._paths = paths
        self._average_patches = average_patches
        self._some = some
        self._augment = augment
        self._kept: dict[int, Tensor] = {}

    def batch(self, rows: Sequence[int]) -> Tensor:
        """(B, V, ...). A shape with fewer pictures than others has its own repeated."""
        arrays = [self._read(row) for row in rows]
        if self._some:
            arrays = [array[torch.randperm(len(array))[: self._some]] for array in arrays]
        most = max(len(array) for array in arrays)
        batch = torch.stack(
            [a if len(a) == most else a[torch.arange(most) % len(a)] for a in arrays]
        )
        batch = batch.float() if batch.is_floating_point() else batch
        return self._augment(batch) if self._augment else batch

    def _read(self, row: int) -> Tensor:
        if row in self._kept:
            return self._kept[row]
        array = torch.from_numpy(np.load(self._paths[row]))
        if self._average_patches and array.ndim == 4:
            array = array.float().mean(dim=(1, 2))
        if len(self._kept) * array.nbytes < MEMORY:
            self._kept[row] = array
        return array


@dataclass(frozen=True)
class Examples:
    """Labelled shapes, with a column for each argument of the network."""

    columns: tuple[Column, ...]
    labels: np.ndarray

    def batch(self, rows: Sequence[int], device: torch.device) -> list[Tensor]:
        return [_sent(column.batch(rows), device) for column in self.columns]

    def labelled(self, rows: np.ndarray, device: torch.device) -> list[Tensor]:
        """The arguments of a network's `loss`."""
        labels = _sent(torch.from_numpy(self.labels[rows]), device)
        return [*self.batch(rows.tolist(), device), labels]

    def in_order(self, size: int, device: torch.device) -> Iterator[list[Tensor]]:
        rows = range(len(self.labels))
        return (self.batch(rows[start : start + size], device) for start in rows[::size])


def _sent(batch: Tensor, device: torch.device) -> Tensor:
    """CUDA takes a pinned batch while it still works on the last one."""
    if device.type == "cuda":
        return batch.pin_memory().to(device, non_blocking=True)
    return batch.to(device)


def vary_clouds(clouds: Tensor, count: int) -> Tensor:
    """A fresh `count` of each cloud's points (B, more, 3), stretched a little along each axis."""
    chosen = torch.rand(clouds.shape[:2]).topk(count, dim=1, sorted=False).indices
    stretch = torch.empty(len(clouds), 1, 3).uniform_(0.85, 1.15)
    return clouds.take_along_dim(chosen[..., None], dim=1) * stretch
