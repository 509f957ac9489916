"""Writes an ONNX graph one operation at a time."""

import numpy as np
from numpy.typing import ArrayLike
from onnx import TensorProto, helper, numpy_helper

OPSET, IR_VERSION = 20, 9  # trained graphs use these too, so that they can be chained with ours


class GraphWriter:
    """Collects ONNX nodes. Arrays among a node's inputs become constants."""

    def __init__(self) -> None:
        self.nodes: list = []
        self.constants: list = []

    def __call__(self, op: str, *inputs: str | ArrayLike, **attributes: object) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"{op}_{len(self.nodes)}"
        outputs = [f"{output}_values", output] if op == "TopK" else [output]
        self.nodes.append(helper.make_node(op, names, outputs, **attributes))  # type: ignore[arg-type]
        return output

    def _constant(self, value: ArrayLike) -> str:
        array = np.asarray(value)
        array = array.astype(np.float32) if array.dtype == np.float64 else array
        self.constants.append(numpy_helper.from_array(array, f"c{len(self.constants)}"))
        return self.constants[-1].name

    def finish(self, takes: list, output: str, gives: list, kind: int = TensorProto.UINT8) -> bytes:
        """The graph from "views", of shape `takes` and type `kind`, to `output`."""
        self.nodes.append(helper.make_node("Identity", [output], ["features"]))
        graph = helper.make_graph(
            self.nodes,
            "shapeseek",
            [helper.make_tensor_value_info("views", kind, takes)],
            [helper.make_tensor_value_info("features", TensorProto.FLOAT, gives)],
            self.constants,
        )
        opsets = [helper.make_opsetid("", OPSET)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=IR_VERSION)
        return model.SerializeToString()
