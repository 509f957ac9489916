"""Write the folder of the model for words. `BuiltIn` runs this in a process of its own."""

import shutil
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from shapeseek.encoders.calibration import random_piece
from shapeseek.encoders.siglip.inputs import SIZE, patches, shape_views, square
from shapeseek.encoders.siglip.model import STYLES_FILE, TOKENIZER_FILE, BuiltInSiglip, Siglip
from shapeseek.encoders.siglip.network import ImageTower, TextTower
from shapeseek.encoders.siglip.weights import TOKENIZER, WEIGHTS
from shapeseek.geometry.scene import joined
from shapeseek.render.sketches import scribble


def fill(folder: Path) -> None:
    shutil.copyfile(TOKENIZER.checked(), folder / TOKENIZER_FILE)
    weights, rng = load_file(WEIGHTS.checked()), np.random.default_rng(0)
    # Generated shapes calibrate int8 for views. They would spoil it for photos.
    shapes = [joined(*(random_piece(rng) for _ in range(1 + n % 6))) for n in range(16)]
    examples = [view for shape in shapes for view in shape_views(shape, "z")]
    (folder / "view.onnx").write_bytes(ImageTower.graph(weights, examples))
    (folder / "picture.onnx").write_bytes(ImageTower.graph(weights))
    (folder / "text.onnx").write_bytes(TextTower.graph(weights))
    model = Siglip(folder, BuiltInSiglip.CARD, "cpu", parallel=False)
    drawn = [model.of_pictures([patches(square(scribble(rng, SIZE)))]) for _ in range(16)]
    rendered = [model.of_views([view]) for view in examples[::2]]
    np.save(folder / STYLES_FILE, np.mean([drawn, rendered], 1))


if __name__ == "__main__":
    BuiltInSiglip().write_folder(fill)
