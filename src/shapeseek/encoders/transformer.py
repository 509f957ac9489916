"""Writes a transformer's blocks as ONNX, in float or in static int8."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from onnx import TensorProto

from shapeseek.encoders.graph_writer import GraphWriter
from shapeseek.encoders.quantise import InputStatistics, quantise
from shapeseek.encoders.runtime import Graph

Weights = dict[str, np.ndarray]


class Linear(NamedTuple):
    matrix: np.ndarray  # (I, O)
    bias: np.ndarray  # (O,)

    @classmethod
    def of(cls, weights: Weights, name: str) -> "Linear":
        return cls(weights[f"{name}.weight"].T, weights[f"{name}.bias"])

    def after(self, weights: Weights, norm: str) -> "Linear":
        """With the gain and shift of the layer norm before it folded in."""
        gain, shift = weights[f"{norm}.weight"], weights[f"{norm}.bias"]
        return Linear(self.matrix * gain[:, None], self.bias + shift @ self.matrix)

    def times(self, gain: np.ndarray) -> "Linear":
        return Linear(self.matrix * gain, self.bias * gain)


class Transformer:
    """Pre-norm blocks. With `seen`, from `observe`, their linear layers are int8.

    With `packed` only the weights are, which saves no time but suits any input.
    """

    def __init__(
        self,
        width: int,
        heads: int,
        seen: list[InputStatistics] | None,
        packed: bool = False,
        **gelu: str,
    ) -> None:
        self.op = GraphWriter()
        self._width, self._heads, self._seen, self._gelu = width, heads, seen, gelu
        self._packed = packed
        self._taps: list[str] = []  # the input of each linear layer, in order

    def block(
        self, x: str, qkv: Linear, out: Linear, widen: Linear, narrow: Linear, only: int | None
    ) -> str:
        """Tokens (V, T, width) to the same, or to (V, 1, width) for `only` that token."""
        op, width, depth = self.op, self._width, self._width // self._heads
        qkv.matrix[:, :width] /= np.sqrt(depth)
        qkv.bias[:width] /= np.sqrt(depth)
        parts = self._linear(self.standardise(x), qkv, parts=3)
        q, k, v = (op("Reshape", part, [0, 0, self._heads, depth]) for part in parts)
        if only is not None:
            x, q = op("Slice", x, [only], [only + 1], [1]), op("Slice", q, [only], [only + 1], [1])
        q, v = op("Transpose", q, perm=[0, 2, 1, 3]), op("Transpose", v, perm=[0, 2, 1, 3])
        scores = op("MatMul", q, op("Transpose", k, perm=[0, 2, 3, 1]))
        mixed = op("MatMul", op("Softmax", scores, axis=3), v)
        mixed = op("Reshape", op("Transpose", mixed, perm=[0, 2, 1, 3]), [0, 0, width])
        x = op("Add", x, *self._linear(mixed, out))
        hidden = op("Gelu", *self._linear(self.standardise(x), widen), **self._gelu)
        return op("Add", x, *self._linear(hidden, narrow))

    def standardise(self, x: str) -> str:
        return self.op("LayerNormalization", x, np.ones(self._width), epsilon=1e-6)

    def weight(self, matrix: np.ndarray) -> str | np.ndarray:
        """(I, O), as the second factor of a product."""
        if not self._packed:
            return matrix
        steps = np.abs(matrix).max(0).clip(1e-12) / 127
        whole = self.op("Cast", np.rint(matrix / steps).astype(np.int8), to=TensorProto.FLOAT)
        return self.op("Mul", whole, steps)

    def taps(self) -> str:
        """(V, T, C): the inputs of all linear layers so far, side by side."""
        return self.op("Concat", *self._taps, axis=2)

    def observe(self, taps: Graph, batches: Iterable[np.ndarray]) -> list[InputStatistics]:
        """Note what each linear layer gets, from the compiled graph that ends in `taps`."""
        widths = [self._width * times for times in (1, 1, 1, 4)] * (len(self._taps) // 4)
        seen = [InputStatistics(width) for width in widths]
        for batch in batches:
            inputs = taps(batch).reshape(-1, sum(widths))
            for layer, rows in zip(seen, np.split(inputs, np.cumsum(widths)[:-1], 1), strict=True):
                layer.add(rows)
        return seen

    def _linear(self, x: str, layer: Linear, parts: int = 1) -> list[str]:
        """In equal parts: separate products are quicker than a split after."""
        op, (matrix, bias) = self.op, layer
        self._taps.append(x)
        factors: list
        if self._seen is None:
            factors = [self.weight(part) for part in np.split(matrix, parts, 1)]
        else:
            small = quantise(matrix, bias, self._seen[len(self._taps) - 1])
            x = op("Add", op("Mul", x, 1 / small.step), -small.low / small.step)
            one, zero = np.float32(1), np.uint8(0)
            x = op("DequantizeLinear", op("QuantizeLinear", x, one, zero), one, zero)
            pieces = zip(
                np.split(small.weights, parts, 1), np.split(small.scale, parts), strict=True
            )
            factors, bias = [op("DequantizeLinear", *piece, axis=1) for piece in pieces], small.bias
        sums = zip(factors, np.split(bias, parts), strict=True)
        return [op("Add", op("MatMul", x, factor), shift) for factor, shift in sums]
