"""The backbones "default-full" and "default-patches": the default encoder on every patch.

DINOv2 says what a view shows, but only roughly where things are and in what proportions. Those
tell a desk from a table, and a coarse view of a few averaged pixels holds them at no cost.
"""

from onnx import TensorProto
from safetensors.numpy import load_file

from shapeseek.encoders.calibration import calibration_views
from shapeseek.encoders.dinov2 import network
from shapeseek.encoders.dinov2.weights import WEIGHTS
from shapeseek.encoders.graph_writer import GraphWriter
from shapeseek.render import Look

CELLS = 14  # a side of the coarse view
EARLIER_BLOCK = 8  # its tokens help most with a single view from an odd angle


def full_graph(look: Look, patches: bool) -> bytes:
    """Views (V, S, S) uint8 to features (V, C): the class token, then CELLS² greys from 0 to 1.

    With `patches` there follow the mean patch, an earlier block's class token and mean patch, and
    the patches themselves, averaged in squares of four.
    """
    weights, width = load_file(WEIGHTS.checked()), network.WIDTH
    dinov2 = network.Network(weights, network.observe(weights, calibration_views(look), keep=None))
    op, grid = dinov2.op, look.size // network.PATCH
    blocks = dinov2.blocks(look.size, None, class_token_only=not patches)
    last = dinov2.normalise(blocks[-1])
    parts, count = [op("Gather", last, 0, axis=1), _coarse_view(op, look)], width + CELLS**2
    if patches:
        earlier = dinov2.normalise(blocks[EARLIER_BLOCK])
        late, early = (op("Slice", tokens, [1], [1 + grid**2], [1]) for tokens in (last, earlier))
        squares = op("Reshape", late, [0, grid // 2, 2, grid // 2, 2, width])
        parts += [
            op("ReduceMean", late, [1], keepdims=0),
            op("Gather", earlier, 0, axis=1),
            op("ReduceMean", early, [1], keepdims=0),
            op("Flatten", op("ReduceMean", squares, [2, 4])),
        ]
        count += width * (3 + (grid // 2) ** 2)
    return op.finish(["V", look.size, look.size], op("Concat", *parts, axis=1), ["V", count])


def _coarse_view(op: GraphWriter, look: Look) -> str:
    """(V, CELLS²), without the margin around the silhouette, which is always white."""
    cell = round(look.fill * look.size) // CELLS
    start = (look.size - cell * CELLS) // 2
    greys = op("Mul", op("Cast", "views", to=TensorProto.FLOAT), 1 / 255)
    inner = op("Slice", greys, [start] * 2, [start + cell * CELLS] * 2, [1, 2])
    return op(
        "Flatten", op("ReduceMean", op("Reshape", inner, [0, CELLS, cell, CELLS, cell]), [2, 4])
    )
