"""The adaptive weighted view layer (PCNN, section 3.3)."""

import torch
from torch import Tensor, nn
from torch.nn import functional


def view_weights(views: Tensor) -> Tensor:
    """Equations 2 and 3, softmax of each view's cosine with the maximum: (B, V, C) -> (B, V)."""
    pooled = functional.normalize(views.amax(dim=1, keepdim=True), dim=2)
    return (functional.normalize(views, dim=2) * pooled).sum(dim=2).softmax(dim=1)


class AdaptiveWeightedViews(nn.Module):
    """Mixes each view with its two neighbours on the ring, then weighs it."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.mix = nn.Conv1d(channels, channels, kernel_size=3)

    def forward(self, views: Tensor) -> tuple[Tensor, Tensor]:
        """(B, V, C) -> the weighted views of equation 4 (B, V, C), and their weights (B, V).

        The sum of the weighted views is the fused feature of equation 5.
        """
        ring = torch.cat([views[:, -1:], views, views[:, :1]], dim=1)
        mixed = self.mix(ring.transpose(1, 2)).transpose(1, 2)
        weights = view_weights(mixed)
        return weights[..., None] * mixed, weights
