"""Write the folder of the model for words. `BuiltIn` runs this in a process of its own."""

import re
import shutil
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from shapeseek.encoders.calibration import random_piece
from shapeseek.encoders.encoding import l2_normalise
from shapeseek.encoders.runtime import compile_graph
from shapeseek.encoders.siglip.inputs import END, SIZE, patches, shape_views, square
from shapeseek.encoders.siglip.model import (
    CONCEPTS_FILE,
    STYLES_FILE,
    TOKENIZER_FILE,
    BuiltInSiglip,
    Siglip,
)
from shapeseek.encoders.siglip.network import ImageTower, TextTower, WordTower
from shapeseek.encoders.siglip.weights import TOKENIZER, WEIGHTS
from shapeseek.encoders.transformer import Weights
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
    np.save(folder / CONCEPTS_FILE, _concepts(weights, Tokenizer.from_file(str(TOKENIZER.path()))))
    model = Siglip(folder, BuiltInSiglip.CARD, "cpu", parallel=False)
    drawn = [model.of_pictures([patches(square(scribble(rng, SIZE)))]) for _ in range(16)]
    rendered = [model.of_views([view]) for view in examples[::2]]
    np.save(folder / STYLES_FILE, np.mean([drawn, rendered], 1))


def _concepts(weights: Weights, tokenizer: Tokenizer) -> np.ndarray:
    """(W, D) float16: a unit vector for each whole word of the model's own vocabulary."""
    whole = re.compile("\N{LOWER ONE EIGHTH BLOCK}[a-z]{3,}")
    words = sorted(id for word, id in tokenizer.get_vocab().items() if whole.fullmatch(word))
    ids = np.full((len(words), len(WordTower.PLACES)), END, np.int32)
    ids[:, 0], run = words, compile_graph(WordTower.graph(weights))
    vectors = np.concatenate([run(some) for some in np.array_split(ids, 64)])
    return l2_normalise(vectors).astype(np.float16)


if __name__ == "__main__":
    BuiltInSiglip().write_folder(fill)
