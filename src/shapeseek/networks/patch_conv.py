"""PatchConv (PCNN, section 3.2): each patch learns from similar patches in all the views."""

import torch
from torch import Tensor, nn

from shapeseek.networks.edge_conv import EdgeConv, nearest_neighbours


def patch_coordinates(patches: Tensor) -> Tensor:
    """Each patch's row, column and view: (B, V, H, W, C) -> (B, V, H, W, 3)."""
    ones = torch.ones_like(patches[..., 0])
    return torch.stack([ones.cumsum(dim=axis) - 1 for axis in (2, 3, 1)], dim=-1)


class PatchConv(nn.Module):
    """Equation 1: p'_i = max over neighbours j of h(p_i, p_j - p_i, c_i, c_j - c_i).

    Neighbours are chosen on the features alone. Without `coordinates` this is the paper's
    EdgeConv row.
    """

    def __init__(self, channels: int, neighbours: int = 12, coordinates: bool = True) -> None:
        super().__init__()
        self.neighbours = neighbours
        self.coordinates = coordinates
        self.out_channels = channels + 3 if coordinates else channels
        self.edges = EdgeConv(self.out_channels, self.out_channels)

    def forward(self, patches: Tensor) -> Tensor:
        """(B, V, H, W, C) -> (B, V, H, W, out_channels)."""
        neighbours = nearest_neighbours(patches.flatten(1, 3), self.neighbours)
        if self.coordinates:
            patches = torch.cat([patches, patch_coordinates(patches)], dim=-1)
        return self.edges(patches.flatten(1, 3), neighbours).reshape_as(patches)
