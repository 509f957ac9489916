"""The backbone "default-full": the default encoder on every patch, beside a coarse view.

DINOv2 says what a view shows, but only roughly where things are and in what proportions. Those
tell a desk from a table, and a few averaged pixels hold them at no cost.
"""

from onnx import TensorProto
from safetensors.numpy import load_file

from shapeseek.encoders.calibration import calibration_views
from shapeseek.encoders.dinov2 import network
from shapeseek.encoders.dinov2.weights import WEIGHTS
from shapeseek.render import Look

CELLS = 14  # a side of the coarse view


def full_graph(look: Look) -> bytes:
    """Views (V, S, S) uint8 to (V, WIDTH + CELLS²): the class token, then greys from 0 to 1."""
    weights = load_file(WEIGHTS.checked())
    seen = network.observe(weights, calibration_views(look), keep=None)
    op, token = network.class_token(weights, look.size, None, seen)

    # The margin around the silhouette is always white.
    cell = round(look.fill * look.size) // CELLS
    start = (look.size - cell * CELLS) // 2
    greys = op("Mul", op("Cast", "views", to=TensorProto.FLOAT), 1 / 255)
    inner = op("Slice", greys, [start] * 2, [start + cell * CELLS] * 2, [1, 2])
    coarse = op("ReduceMean", op("Reshape", inner, [0, CELLS, cell, CELLS, cell]), [2, 4])
    features = op("Concat", token, op("Flatten", coarse), axis=1)
    return op.finish(["V", look.size, look.size], features, ["V", network.WIDTH + CELLS**2])
