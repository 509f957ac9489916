"""DINOv2-small (Oquab et al., 2023) as an ONNX graph for grey views, written without torch.

The int8 form is static, so a view's features do not depend on what the other views show.
"""

import numpy as np
from onnx import TensorProto
from PIL import Image

from shapeseek.encoders.graph_writer import GraphWriter
from shapeseek.encoders.quantise import InputStatistics, quantise
from shapeseek.encoders.runtime import compile_graph

PATCH, WIDTH, HEADS, DEPTH = 14, 384, 6, 12
_MEAN, _STD = np.array([0.485, 0.456, 0.406]), np.array([0.229, 0.224, 0.225])

Weights = dict[str, np.ndarray]


class _Network:
    """Writes the transformer. With `seen` its linear layers are int8."""

    def __init__(self, weights: Weights, seen: list[InputStatistics] | None) -> None:
        self.op = GraphWriter()
        self.weights = weights
        self.seen = seen
        self.taps: list[str] = []  # the input of each linear layer, in order

    def tokens(self, size: int, keep: int | None) -> str:
        """Views (V, S, S) become tokens (V, 1 + T, WIDTH), the class token first."""
        op, grid = self.op, size // PATCH
        # Equal colour channels and ImageNet's normalisation fold into one matrix.
        kernel = self.weights["patch_embed.proj.weight"] / _STD[:, None, None]
        bias = self.weights["patch_embed.proj.bias"] - kernel.sum((2, 3)) @ _MEAN
        table = self.weights["pos_embed"][0]
        x = op("Reshape", op("Cast", "views", to=TensorProto.FLOAT), [0, grid, PATCH, grid, PATCH])
        x = op("Reshape", op("Transpose", x, perm=[0, 1, 3, 2, 4]), [0, grid**2, PATCH**2])
        places: str | np.ndarray = _resample(table[1:], grid) + bias
        if keep is not None:
            kept = self.busiest(x, grid**2, keep)
            x = op("GatherND", x, op("Unsqueeze", kept, [2]), batch_dims=1)
            places = op("Gather", places, kept)
        x = op("Add", op("MatMul", x, kernel.sum(1).reshape(WIDTH, -1).T / 255), places)
        first = op("Mul", op("Slice", x, [0], [1], [1]), 0.0)
        return op("Concat", op("Add", first, self.weights["cls_token"] + table[0]), x, axis=1)

    def busiest(self, patches: str, count: int, keep: int) -> str:
        """Indices (V, keep) of patches (V, count, P): edges first, then flat faces, then ground."""
        op = self.op
        contrast = op("Abs", op("Sub", patches, op("ReduceMean", patches, [2])))
        interest = op("Add", contrast, op("Mul", op("Sub", 255.0, patches), 0.25))
        # A fixed shuffle settles ties, and spreads the patches of ground that stay.
        shuffle = np.arange(count) * 0.6180339887 % 1
        return op("TopK", op("Add", op("ReduceSum", interest, [2], keepdims=0), shuffle), [keep])

    def block(self, x: str, name: str, class_token_only: bool) -> str:
        op = self.op
        matrix, bias = self.layer(f"{name}.attn.qkv", norm=f"{name}.norm1")
        matrix[:, :WIDTH] /= np.sqrt(WIDTH // HEADS)
        bias[:WIDTH] /= np.sqrt(WIDTH // HEADS)
        qkv = self.linear(self.standardise(x), matrix, bias, parts=3)
        q, k, v = (op("Reshape", part, [0, 0, HEADS, WIDTH // HEADS]) for part in qkv)
        if class_token_only:
            x, q = op("Slice", x, [0], [1], [1]), op("Slice", q, [0], [1], [1])
        q, v = op("Transpose", q, perm=[0, 2, 1, 3]), op("Transpose", v, perm=[0, 2, 1, 3])
        scores = op("MatMul", q, op("Transpose", k, perm=[0, 2, 3, 1]))
        mixed = op("MatMul", op("Softmax", scores, axis=3), v)
        mixed = op("Reshape", op("Transpose", mixed, perm=[0, 2, 1, 3]), [0, 0, WIDTH])
        x = op("Add", x, *self.linear(mixed, *self.layer(f"{name}.attn.proj", gain=f"{name}.ls1")))
        widen = self.layer(f"{name}.mlp.fc1", norm=f"{name}.norm2")
        narrow = self.layer(f"{name}.mlp.fc2", gain=f"{name}.ls2")
        hidden = op("Gelu", *self.linear(self.standardise(x), *widen))
        return op("Add", x, *self.linear(hidden, *narrow))

    def standardise(self, x: str) -> str:
        return self.op("LayerNormalization", x, np.ones(WIDTH), epsilon=1e-6)

    def layer(self, name: str, norm: str = "", gain: str = "") -> tuple[np.ndarray, np.ndarray]:
        """A layer's matrix (I, O) and bias (O,), with the scales before and after it folded in."""
        weights = self.weights
        matrix, bias = weights[f"{name}.weight"].T, weights[f"{name}.bias"]
        if norm:
            return matrix * weights[f"{norm}.weight"][:, None], bias + weights[
                f"{norm}.bias"
            ] @ matrix
        return matrix * weights[f"{gain}.gamma"], bias * weights[f"{gain}.gamma"]

    def linear(self, x: str, matrix: np.ndarray, bias: np.ndarray, parts: int = 1) -> list[str]:
        """x @ matrix + bias, in equal parts: separate products are quicker than a split after."""
        op = self.op
        self.taps.append(x)
        if self.seen is None:
            factors: list = np.split(matrix, parts, 1)
        else:
            layer = quantise(matrix, bias, self.seen[len(self.taps) - 1])
            x = op("Add", op("Mul", x, 1 / layer.step), -layer.low / layer.step)
            one, zero = np.float32(1), np.uint8(0)
            x = op("DequantizeLinear", op("QuantizeLinear", x, one, zero), one, zero)
            pieces = zip(
                np.split(layer.weights, parts, 1), np.split(layer.scale, parts), strict=True
            )
            factors, bias = [op("DequantizeLinear", *piece, axis=1) for piece in pieces], layer.bias
        sums = zip(factors, np.split(bias, parts), strict=True)
        return [op("Add", op("MatMul", x, factor), shift) for factor, shift in sums]

    def blocks(self, size: int, keep: int | None, class_token_only: bool) -> str:
        x = self.tokens(size, keep)
        for n in range(DEPTH):
            x = self.block(x, f"blocks.{n}", class_token_only and n == DEPTH - 1)
        return x


def view_graph(
    weights: Weights, size: int, keep: int | None, seen: list[InputStatistics] | None = None
) -> bytes:
    """Views (V, S, S) uint8 to class tokens (V, WIDTH): int8 if given what `observe` saw.

    The network reads only the `keep` busiest patches of each view, or all of them with None.
    """
    op, token = class_token(weights, size, keep, seen)
    return op.finish(["V", size, size], token, ["V", WIDTH])


def class_token(
    weights: Weights, size: int, keep: int | None, seen: list[InputStatistics] | None
) -> tuple[GraphWriter, str]:
    """`view_graph` unfinished, so that more can be added: its writer, and the token's name."""
    network = _Network(weights, seen)
    op = network.op
    token = op("Gather", network.blocks(size, keep, class_token_only=True), 0, axis=1)
    token = op("Mul", network.standardise(token), weights["norm.weight"])
    return op, op("Add", token, weights["norm.bias"])


def shift_graph(shift: np.ndarray) -> bytes:
    """Features (V, WIDTH) to the same plus `shift` (WIDTH,)."""
    op = GraphWriter()
    return op.finish(["V", WIDTH], op("Add", "views", shift), ["V", WIDTH], TensorProto.FLOAT)


def observe(weights: Weights, views: np.ndarray, keep: int | None) -> list[InputStatistics]:
    """Run the float network on (V, S, S) views, and note what each linear layer gets."""
    network, size = _Network(weights, None), views.shape[1]
    network.blocks(size, keep, class_token_only=False)
    taps = network.op("Concat", *network.taps, axis=2)
    run = compile_graph(network.op.finish(["V", size, size], taps, ["V", "T", "C"]))
    widths = [WIDTH, WIDTH, WIDTH, 4 * WIDTH] * DEPTH
    seen = [InputStatistics(width) for width in widths]
    for start in range(0, len(views), 8):
        inputs = run(views[start : start + 8]).reshape(-1, sum(widths))
        for layer, rows in zip(seen, np.split(inputs, np.cumsum(widths)[:-1], 1), strict=True):
            layer.add(rows)
    return seen


def _resample(table: np.ndarray, grid: int) -> np.ndarray:
    """Position embeddings (37 * 37, WIDTH) for a smaller grid, by the filter that timm uses."""
    planes = table.T.reshape(WIDTH, 37, 37)
    small = [Image.fromarray(p).resize((grid, grid), Image.Resampling.BICUBIC) for p in planes]
    return np.array(small).reshape(WIDTH, -1).T
