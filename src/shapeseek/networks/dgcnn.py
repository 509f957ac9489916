"""DGCNN (Wang et al., "Dynamic Graph CNN for Learning on Point Clouds", 2019)."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from shapeseek.networks.edge_conv import EdgeConv, nearest_neighbours
from shapeseek.networks.embedder import Classifier, Embedder
from shapeseek.networks.layers import Dense


def unit_ball(points: Tensor) -> Tensor:
    """Centre each cloud (B, P, 3) and scale it so that its farthest point is at distance 1."""
    centred = points - points.mean(dim=1, keepdim=True)
    return centred / centred.norm(dim=2, keepdim=True).amax(dim=1, keepdim=True).clamp(min=1e-12)


class DGCNN(Embedder):
    """Edge convolutions, each on the neighbours in its own input, pooled over the cloud.

    The vector is the output of the first fully connected layer, which DeepCCFV calls mlp1.
    """

    def __init__(
        self,
        classes: int,
        widths: Sequence[int] = (64, 64, 128, 256),
        neighbours: int = 20,
        pooled_width: int = 1024,
    ) -> None:
        super().__init__()
        self.neighbours = neighbours
        self.layers = nn.ModuleList(EdgeConv(a, b) for a, b in pairwise([3, *widths]))
        self.merge = Dense(sum(widths), pooled_width)
        self.mlp1 = Dense(2 * pooled_width, pooled_width // 2)
        self.dropout = nn.Dropout(0.5)
        self.classifier = Classifier(pooled_width // 2, classes)

    def forward(self, points: Tensor) -> Tensor:
        """(B, P, 3), of any place and size -> (B, pooled_width / 2)."""
        nodes, outputs = unit_ball(points), []
        for layer in self.layers:
            nodes = layer(nodes, nearest_neighbours(nodes, self.neighbours))
            outputs.append(nodes)
        merged = self.merge(torch.cat(outputs, dim=2))
        return self.mlp1(torch.cat([merged.max(dim=1).values, merged.mean(dim=1)], dim=1))

    def loss(self, inputs: Tensor, labels: Tensor) -> Tensor:
        logits = self.classifier(self.dropout(self(inputs)))
        return functional.cross_entropy(logits, labels, label_smoothing=0.2)
