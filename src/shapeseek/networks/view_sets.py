"""The `quick` recipe's head, which is ours and in neither paper."""

from typing import Annotated

import torch
from pydantic import Field, NonNegativeFloat, PositiveInt
from torch import Tensor, nn
from torch.nn import functional

from shapeseek.networks.embedder import Classifier, Head


class ViewSets(Head):
    """Classifies any set of views, and is trained on whole sets, on threes and on single views.

    The vector has two parts: the square roots of the class probabilities, which keep classes
    apart, and the backbone's own mean feature, `detail` times as long, which orders a class.
    """

    def __init__(
        self,
        channels: int,
        classes: int,
        width: PositiveInt = 512,
        dropout: Annotated[float, Field(ge=0, lt=1)] = 0.2,
        detail: NonNegativeFloat = 0.2,
    ) -> None:
        super().__init__()
        self.detail = detail
        # With no momentum, the statistics are those of all the batches so far, however few.
        self.standardise = nn.BatchNorm1d(channels, momentum=None, affine=False)
        self.each_view = nn.Sequential(nn.Dropout(dropout), nn.Linear(channels, width), nn.GELU())
        self.together = nn.Sequential(nn.Linear(2 * width, 256), nn.GELU())
        self.classifier = Classifier(256, classes)

    def forward(self, features: Tensor) -> Tensor:
        """(B, V, C) -> (B, classes + C)."""
        views = self._standardised(features)
        roots = (0.5 * self._logits(self.each_view(views)).log_softmax(dim=1)).exp()
        return torch.cat([roots, self.detail * functional.normalize(views.mean(dim=1))], dim=1)

    def loss(self, inputs: Tensor, labels: Tensor) -> Tensor:
        views = self.each_view(self._standardised(inputs))
        shuffled = views[:, torch.randperm(views.shape[1])]
        sets = [views, shuffled[:, :3], shuffled[:, -1:], shuffled[:, :1]]
        logits = torch.cat([self._logits(some) for some in sets])
        return functional.cross_entropy(logits, labels.repeat(len(sets)), label_smoothing=0.02)

    def classify(self, vectors: Tensor) -> Tensor:
        return 2 * vectors[:, : self.classifier.out_features].clamp(min=1e-12).log()

    def _standardised(self, features: Tensor) -> Tensor:
        return self.standardise(features.flatten(0, 1)).reshape_as(features)

    def _logits(self, views: Tensor) -> Tensor:
        """(B, V, width) -> (B, classes)."""
        pooled = torch.cat([views.mean(dim=1), views.amax(dim=1)], dim=1)
        return self.classifier(self.together(pooled))
