"""Finds a model's pretrained weights, going online only if they are not cached."""

import errno
import ssl
from pathlib import Path
from urllib.request import getproxies

from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache

from shapeseek.errors import ModelError


def hub_weights(
    hub_id: str, revision: str | None = None, again: bool = False, name: str = "model.safetensors"
) -> Path:
    """`again` replaces what is cached.

    Left to itself, timm would call the hub on every run, and might load a pickle.
    """
    before, constants.HF_HUB_DISABLE_TELEMETRY = constants.HF_HUB_DISABLE_TELEMETRY, True
    try:
        cached = not again and try_to_load_from_cache(hub_id, name, revision=revision)
        if isinstance(cached, str):
            return Path(cached)
        return Path(
            hf_hub_download(hub_id, name, revision=revision, token=False, force_download=again)
        )
    except Exception as error:  # the hub and its HTTP client have no common base
        raise ModelError(f"cannot download the weights of {hub_id}: {_cause(error)}") from error
    finally:
        constants.HF_HUB_DISABLE_TELEMETRY = before


def _cause(error: BaseException) -> str:
    """The hub's own messages blame the connection, whatever went wrong."""
    chain = [error]
    while (earlier := chain[-1].__cause__ or chain[-1].__context__) and earlier not in chain:
        chain.append(earlier)
    for one in chain:
        if isinstance(one, ssl.SSLCertVerificationError):
            return (
                "the hub's certificate is not trusted. If a proxy inspects traffic, name its "
                "certificate in SSL_CERT_FILE"
            )
        if isinstance(one, OSError) and (one.filename or one.errno == errno.ENOSPC):
            folder = constants.HF_HUB_CACHE
            return f"the hub's cache {folder} cannot be written ({one.strerror}); HF_HOME moves it"
    if constants.HF_HUB_OFFLINE:
        return "HF_HUB_OFFLINE is set"
    detail = " ".join(str(chain[-1]).split())[:200] or type(chain[-1]).__name__
    if proxy := next(filter(None, map(getproxies().get, ("https", "all"))), None):
        host = proxy.rpartition("@")[2]  # without any password
        return f"the model hub cannot be reached through the proxy {host} ({detail})"
    return f"the model hub cannot be reached ({detail})"
