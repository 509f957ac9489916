"""Write the default model's folder. `folder.build` runs this in a process of its own."""

import sys
import tempfile
from pathlib import Path

from safetensors.numpy import load

from shapeseek.encoders.cache import cache_folder
from shapeseek.encoders.calibration import calibration_views, cloud_offset
from shapeseek.encoders.dinov2.folder import CARD, PATCHES_KEPT, PHOTO_SIZE, default_folder
from shapeseek.encoders.dinov2.model import BuiltInDinov2
from shapeseek.encoders.dinov2.network import observe, shift_graph, view_graph
from shapeseek.encoders.dinov2.weights import read_weights
from shapeseek.encoders.runtime import compile_graph
from shapeseek.errors import ModelError


def write_folder() -> None:
    cache_folder().mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=cache_folder()).close()  # fail before the download, not after
    weights = load(read_weights())
    seen = observe(weights, calibration_views(CARD.look), PATCHES_KEPT)
    graph = view_graph(weights, CARD.look.size, PATCHES_KEPT, seen)
    offset = cloud_offset(compile_graph(graph), CARD.look)
    with tempfile.TemporaryDirectory(dir=cache_folder()) as scratch:
        whole = Path(scratch, "model")
        whole.mkdir()
        (whole / "view.onnx").write_bytes(graph)
        (whole / "photo.onnx").write_bytes(view_graph(weights, PHOTO_SIZE, None))
        (whole / "cloud.onnx").write_bytes(shift_graph(-offset))
        CARD.write(whole)
        # The folder appears whole or not at all. If another process got there first, this fails
        # and its folder serves.
        whole.rename(default_folder())
    BuiltInDinov2().warm()  # leaves the compiled graph for the first search


if __name__ == "__main__":
    try:
        write_folder()
    except ModelError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(
            f"{error.filename or cache_folder()} cannot be used ({error.strerror}). "
            "SHAPESEEK_CACHE names another folder for the model"
        )
