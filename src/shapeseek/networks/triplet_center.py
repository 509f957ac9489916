"""Triplet-center loss (He et al., "Triplet-Center Loss for Multi-View 3D Object Retrieval")."""

import torch
from torch import Tensor, nn
from torch.nn import functional


def triplet_center_loss(vectors: Tensor, labels: Tensor, centres: Tensor, margin: float) -> Tensor:
    """The mean of max(0, d(own centre) + margin - d(nearest other centre)).

    d is half the squared distance. Vectors are (B, D), labels (B,) and centres (classes, D).
    """
    distances = 0.5 * (vectors[:, None] - centres).square().sum(dim=2)
    own = distances.gather(1, labels[:, None])[:, 0]
    nearest_other = distances.scatter(1, labels[:, None], torch.inf).amin(dim=1)
    return (own + margin - nearest_other).relu().mean()


class TripletCenterLoss(nn.Module):
    """The loss on the unit sphere, with one learned centre for each class."""

    def __init__(self, width: int, classes: int, margin: float) -> None:
        super().__init__()
        self.margin = margin
        self.directions = nn.Parameter(torch.randn(classes, width) / width**0.5)

    @property
    def centres(self) -> Tensor:
        """Unit vectors (classes, D)."""
        return functional.normalize(self.directions, dim=1)

    def forward(self, vectors: Tensor, labels: Tensor) -> Tensor:
        unit = functional.normalize(vectors.float(), dim=1)
        return triplet_center_loss(unit, labels, self.centres, self.margin)
