"""The `quick` recipe's head, which is ours and in neither paper."""

from torch import Tensor, nn

from shapeseek.networks.embedder import Classifier, Head


class ViewMean(Head):
    """placeholder"""

    def __init__(self, channels: int, classes: int, width: int = 512) -> None:
        super().__init__()
        self.each = nn.Sequential(nn.LayerNorm(channels), nn.Linear(channels, width), nn.GELU())
        self.classifier = Classifier(width, classes)

    def forward(self, features: Tensor) -> Tensor:
        return self.each(features).mean(dim=1)
