"""The default model: built once from DINOv2-small's published weights, then kept in the cache."""

import hashlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

from shapeseek.encoders.card import CARD_FILE, ModelCard
from shapeseek.errors import ModelError
from shapeseek.render import Look

HUB_MODEL = "timm/vit_small_patch14_dinov2.lvd142m"
WEIGHTS_FILE = "model.safetensors"
WEIGHTS_SHA256 = "04d27f3400d059fc0cfd7d17dd1909a75bf3ea8fb3eeb48b97cb99e57ee20081"
PHOTO_SIZE = 224  # photo.onnx, in float, reads every patch of a whole photo
PATCHES_KEPT = 64  # of a view's 100; most of the rest are bare ground

# Raise the number in `identity` whenever the graph or its calibration changes: libraries are then
# encoded again.
CARD = ModelCard(
    name="dinov2-small",
    look=Look(cameras="principal", size=140),
    label_free=True,
    identity="dinov2-small-int8-1",
    about={"weights": HUB_MODEL, "licence": "Apache-2.0"},
)


def cache_folder() -> Path:
    """Where shapeseek keeps what it can make again."""
    named = os.environ.get("SHAPESEEK_CACHE")
    return Path(named).expanduser() if named else user_cache_path("shapeseek", appauthor=False)


def default_folder() -> Path:
    """The default model's folder, which may not be built yet."""
    return cache_folder() / CARD.identity


def is_built() -> bool:
    return (default_folder() / CARD_FILE).is_file()


def build() -> None:
    """Fetch the weights if need be and write the folder. Takes about 20 s, once.

    It runs in a process of its own, which returns its memory, and whose environment can turn
    the hub's telemetry off without touching the caller's.
    """
    quiet = {"HF_HUB_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_IMPLICIT_TOKEN": "1"}
    search = {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "PYTHONIOENCODING": "utf-8"}
    done = subprocess.run(
        [sys.executable, "-P", "-c", f"from {__name__} import _main; _main()"],
        env=os.environ | quiet | search,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if not is_built():
        last = done.stderr.strip().splitlines()[-1:] or [f"exit status {done.returncode}"]
        raise ModelError(f"cannot set up the default model: {last[0]}")


def _main() -> None:
    try:
        _write_folder(read_weights())
    except (ModelError, OSError) as error:
        sys.exit(str(error))


def weights_path() -> Path:
    """The weights file: in the folder that SHAPESEEK_WEIGHTS names, in the cache, or on the hub."""
    named = os.environ.get("SHAPESEEK_WEIGHTS")
    by_hand = (Path(named).expanduser() if named else cache_folder()) / WEIGHTS_FILE
    if by_hand.is_file():
        return by_hand
    advice = f"download https://huggingface.co/{HUB_MODEL}/resolve/main/{WEIGHTS_FILE} to {by_hand}"
    if named:
        raise ModelError(f"SHAPESEEK_WEIGHTS names a folder without the weights: {advice}")

    from shapeseek.encoders.hub import hub_weights  # the hub's client is slow to import

    try:
        return hub_weights(HUB_MODEL)
    except ModelError as error:
        raise ModelError(f"the model hub cannot be reached: {advice}") from error


def read_weights() -> bytes:
    """The published safetensors file, checked against its hash."""
    path = weights_path()
    content = path.read_bytes()
    if hashlib.sha256(content).hexdigest() != WEIGHTS_SHA256:
        raise ModelError(f"{path} is not the weights file of {HUB_MODEL}: download it again")
    return content


def _write_folder(content: bytes) -> None:
    from safetensors.numpy import load

    from shapeseek.encoders.calibration import calibration_views, cloud_offset
    from shapeseek.encoders.dinov2 import observe, shift_graph, view_graph
    from shapeseek.encoders.model import Model
    from shapeseek.encoders.runtime import compile_graph

    weights = load(content)
    cache_folder().mkdir(parents=True, exist_ok=True)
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
    Model(None).warm()  # leaves the compiled graph for the first search
