"""Choose the class that serves a model folder."""

from pathlib import Path

from shapeseek.disk import as_path
from shapeseek.encoders.card import ModelCard
from shapeseek.encoders.dinov2.model import BuiltInDinov2, Dinov2
from shapeseek.encoders.model import Model


def load_model(
    folder: str | Path | None = None, *, device: str = "cpu", parallel: bool = False
) -> Model:
    """The model in a folder, or the default one. `parallel` suits one caller on each core."""
    if folder is None:
        return BuiltInDinov2(device, parallel)
    folder = as_path(folder).absolute()
    card = ModelCard.read(folder)
    return (Dinov2 if card.label_free else Model)(folder, card, device, parallel)
