"""DeepCCFV: an MVCNN that is trained not to lean on its strongest features."""

from typing import Annotated, Literal

from pydantic import Field, PositiveInt
from torch import Tensor, nn

from shapeseek.networks.drop_max import DropMax, DropView
from shapeseek.networks.embedder import Classifier, Head

# The paper drops 500 units before pooling and 50 after it, of 4,096.
SHARE_BEFORE, SHARE_AFTER = 500 / 4096, 50 / 4096


class DeepCCFV(Head):
    """fc6, DropMax, maximum over the views, fc7, DropMax. Takes any views in any order.

    `drop` picks one of the paper's four methods: "max" is DeepCCFV, "nothing" is MVCNN, "random"
    is MVCNN with Dropout and "views" is MVCNN with DropView.
    """

    def __init__(
        self,
        channels: int,
        classes: int,
        width: PositiveInt = 4096,
        drop: Literal["max", "random", "views", "nothing"] = "max",
        probability: Annotated[float, Field(ge=0, le=1)] = 0.4,
    ) -> None:
        super().__init__()
        self.drop_views = DropView() if drop == "views" else nn.Identity()
        self.fc6 = nn.Linear(channels, width)
        self.drop_before = _dropper(drop, round(width * SHARE_BEFORE), probability)
        self.fc7 = nn.Linear(width, width)
        self.drop_after = _dropper(drop, round(width * SHARE_AFTER), probability)
        self.classifier = Classifier(width, classes)

    def forward(self, features: Tensor) -> Tensor:
        """(B, V, C) -> fc7 (B, width)."""
        views = self.drop_before(self.fc6(self.drop_views(features)).relu())
        return self.drop_after(self.fc7(views.amax(dim=1)).relu())


def _dropper(drop: str, count: int, probability: float) -> nn.Module:
    if drop == "max":
        return DropMax(count, probability)
    return nn.Dropout(probability) if drop == "random" else nn.Identity()
