"""The default model's card, and its folder: built once, then kept in the cache."""

import os
import subprocess
import sys
from pathlib import Path

from shapeseek.encoders.cache import cache_folder
from shapeseek.encoders.card import CARD_FILE, ModelCard
from shapeseek.encoders.dinov2.weights import HUB_MODEL
from shapeseek.errors import ModelError
from shapeseek.render import Look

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


def default_folder() -> Path:
    """The default model's folder, which may not be built yet."""
    return cache_folder() / CARD.identity


def is_built() -> bool:
    return os.path.isfile(default_folder() / CARD_FILE)  # noqa: PTH113 (Path's raises if forbidden)


def build() -> None:
    """Fetch the weights if need be and write the folder. Takes about 20 s, once.

    It runs in a process of its own, which returns its memory, and whose environment can turn
    the hub's telemetry off without touching the caller's.
    """
    quiet = {"HF_HUB_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_IMPLICIT_TOKEN": "1"}
    search = {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "PYTHONIOENCODING": "utf-8"}
    done = subprocess.run(
        [sys.executable, "-P", "-m", "shapeseek.encoders.dinov2"],
        env=os.environ | quiet | search,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if not is_built():
        last = done.stderr.strip().splitlines()[-1:] or [f"exit status {done.returncode}"]
        raise ModelError(f"cannot set up the default model: {last[0]}")
