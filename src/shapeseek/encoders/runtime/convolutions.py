"""Turns a graph's int8 matrix products into 1 x 1 convolutions.

Without VNNI, OpenVINO has a quick int8 kernel for those alone. Weights and sums stay the same.
"""

import numpy as np
import onnx
from onnx import NodeProto, helper, numpy_helper

_BY_ELEMENT = {"Add", "Mul", "Gelu", "QuantizeLinear", "DequantizeLinear"}


def as_convolutions(graph: bytes) -> bytes:
    """The same function. Tokens (V, T, C) pass its int8 layers as images (V, C, 1, T)."""
    model = onnx.load_from_string(graph)
    old = model.graph
    constants = {tensor.name: numpy_helper.to_array(tensor) for tensor in old.initializer}
    makers = {node.output[0]: node for node in old.node}
    nodes: list[NodeProto] = []
    images: dict[str, str] = {}  # by the name of some tokens

    def constant(name: str, value: np.ndarray) -> str:
        old.initializer.append(numpy_helper.from_array(value, name))
        return name

    def add(op: str, inputs: list[str], output: str, **attributes: object) -> str:
        nodes.append(helper.make_node(op, inputs, [output], **attributes))  # type: ignore[arg-type]
        return output

    def by_channel(name: str) -> str:
        value = constants[name]
        return constant(f"{name}/{len(nodes)}", value.reshape(-1, 1, 1)) if value.ndim else name

    def image(name: str) -> str:
        """Steps by element are done on the image, where they fuse with the convolution before."""
        if name not in images:
            node = makers[name]
            if node.op_type in _BY_ELEMENT and all(x in constants for x in node.input[1:]):
                inputs = [image(node.input[0]), *map(by_channel, node.input[1:])]
                images[name] = add(node.op_type, inputs, f"{name}/image")
                nodes[-1].attribute.extend(node.attribute)
            else:
                row = add("Unsqueeze", [name, axis], f"{name}/row")
                images[name] = add("Transpose", [row], f"{name}/image", perm=[0, 3, 1, 2])
        return images[name]

    axis = constant("row_axis", np.array([1]))
    dequantised = {node.output[0] for node in old.node if node.op_type == "DequantizeLinear"}
    for node in old.node:
        # As GraphWriter names them: other graphs may multiply other things than tokens.
        if not (node.output[0].startswith("MatMul_") and dequantised.issuperset(node.input)):
            nodes.append(node)
            continue
        output, (weights, steps) = node.output[0], makers[node.input[1]].input[:2]
        kernel = constant(f"{weights}/kernel", constants[weights].T[:, :, None, None])
        kernel = add("DequantizeLinear", [kernel, steps], f"{output}/kernel", axis=0)
        images[output] = add("Conv", [image(node.input[0]), kernel], f"{output}/image")
        row = add("Transpose", [images[output]], f"{output}/row", perm=[0, 2, 3, 1])
        add("Squeeze", [row, axis], output)

    needed, kept = {output.name for output in old.output}, []
    for node in reversed(nodes):
        if needed.intersection(node.output):
            needed.update(node.input)
            kept.append(node)
    used = [tensor for tensor in old.initializer if tensor.name in needed]
    old.CopyFrom(helper.make_graph(kept[::-1], old.name, old.input, old.output, used))
    return model.SerializeToString()
