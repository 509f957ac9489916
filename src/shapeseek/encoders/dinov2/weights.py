"""Find DINOv2-small's published weights, and check them."""

import hashlib
import os
from pathlib import Path

from shapeseek.encoders.cache import cache_folder
from shapeseek.errors import ModelError

HUB_MODEL = "timm/vit_small_patch14_dinov2.lvd142m"
HUB_REVISION = "4610ca143709d58a633b6397a74412c2c3842454"
WEIGHTS_FILE = "model.safetensors"
WEIGHTS_SHA256 = "04d27f3400d059fc0cfd7d17dd1909a75bf3ea8fb3eeb48b97cb99e57ee20081"


def weights_path(again: bool = False) -> Path:
    """The weights file: in the folder that SHAPESEEK_WEIGHTS names, in the cache, or on the hub."""
    named = os.environ.get("SHAPESEEK_WEIGHTS")
    by_hand = (Path(named).expanduser() if named else cache_folder()) / WEIGHTS_FILE
    if by_hand.is_file():
        return by_hand
    address = f"https://huggingface.co/{HUB_MODEL}/resolve/{HUB_REVISION}/{WEIGHTS_FILE}"
    advice = f"download {address} to {by_hand}"
    if named:
        raise ModelError(f"SHAPESEEK_WEIGHTS names a folder without the weights: {advice}")

    from shapeseek.encoders.hub import hub_weights  # the hub's client is slow to import

    try:
        return hub_weights(HUB_MODEL, HUB_REVISION, again)
    except ModelError as error:
        raise ModelError(f"{error}. To do without, {advice}") from error


def read_weights() -> bytes:
    """The published safetensors file, checked against its hash."""
    for again in (False, True):  # a bad download would otherwise stay in the hub's cache
        path = weights_path(again)
        content = path.read_bytes()
        if hashlib.sha256(content).hexdigest() == WEIGHTS_SHA256:
            return content
    raise ModelError(f"{path} is not the weights file of {HUB_MODEL}: download it again")
