"""DeepCCFV's cross-modal network (its Figure 3): views and point clouds in one space."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from shapeseek.networks.embedder import Embedder
from shapeseek.networks.layers import Dense
from shapeseek.networks.triplet_center import TripletCenterLoss

# Turns cosines with the centres into logits: a vector that meets a margin of 0.5 is 99% sure
# against one other class.
SHARPNESS = 10.0


class Branch(nn.Module):
    """A trained embedder of one modality, followed by its two-layer embedding network."""

    def __init__(self, extractor: Embedder, width: int) -> None:
        super().__init__()
        self.extractor = extractor
        self.mlp1 = Dense(extractor.classifier.in_features, 2 * width)
        self.mlp2 = nn.Linear(2 * width, width)
        self.classifier = nn.Linear(2 * width, extractor.classifier.out_features)

    def forward(self, inputs: Tensor) -> Tensor:
        """A batch of the extractor's inputs -> (B, width)."""
        return self.embed(self.extractor(inputs))[0]

    def embed(self, extracted: Tensor) -> tuple[Tensor, Tensor]:
        """The extractor's vectors -> the shared space (B, width), and mlp1's logits."""
        # Fewer views give a shorter maximum; that says nothing about the shape.
        hidden = self.mlp1(functional.normalize(extracted, dim=1))
        return self.mlp2(hidden), self.classifier(hidden)


class CrossModal(nn.Module):
    """A view branch and a point branch that are drawn to the same class centres."""

    def __init__(
        self,
        views: Embedder,
        points: Embedder,
        width: int = 256,
        margin: float = 1.0,
        center_weight: float = 0.1,
    ) -> None:
        super().__init__()
        self.views = Branch(views, width)
        self.points = Branch(points, width)
        self.center_loss = TripletCenterLoss(width, views.classifier.out_features, margin)
        self.center_weight = center_weight

    def forward(self, views: Tensor, points: Tensor) -> Tensor:
        """Each shape's views and its cloud (B, P, 3) -> its two vectors (B, 2, width)."""
        return torch.stack([self.views(views), self.points(points)], dim=1)

    def loss(self, views: Tensor, points: Tensor, labels: Tensor) -> Tensor:
        """Each modality's cross-entropy after mlp1, and the triplet-center loss of both."""
        view_vectors, view_logits = self.views.embed(self.views.extractor(views))
        point_vectors, point_logits = self.points.embed(self.points.extractor(points))
        centred = self.center_loss(torch.cat([view_vectors, point_vectors]), labels.repeat(2))
        return (
            functional.cross_entropy(view_logits, labels)
            + functional.cross_entropy(point_logits, labels)
            + self.center_weight * centred
        )

    def classify(self, vectors: Tensor) -> Tensor:
        """Unit vectors of either modality (B, width) -> logits, by the nearest centre."""
        return SHARPNESS * vectors @ self.center_loss.centres.T
