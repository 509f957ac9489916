"""DropMax (DeepCCFV, equations 1 and 2), and its rival DropView."""

import torch
from torch import Tensor, nn


def drop_max(activations: Tensor, count: int, probability: float) -> Tensor:
    """Zero the `count` largest values of a row (..., C), on one coin toss for each row.

    Nothing is rescaled, and no gradient passes through what is dropped.
    """
    rows = activations.flatten(0, -2)
    tossed = torch.nonzero(torch.rand(len(rows), device=rows.device) < probability)
    largest = rows.detach()[tossed[:, 0]].topk(count, dim=1, sorted=False).indices
    kept = torch.ones_like(rows)
    kept[tossed, largest] = 0
    return (kept * rows).reshape_as(activations)


def drop_views(views: Tensor, share: float) -> Tensor:
    """Leave out a random share of each shape's views, never all: (B, V, C) -> (B, fewer, C)."""
    batch, count, _ = views.shape
    kept = torch.rand(batch, count, device=views.device).argsort(dim=1)
    return views.take_along_dim(kept[:, : max(1, round(count * (1 - share))), None], dim=1)


class DropMax(nn.Module):
    """`drop_max` in training, nothing otherwise."""

    def __init__(self, count: int, probability: float) -> None:
        super().__init__()
        self.count = count
        self.probability = probability

    def forward(self, activations: Tensor) -> Tensor:
        return drop_max(activations, self.count, self.probability) if self.training else activations


class DropView(nn.Module):
    """`drop_views` in training, nothing otherwise."""

    def __init__(self, share: float = 0.5) -> None:
        super().__init__()
        self.share = share

    def forward(self, views: Tensor) -> Tensor:
        return drop_views(views, self.share) if self.training else views
