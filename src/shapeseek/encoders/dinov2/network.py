"""DINOv2 (Oquab et al., 2023) as an ONNX graph for grey views, written without torch.

The int8 form is static, so a view's features do not depend on what the other views show.
"""

import numpy as np
from onnx import TensorProto
from PIL import Image

from shapeseek.encoders.graph_writer import GraphWriter
from shapeseek.encoders.quantise import InputStatistics
from shapeseek.encoders.runtime import compile_graph
from shapeseek.encoders.transformer import Linear, Transformer, Weights

PATCH, DEPTH = 14, 12  # in both sizes, small and base
_HEAD_WIDTH = 64
_MEAN, _STD = np.array([0.485, 0.456, 0.406]), np.array([0.229, 0.224, 0.225])


class Network(Transformer):
    def __init__(
        self, weights: Weights, seen: list[InputStatistics] | None, op: GraphWriter | None = None
    ) -> None:
        """Given another network's `op`, this one is written into the same graph."""
        self.weights, self.width = weights, len(weights["norm.bias"])
        super().__init__(self.width, self.width // _HEAD_WIDTH, seen)
        self.op = op or self.op

    def tokens(self, size: int, keep: int | None) -> str:
        """Views (V, S, S) become tokens (V, 1 + T, width), the class token first."""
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
        x = op("Add", op("MatMul", x, kernel.sum(1).reshape(self.width, -1).T / 255), places)
        first = op("Mul", op("Slice", x, [0], [1], [1]), 0.0)
        return op("Concat", op("Add", first, self.weights["cls_token"] + table[0]), x, axis=1)

    def busiest(self, patches: str, count: int, keep: int) -> str:
        """Indices (V, keep) of patches (V, count, P): edges first, then flat faces, then ground."""
        op = self.op
        contrast = op("Abs", op("Sub", patches, op("ReduceMean", patches, [2])))
        # Runtimes settle ties differently, so an earlier patch counts as a shade darker. That
        # comes before the sum: after it, OpenVINO would add it by view and not by patch.
        white = 255 + np.linspace(0.02, 0, count)[:, None]
        interest = op("Add", contrast, op("Mul", op("Sub", white, patches), 0.25))
        return op("TopK", op("ReduceSum", interest, [2], keepdims=0), [keep])

    def blocks(self, size: int, keep: int | None, class_token_only: bool) -> list[str]:
        """The tokens after each block."""
        x, weights, outputs = self.tokens(size, keep), self.weights, []
        for n in range(DEPTH):
            name = f"blocks.{n}"
            x = self.block(
                x,
                Linear.of(weights, f"{name}.attn.qkv").after(weights, f"{name}.norm1"),
                Linear.of(weights, f"{name}.attn.proj").times(weights[f"{name}.ls1.gamma"]),
                Linear.of(weights, f"{name}.mlp.fc1").after(weights, f"{name}.norm2"),
                Linear.of(weights, f"{name}.mlp.fc2").times(weights[f"{name}.ls2.gamma"]),
                0 if class_token_only and n == DEPTH - 1 else None,
            )
            outputs.append(x)
        return outputs

    def class_token(self, size: int, keep: int | None) -> str:
        """(V, width), as the network gives it."""
        last = self.blocks(size, keep, class_token_only=True)[-1]
        return self.normalise(self.op("Gather", last, 0, axis=1))

    def normalise(self, tokens: str) -> str:
        """The network's last layer."""
        scaled = self.op("Mul", self.standardise(tokens), self.weights["norm.weight"])
        return self.op("Add", scaled, self.weights["norm.bias"])


def view_graph(
    weights: Weights, size: int, keep: int | None, seen: list[InputStatistics] | None = None
) -> bytes:
    """Views (V, S, S) uint8 to class tokens (V, width): int8 if given what `observe` saw.

    The network reads only the `keep` busiest patches of each view, or all of them with None.
    """
    network = Network(weights, seen)
    token = network.class_token(size, keep)
    return network.op.finish(["V", size, size], token, ["V", network.width])


def shift_graph(shift: np.ndarray) -> bytes:
    """Features (V, width) to the same plus `shift` (width,)."""
    op, shape = GraphWriter(), ["V", len(shift)]
    return op.finish(shape, op("Add", "views", shift), shape, TensorProto.FLOAT)


def observe(weights: Weights, views: np.ndarray, keep: int | None) -> list[InputStatistics]:
    """Run the float network on (V, S, S) views, and note what each linear layer gets."""
    network, size = Network(weights, None), views.shape[1]
    network.blocks(size, keep, class_token_only=False)
    taps = compile_graph(network.op.finish(["V", size, size], network.taps(), ["V", "T", "C"]))
    return network.observe(taps, (views[start : start + 8] for start in range(0, len(views), 8)))


def _resample(table: np.ndarray, grid: int) -> np.ndarray:
    """Position embeddings (37 * 37, width) for a smaller grid, by the filter that timm uses."""
    planes = table.T.reshape(-1, 37, 37)
    small = [Image.fromarray(p).resize((grid, grid), Image.Resampling.BICUBIC) for p in planes]
    return np.array(small).reshape(len(planes), -1).T
