"""Write the default model's folder. `BuiltIn` runs this in a process of its own."""

from pathlib import Path

from safetensors.numpy import load_file

from shapeseek.encoders.calibration import calibration_views, cloud_offset
from shapeseek.encoders.dinov2.folder import CARD, PATCHES_KEPT, PHOTO_SIZE
from shapeseek.encoders.dinov2.model import BuiltInDinov2
from shapeseek.encoders.dinov2.network import observe, shift_graph, view_graph
from shapeseek.encoders.dinov2.weights import WEIGHTS
from shapeseek.encoders.runtime import compile_graph


def fill(folder: Path) -> None:
    weights = load_file(WEIGHTS.checked())
    seen = observe(weights, calibration_views(CARD.look), PATCHES_KEPT)
    graph = view_graph(weights, CARD.look.size, PATCHES_KEPT, seen)
    (folder / "view.onnx").write_bytes(graph)
    (folder / "photo.onnx").write_bytes(view_graph(weights, PHOTO_SIZE, None))
    (folder / "cloud.onnx").write_bytes(shift_graph(-cloud_offset(compile_graph(graph), CARD.look)))


if __name__ == "__main__":
    BuiltInDinov2().write_folder(fill)
