"""Finds a timm model's pretrained weights, going online only if they are not cached."""

from pathlib import Path

from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache

from shapeseek.errors import ModelError

WEIGHTS_FILE = "model.safetensors"


def hub_weights(hub_id: str) -> Path:
    """Left to itself, timm would call the hub on every run, and might load a pickle."""
    cached = try_to_load_from_cache(hub_id, WEIGHTS_FILE)
    if isinstance(cached, str):
        return Path(cached)
    before, constants.HF_HUB_DISABLE_TELEMETRY = constants.HF_HUB_DISABLE_TELEMETRY, True
    try:
        return Path(hf_hub_download(hub_id, WEIGHTS_FILE, token=False))
    except Exception as error:  # the hub and its HTTP client have no common base
        raise ModelError(
            f"cannot download {WEIGHTS_FILE} of {hub_id} from the model hub"
        ) from error
    finally:
        constants.HF_HUB_DISABLE_TELEMETRY = before
