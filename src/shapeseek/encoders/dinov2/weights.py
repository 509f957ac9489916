"""Find DINOv2-small's published weights, and check them."""

import hashlib
import os
from pathlib import Path

from shapeseek.encoders.cache import cache_folder
from shapeseek.errors import ModelError

HUB_MODEL = "timm/vit_small_patch14_dinov2.lvd142m"
WEIGHTS_FILE = "model.safetensors"
WEIGHTS_SHA256 = "04d27f3400d059fc0cfd7d17dd1909a75bf3ea8fb3eeb48b97cb99e57ee20081"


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
