"""The backbones "default-full" and "dinov2-pair", which read every patch of a view.

DINOv2 says what a view shows, but only roughly where things are and in what proportions. Those
tell a desk from a table, and a coarse view of a few averaged pixels holds them at no cost.
"""

from onnx import TensorProto
from safetensors.numpy import load_file

from shapeseek.encoders.calibration import calibration_views
from shapeseek.encoders.dinov2 import network
from shapeseek.encoders.dinov2.weights import BASE_WEIGHTS, WEIGHTS
from shapeseek.encoders.graph_writer import GraphWriter
from shapeseek.encoders.pinned import PinnedFile
from shapeseek.render import Look

CELLS = 14  # a side of the coarse view
EARLIER_BLOCK = 8  # its tokens help most with a single view from an odd angle
PAIR_SIZE = 112  # 8 x 8 patches, since DINOv2-base costs four times as much for each


def full_graph(look: Look) -> bytes:
    """Views (V, S, S) uint8 to features (V, C): the class token, then CELLS² greys from 0 to 1."""
    small = _int8_network(WEIGHTS, look)
    op = small.op
    features = op("Concat", small.class_token(look.size, None), _coarse_view(op, look), axis=1)
    return op.finish(["V", look.size, look.size], features, ["V", small.width + CELLS**2])


def pair_graph(look: Look) -> bytes:
    """Likewise, with DINOv2-base's class token before those.

    After them come DINOv2-small's mean patch, an earlier block's class token and mean patch, and
    its patches, averaged in squares of four.
    """
    small = _int8_network(WEIGHTS, look)
    op, grid = small.op, look.size // network.PATCH
    base = _int8_network(BASE_WEIGHTS, look, op)
    blocks = small.blocks(look.size, None, class_token_only=False)
    last, earlier = small.normalise(blocks[-1]), small.normalise(blocks[EARLIER_BLOCK])
    late, early = (op("Slice", tokens, [1], [1 + grid**2], [1]) for tokens in (last, earlier))
    squares = op("Reshape", late, [0, grid // 2, 2, grid // 2, 2, small.width])
    parts = [
        base.class_token(look.size, None),
        op("Gather", last, 0, axis=1),
        _coarse_view(op, look),
        op("ReduceMean", late, [1], keepdims=0),
        op("Gather", earlier, 0, axis=1),
        op("ReduceMean", early, [1], keepdims=0),
        op("Flatten", op("ReduceMean", squares, [2, 4])),
    ]
    count = base.width + CELLS**2 + small.width * (4 + (grid // 2) ** 2)
    return op.finish(["V", look.size, look.size], op("Concat", *parts, axis=1), ["V", count])


def _int8_network(file: PinnedFile, look: Look, op: GraphWriter | None = None) -> network.Network:
    weights = load_file(file.checked())
    return network.Network(weights, network.observe(weights, calibration_views(look), None), op)


def _coarse_view(op: GraphWriter, look: Look) -> str:
    """(V, CELLS²), without the margin around the silhouette, which is always white."""
    cell = round(look.fill * look.size) // CELLS
    start = (look.size - cell * CELLS) // 2
    greys = op("Mul", op("Cast", "views", to=TensorProto.FLOAT), 1 / 255)
    inner = op("Slice", greys, [start] * 2, [start + cell * CELLS] * 2, [1, 2])
    return op(
        "Flatten", op("ReduceMean", op("Reshape", inner, [0, CELLS, cell, CELLS, cell]), [2, 4])
    )
