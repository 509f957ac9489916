"""A head on top of whatever part of the backbone is trained."""

from torch import Tensor, nn

from shapeseek.networks.embedder import Embedder, Head


class MultiView(Embedder):
    """Runs `backbone` on each view, then `head` on each shape's views together."""

    def __init__(self, backbone: nn.Module, head: Head) -> None:
        super().__init__()
        self.backbone = backbone
        self.head = head
        self.classifier = head.classifier

    def describe(self, views: Tensor) -> Tensor:
        """The backbone's inputs (N, ...) -> what the head reads: (N, H, W, C) or (N, C)."""
        features = self.backbone(views)
        averaged = features.ndim == 4 and not self.head.reads_patches
        return features.mean(dim=(1, 2)) if averaged else features

    def forward(self, views: Tensor) -> Tensor:
        """(B, V, ...) -> (B, D)."""
        return self.head(self.describe_shapes(views))

    def loss(self, inputs: Tensor, labels: Tensor) -> Tensor:
        return self.head.loss(self.describe_shapes(inputs), labels)

    def classify(self, vectors: Tensor) -> Tensor:
        return self.head.classify(vectors)

    def describe_shapes(self, views: Tensor) -> Tensor:
        """`describe` for (B, V, ...)."""
        return self.describe(views.flatten(0, 1)).unflatten(0, views.shape[:2])
