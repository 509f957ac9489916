"""PCNN: PatchConv, the adaptive weighted view layer and the discrimination loss."""

from typing import Literal

from pydantic import PositiveInt
from torch import Tensor, nn
from torch.nn import functional

from shapeseek.networks.discrimination_loss import (
    average_view_loss,
    discrimination_loss,
    weighted_view_loss,
)
from shapeseek.networks.embedder import Classifier, Head
from shapeseek.networks.layers import Dense
from shapeseek.networks.patch_conv import PatchConv
from shapeseek.networks.weighted_views import AdaptiveWeightedViews


class PCNN(Head):
    """The defaults are the paper's network; the options give the rows of its Tables 3 and 4.

    `adapter` adds the same layer as MVCNN's, so that the two compare on a frozen backbone.
    """

    ordered_views = True

    def __init__(
        self,
        channels: int,
        classes: int,
        convolution: Literal["patch", "edge", "none"] = "patch",
        neighbours: PositiveInt = 12,
        pooling: Literal["weighted", "max"] = "weighted",
        view_loss: Literal["weighted", "average", "none"] = "weighted",
        adapter: bool = False,
    ) -> None:
        super().__init__()
        if view_loss == "weighted" and pooling != "weighted":
            raise ValueError("the weighted view loss needs weighted pooling")
        self.view_loss = view_loss
        self.reads_patches = convolution != "none"
        if self.reads_patches:
            self.patch_conv = PatchConv(channels, neighbours, coordinates=convolution == "patch")
            channels = self.patch_conv.out_channels
        self.adapter = Dense(channels, channels) if adapter else nn.Identity()
        self.weigh = AdaptiveWeightedViews(channels) if pooling == "weighted" else None
        self.classifier = Classifier(channels, classes)
        if view_loss != "none":
            self.view_classifier = nn.Linear(channels, classes)

    def forward(self, features: Tensor) -> Tensor:
        """(B, V, H, W, C), or (B, V, C) with no convolution -> the fused feature (B, D)."""
        return self._fuse(features)[0]

    def loss(self, inputs: Tensor, labels: Tensor) -> Tensor:
        fused, views, weights = self._fuse(inputs)
        model_loss = functional.cross_entropy(self.classifier(fused), labels)
        if self.view_loss == "none":
            return model_loss
        logits = self.view_classifier(views)
        if self.view_loss == "average":
            return discrimination_loss(model_loss, average_view_loss(logits, labels))
        assert weights is not None
        return discrimination_loss(model_loss, weighted_view_loss(logits, labels, weights))

    def _fuse(self, features: Tensor) -> tuple[Tensor, Tensor, Tensor | None]:
        """The fused feature (B, D), the views it is made of (B, V, D) and their weights (B, V)."""
        if self.reads_patches:
            features = self.patch_conv(features).mean(dim=(2, 3))
        views = self.adapter(features)
        if self.weigh is None:
            return views.amax(dim=1), views, None
        views, weights = self.weigh(views)
        return views.sum(dim=1), views, weights
