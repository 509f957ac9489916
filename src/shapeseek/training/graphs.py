"""PyTorch modules become ONNX graphs, which can be chained."""

import io
import warnings
from collections.abc import Callable

import onnx
import torch
from torch import Tensor, nn

from shapeseek.encoders.graph_writer import IR_VERSION, OPSET


class _Call(nn.Module):
    def __init__(self, owner: nn.Module, function: Callable[[Tensor], Tensor]) -> None:
        super().__init__()
        self.owner = owner
        self.function = function

    def forward(self, inputs: Tensor) -> Tensor:
        return self.function(inputs)


def trace(
    owner: nn.Module, function: Callable[[Tensor], Tensor], example: Tensor, any_length: bool
) -> bytes:
    """The graph of a function of `owner`'s weights. `any_length` frees the input's first axis."""
    file = io.BytesIO()
    # The tracing exporter takes a tenth of the time of its successor, and needs no other package.
    # It warns of that successor, and of every size that it fixes.
    with torch.no_grad(), warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            _Call(owner, function).eval(),
            (example,),
            file,  # type: ignore[arg-type]
            dynamo=False,
            opset_version=OPSET,
            input_names=["input"],
            output_names=["output"],
            dynamic_axes={"input": {0: "V"}} if any_length else None,
        )
    return file.getvalue()


def chain(first: bytes, second: bytes) -> bytes:
    """One graph that feeds the output of `first` to `second`."""
    head = onnx.load_from_string(first)
    tail = onnx.compose.add_prefix(onnx.load_from_string(second), "then/")
    head.ir_version = tail.ir_version = IR_VERSION
    link = (head.graph.output[0].name, tail.graph.input[0].name)
    return onnx.compose.merge_models(head, tail, [link]).SerializeToString()
