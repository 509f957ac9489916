"""Turns a graph's int8 layers into half-precision ones, which is what a GPU is quick at.

The weights and the inputs' ranges stay those of int8, so that the vectors compare with a CPU's.
All else stays in float: half precision could not tell which patches of a view to read.
"""

import numpy as np
import onnx
from onnx import NodeProto, TensorProto, helper, numpy_helper


def in_half_precision(graph: bytes) -> bytes:
    """The same function, with no quantise nodes. A float graph computes as before."""
    model = onnx.load_from_string(graph)
    constants = {tensor.name: numpy_helper.to_array(tensor) for tensor in model.graph.initializer}
    unrounded: dict[str, str] = {}  # by the output of a QuantizeLinear, its input
    halved: set[str] = set()  # the weights that were int8
    nodes: list[NodeProto] = []
    for node in model.graph.node:
        first, output = node.input[0] if node.input else "", node.output[0]
        if node.op_type == "QuantizeLinear":
            unrounded[output] = first
        elif node.op_type == "DequantizeLinear" and first in unrounded:
            limits = [f"{output}/least", f"{output}/most"]
            step = constants[node.input[1]]
            constants |= zip(limits, (0 * step, 255 * step), strict=True)
            nodes.append(helper.make_node("Clip", [unrounded[first], *limits], [output]))
        elif node.op_type == "DequantizeLinear":
            steps = _along(constants[node.input[1]], constants[first].ndim, node)
            constants[output] = (constants[first] * steps).astype(np.float16)
            halved.add(output)
        else:
            nodes += _cast_around(node, halved) if halved.intersection(node.input) else [node]

    read = {name for node in nodes for name in node.input}
    used = [numpy_helper.from_array(np.asarray(v), k) for k, v in constants.items() if k in read]
    old = model.graph
    old.CopyFrom(helper.make_graph(nodes, old.name, old.input, old.output, used))
    return model.SerializeToString()


def _along(steps: np.ndarray, dimensions: int, node: NodeProto) -> np.ndarray:
    """A DequantizeLinear's steps (C,), shaped to multiply its weights."""
    axis = helper.get_node_attr_value(node, "axis")
    return np.expand_dims(steps, [other for other in range(dimensions) if other != axis])


def _cast_around(node: NodeProto, halved: set[str]) -> list[NodeProto]:
    """The node in half precision, between casts from and to float."""
    output, casts = node.output[0], []
    for place, name in enumerate(node.input):
        if name not in halved:
            half = node.input[place] = f"{output}/half{place}"
            casts.append(helper.make_node("Cast", [name], [half], to=TensorProto.FLOAT16))
    node.output[0] = f"{output}/half"
    return [*casts, node, helper.make_node("Cast", node.output, [output], to=TensorProto.FLOAT)]
