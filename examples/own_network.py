"""Train a network of your own and search with it.

python examples/own_network.py DATA OUT

DATA is a folder for each class. Drawing, caching, validation, resuming and export come for free.
"""

import sys
from pathlib import Path

from torch import Tensor, nn

from shapeseek import Library
from shapeseek.evaluation import list_dataset
from shapeseek.networks.embedder import Classifier, Head
from shapeseek.training import train


class AttentionPooling(Head):
    """Learns which views to trust."""

    def __init__(self, channels: int, classes: int) -> None:
        super().__init__()
        self.describe = nn.Sequential(nn.Linear(channels, 256), nn.GELU())
        self.trust = nn.Linear(256, 1)
        self.classifier = Classifier(256, classes)

    def forward(self, features: Tensor) -> Tensor:
        """Each view's features (B, V, C) -> each shape's vector (B, 256)."""
        views = self.describe(features)
        return (self.trust(views).softmax(dim=1) * views).sum(dim=1)


def main(data: str, out: str) -> None:
    trained = train(data, "quick", Path(out, "model"), head=AttentionPooling)
    query = list_dataset(data).train[0].paths[0]
    with Library(Path(out, "shapes.shapeseek"), model=trained.folder) as library:
        library.add(data)
        for match in library.search(query, k=5):
            print(f"{match.score:.3f}  {match.predicted_class}  {match.path}")


if __name__ == "__main__":
    main(*sys.argv[1:])
