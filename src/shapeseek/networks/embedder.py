"""What training and export ask of a network."""

from torch import Tensor, nn
from torch.nn import functional


class Classifier(nn.Linear):
    """A linear classifier that also works on a vector that was scaled to unit length.

    A library keeps unit vectors. With no bias, scaling a vector cannot change its class, and the
    usual length seen in training restores the confidence.
    """

    usual_length: Tensor

    def __init__(self, width: int, classes: int) -> None:
        super().__init__(width, classes, bias=False)
        self.register_buffer("usual_length", self.weight.new_ones(()))

    def forward(self, input: Tensor) -> Tensor:
        """Vectors (..., D) -> logits (..., classes)."""
        if self.training:
            self.usual_length.lerp_(input.detach().float().norm(dim=-1).mean(), 0.1)
        return super().forward(input)

    def from_unit(self, vectors: Tensor) -> Tensor:
        """Unit vectors (..., D) -> logits (..., classes)."""
        return functional.linear(vectors * self.usual_length, self.weight)


class Embedder(nn.Module):
    """A network whose `forward` turns a batch of shapes into vectors (B, D) for retrieval."""

    classifier: Classifier

    def loss(self, inputs: Tensor, labels: Tensor) -> Tensor:
        """What training minimises; by default, the classifier's cross-entropy."""
        return functional.cross_entropy(self.classifier(self(inputs)), labels)

    def classify(self, vectors: Tensor) -> Tensor:
        """Unit vectors (B, D) -> logits (B, classes)."""
        return self.classifier.from_unit(vectors)


class Head(Embedder):
    """An embedder of a backbone's features (B, V, C). Subclass it to train your own network.

    A head is made as `Head(channels, classes, **options)`, and sets `self.classifier`.
    """

    #: Whether the head gets each view's patches (B, V, H, W, C) and not their average.
    reads_patches = False
    #: Whether the head needs all the views of the ring, in order.
    ordered_views = False
