"""MVCNN (Su et al., "Multi-view Convolutional Neural Networks for 3D Shape Recognition", 2015)."""

from typing import Literal

from torch import Tensor, nn
from torch.nn import functional

from shapeseek.networks.discrimination_loss import average_view_loss, discrimination_loss
from shapeseek.networks.embedder import Classifier, Head
from shapeseek.networks.layers import Dense


class MVCNN(Head):
    """The maximum over the views, as PCNN's baseline has it on a ResNet.

    On a frozen backbone that leaves nothing to learn before the vector, so `adapter` adds one
    layer on each view. DeepCCFV's baseline, with fc6 and fc7, is `DeepCCFV(drop="nothing")`.
    """

    def __init__(
        self,
        channels: int,
        classes: int,
        view_loss: Literal["none", "average"] = "none",
        adapter: bool = False,
    ) -> None:
        super().__init__()
        self.adapter = Dense(channels, channels) if adapter else nn.Identity()
        self.classifier = Classifier(channels, classes)
        self.view_classifier = nn.Linear(channels, classes) if view_loss == "average" else None

    def forward(self, features: Tensor) -> Tensor:
        """(B, V, C) -> (B, C)."""
        return self.adapter(features).amax(dim=1)

    def loss(self, inputs: Tensor, labels: Tensor) -> Tensor:
        views = self.adapter(inputs)
        model_loss = functional.cross_entropy(self.classifier(views.amax(dim=1)), labels)
        if self.view_classifier is None:
            return model_loss
        view_loss = average_view_loss(self.view_classifier(views), labels)
        return discrimination_loss(model_loss, view_loss)
