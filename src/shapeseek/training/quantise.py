"""Static int8 for a frozen convolutional trunk, which makes it several times as fast on a CPU.

The same graph fills the training cache and serves searches, so the head learns on exactly the
features that it will be given.
"""

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from shapeseek.encoders.runtime import compile_graph

# Seven bits: processors without VNNI add pairs of products in 16 bits, which eight would overflow.
WEIGHT_STEPS = 63
LEAST_COSINE = 0.95  # of int8 features with float ones, on average


def quantise(graph: bytes, views: np.ndarray) -> bytes:
    """The graph with int8 convolutions after its ReLUs, with ranges measured on views (N, S, S).

    A network that has none, or whose features int8 would spoil, comes back as it is.
    """
    model = onnx.load_from_string(graph)
    tensors = _rectified_inputs(model.graph)
    if not tensors:
        return graph
    peaks = _run(_peak_graph(graph, tensors), views).reshape(-1, len(tensors)).max(axis=0)
    _round_convolutions(model.graph, dict(zip(tensors, peaks.clip(1e-6) / 255, strict=True)))
    rounded = model.SerializeToString()

    exact, rough = (_run(g, views[::4]).reshape(len(views[::4]), -1) for g in (graph, rounded))
    lengths = np.linalg.norm(exact, axis=1) * np.linalg.norm(rough, axis=1)
    cosines = (exact * rough).sum(axis=1) / lengths.clip(1e-12)
    return rounded if cosines.mean() >= LEAST_COSINE else graph


def _run(graph: bytes, views: np.ndarray) -> np.ndarray:
    run = compile_graph(graph)
    return np.concatenate([run(views[start : start + 12]) for start in range(0, len(views), 12)])


def _rectified_inputs(graph: onnx.GraphProto) -> list[str]:
    """The tensors that feed a convolution and are never negative."""
    rectified = set()
    for node in graph.node:
        if node.op_type == "Relu" or (node.op_type == "MaxPool" and node.input[0] in rectified):
            rectified.add(node.output[0])
    return sorted(rectified & {node.input[0] for node in graph.node if node.op_type == "Conv"})


def _peak_graph(graph: bytes, tensors: list[str]) -> bytes:
    """The graph with a new output: the largest value of each of the tensors."""
    model = onnx.load_from_string(graph)
    peaks = [f"{tensor}/peak" for tensor in tensors]
    for tensor, peak in zip(tensors, peaks, strict=True):
        model.graph.node.append(helper.make_node("ReduceMax", [tensor], [peak]))
    model.graph.node.append(helper.make_node("Concat", peaks, ["peaks"], axis=0))
    model.graph.output[0].CopyFrom(helper.make_tensor_value_info("peaks", TensorProto.FLOAT, None))
    return model.SerializeToString()


def _round_convolutions(graph: onnx.GraphProto, steps: dict[str, float]) -> None:
    """Round each tensor in `steps` to uint8, and the convolutions that read it to int8."""
    constants = {tensor.name: tensor for tensor in graph.initializer}
    nodes = []

    def constant(name: str, value: np.ndarray) -> str:
        constants[name] = numpy_helper.from_array(value, name)
        return name

    for node in graph.node:
        if node.op_type == "Conv" and node.input[0] in steps and node.input[1] in constants:
            weight = numpy_helper.to_array(constants[node.input[1]])
            name = node.input[1] = f"{node.output[0]}/weight"
            step = np.abs(weight).max(axis=(1, 2, 3), keepdims=True).clip(1e-12) / WEIGHT_STEPS
            whole = constant(f"{name}/whole", np.rint(weight / step).astype(np.int8))
            inputs = [whole, constant(f"{name}/step", step.ravel())]
            nodes.append(helper.make_node("DequantizeLinear", inputs, [name], axis=0))
        nodes.append(node)
        if (name := node.output[0]) in steps:
            node.output[0] = f"{name}/exact"
            grid = [
                constant(f"{name}/step", np.array(steps[name], np.float32)),
                constant(f"{name}/zero", np.array(0, np.uint8)),
            ]
            nodes += [
                helper.make_node("QuantizeLinear", [f"{name}/exact", *grid], [f"{name}/whole"]),
                helper.make_node("DequantizeLinear", [f"{name}/whole", *grid], [name]),
            ]
    read = {name for node in nodes for name in node.input}
    used = [tensor for name, tensor in constants.items() if name in read]
    graph.CopyFrom(helper.make_graph(nodes, graph.name, graph.input, graph.output, used))
