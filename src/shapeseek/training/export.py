"""Writes a trained network as the graphs of a model folder, which is served without torch."""

from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from shapeseek.encoders import ModelCard
from shapeseek.encoders.runtime import compile_graph
from shapeseek.errors import ModelError
from shapeseek.networks.cross_modal import CrossModal
from shapeseek.networks.multi_view import MultiView
from shapeseek.training.graphs import chain, trace
from shapeseek.training.trunk import Trunk


@torch.no_grad()
def export(
    views: MultiView, joint: CrossModal | None, trunk: Trunk, card: ModelCard, folder: Path
) -> None:
    """Write view.onnx, pool.onnx, classes.onnx and, for a cross-modal network, points.onnx."""
    network = (joint or views).cpu().eval()

    def pool(features: Tensor) -> Tensor:
        vector = views.head(features[None])
        return functional.normalize(joint.views.embed(vector)[0] if joint else vector)[0]

    def write(name: str, graph: bytes) -> None:
        (folder / f"{name}.onnx").write_bytes(graph)

    view = trace(network, views.describe, trunk.example, any_length=True)
    write("view", chain(trunk.frozen, view) if trunk.frozen else view)

    one_view = views.describe(trunk.example).shape[1:]
    features = torch.randn(12, *one_view)
    graph = trace(network, pool, features, any_length=not card.ordered_views)
    counts = [12] if card.ordered_views else [1, 17]
    _check(graph, pool, [torch.randn(count, *one_view) for count in counts])
    write("pool", graph)

    write("classes", trace(network, lambda v: network.classify(v[None])[0], pool(features), False))
    if joint:
        cloud = torch.rand(card.points, 3)
        graph = trace(joint, lambda p: functional.normalize(joint.points(p[None]))[0], cloud, False)
        write("points", graph)


def _check(graph: bytes, function: Callable[[Tensor], Tensor], probes: list[Tensor]) -> None:
    """Tracing silently fixes Python loops and branches, which a user's own head may have."""
    run = compile_graph(graph)
    try:
        gaps = [torch.dist(torch.from_numpy(run(x.numpy())), function(x)) for x in probes]
        agree = all(gap < 0.01 for gap in gaps)
    except RuntimeError:
        agree = False
    if not agree:
        raise ModelError(
            "the head gives other vectors once exported: its forward must treat any number of "
            "views alike, with no Python loop over them and no branch on their values"
        )
