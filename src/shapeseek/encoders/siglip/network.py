"""SigLIP-base (Zhai et al., 2023) as two ONNX graphs, written without torch."""

from collections.abc import Sequence

import numpy as np
from onnx import TensorProto

from shapeseek.encoders.quantise import InputStatistics
from shapeseek.encoders.runtime import compile_graph
from shapeseek.encoders.siglip.inputs import PATCH_BYTES, TOKENS
from shapeseek.encoders.transformer import Linear, Transformer, Weights

WIDTH, HEADS, DEPTH = 768, 12, 12


class _Tower(Transformer):
    PREFIX: str
    TAKES: list
    KIND: int
    ONLY: int | None = None  # the one token that the head reads

    def __init__(self, weights: Weights, seen: list[InputStatistics] | None, packed: bool) -> None:
        super().__init__(WIDTH, HEADS, seen, packed, approximate="tanh")
        self.weights = {
            name.removeprefix(self.PREFIX): array
            for name, array in weights.items()
            if name.startswith(self.PREFIX)
        }

    @classmethod
    def graph(cls, weights: Weights, examples: Sequence[np.ndarray] = ()) -> bytes:
        """To vectors (V, WIDTH). Given batches of `examples`, it also computes in int8."""
        seen = None
        if examples:
            tower = cls(weights, None, packed=False)
            tower.blocks(None)
            taps = tower.op.finish(cls.TAKES, tower.taps(), ["V", "T", "C"], cls.KIND)
            seen = tower.observe(compile_graph(taps), examples)
        tower = cls(weights, seen, packed=True)
        vectors = tower.head(tower.standardise(tower.blocks(cls.ONLY)))
        return tower.op.finish(cls.TAKES, vectors, ["V", WIDTH], cls.KIND)

    def blocks(self, only: int | None) -> str:
        x, weights = self.tokens(), self.weights
        for n in range(DEPTH):
            name = f"encoder.layers.{n}"
            parts = [Linear.of(weights, f"{name}.self_attn.{part}_proj") for part in "qkv"]
            qkv = Linear(*(np.concatenate(some, -1) for some in zip(*parts, strict=True)))
            x = self.block(
                x,
                qkv.after(weights, f"{name}.layer_norm1"),
                Linear.of(weights, f"{name}.self_attn.out_proj"),
                Linear.of(weights, f"{name}.mlp.fc1").after(weights, f"{name}.layer_norm2"),
                Linear.of(weights, f"{name}.mlp.fc2"),
                only if n == DEPTH - 1 else None,
            )
        return x

    def affine(self, x: str, layer: Linear) -> str:
        return self.op("Add", self.op("MatMul", x, self.weight(layer.matrix)), layer.bias)

    def tokens(self) -> str:
        """(V, T, WIDTH)"""
        raise NotImplementedError

    def head(self, x: str) -> str:
        """(V, WIDTH) from the standardised tokens."""
        raise NotImplementedError


class ImageTower(_Tower):
    """It takes any of a picture's patches, as `inputs.patches` gives them."""

    PREFIX, TAKES, KIND = "vision_model.", ["V", "T", PATCH_BYTES + 1], TensorProto.UINT8

    def tokens(self) -> str:
        op, weights = self.op, self.weights
        kernel = weights["embeddings.patch_embedding.weight"].transpose(2, 3, 1, 0)
        kernel = kernel.reshape(PATCH_BYTES, WIDTH)
        table = weights["embeddings.position_embedding.weight"] - kernel.sum(0)
        table = table + weights["embeddings.patch_embedding.bias"]
        pixels = op("Cast", op("Slice", "views", [0], [PATCH_BYTES], [2]), to=TensorProto.FLOAT)
        places = op("Cast", op("Gather", "views", PATCH_BYTES, axis=2), to=TensorProto.INT32)
        return op("Add", op("MatMul", pixels, kernel / 127.5), op("Gather", table, places))

    def head(self, x: str) -> str:
        """Attention with one learnt query, so tokens are mixed first and projected once."""
        op, weights, depth = self.op, self.weights, WIDTH // HEADS
        matrices = np.split(weights["head.attention.in_proj_weight"].T, 3, 1)
        q, k, v = map(Linear, matrices, np.split(weights["head.attention.in_proj_bias"], 3))
        k, v = k.after(weights, "post_layernorm"), v.after(weights, "post_layernorm")
        query = (weights["head.probe"][0, 0] @ q.matrix + q.bias) / depth**0.5
        shares = op("MatMul", x, (k.matrix * query).reshape(WIDTH, HEADS, depth).sum(2))
        mixed = op("MatMul", op("Softmax", op("Transpose", shares, perm=[0, 2, 1]), axis=2), x)
        by_head = v.matrix.reshape(WIDTH, HEADS, depth).swapaxes(0, 1)
        x = op("Reshape", op("MatMul", op("Unsqueeze", mixed, [2]), by_head), [0, WIDTH])
        x = self.affine(op("Add", x, v.bias), Linear.of(weights, "head.attention.out_proj"))
        widen = Linear.of(weights, "head.mlp.fc1").after(weights, "head.layernorm")
        hidden = op("Gelu", self.affine(self.standardise(x), widen), approximate="tanh")
        return op("Add", x, self.affine(hidden, Linear.of(weights, "head.mlp.fc2")))


class TextTower(_Tower):
    PREFIX, TAKES, KIND, ONLY = "text_model.", ["V", TOKENS], TensorProto.INT32, TOKENS - 1
    PLACES = tuple(range(TOKENS))

    def tokens(self) -> str:
        op, table = self.op, self.weights["embeddings.token_embedding.weight"]
        steps = np.abs(table).max(1, keepdims=True) / 127
        words = op("Gather", np.rint(table / steps).astype(np.int8), "views")
        words = op("Mul", op("Cast", words, to=TensorProto.FLOAT), op("Gather", steps, "views"))
        return op(
            "Add", words, self.weights["embeddings.position_embedding.weight"][[*self.PLACES]]
        )

    def head(self, x: str) -> str:
        layer = Linear.of(self.weights, "head").after(self.weights, "final_layer_norm")
        return self.affine(self.op("Reshape", x, [0, WIDTH]), layer)


class WordTower(TextTower):
    """For a single token, with little of its padding: rough, but quick enough for a vocabulary."""

    PLACES = (0, 1, 32, TOKENS - 1)
    TAKES, ONLY = ["V", len(PLACES)], len(PLACES) - 1
