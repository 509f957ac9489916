"""Fetching weights, from a stand-in for the hub on this machine."""

import hashlib
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from shapeseek.encoders.dinov2.weights import WEIGHTS

GOOD, BAD = b"the weights", b"a log-in..."
FETCH = f"""
from dataclasses import replace
from shapeseek import ModelError
from shapeseek.encoders.dinov2.weights import WEIGHTS
weights = replace(WEIGHTS, sha256={hashlib.sha256(GOOD).hexdigest()!r})
try:
    print(weights.checked().read_text())
except ModelError as error:
    print(error)
"""


@pytest.fixture
def hub():
    """The first download is bad."""
    downloads = []

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_response(200 if self.path.endswith(".safetensors") else 404)
            self.send_header("X-Repo-Commit", WEIGHTS.revision)
            self.send_header("ETag", "abc")
            self.send_header("Content-Length", str(len(GOOD)))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(GOOD if downloads else BAD)
            if self.path.endswith(".safetensors"):
                downloads.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", downloads
        server.shutdown()


def fetch(folder, **settings):
    own = ("HF_", "SHAPESEEK_")
    kept = {
        k: v for k, v in os.environ.items() if not k.startswith(own) and "proxy" not in k.lower()
    }
    settings = {"HF_HOME": str(folder / "hub"), "SHAPESEEK_CACHE": str(folder)} | settings
    if os.name == "nt":  # as for most users there; Wine only pretends to make links
        settings["HF_HUB_DISABLE_SYMLINKS"] = "1"
    return subprocess.check_output([sys.executable, "-c", FETCH], env=kept | settings, text=True)


def test_the_pinned_revision_is_fetched_again_after_a_bad_download(hub, tmp_path):
    address, downloads = hub
    for _ in range(2):
        assert fetch(tmp_path, HF_ENDPOINT=address).strip() == GOOD.decode()
    assert [WEIGHTS.revision in path for path in downloads] == [True, True]


def test_a_cache_that_cannot_be_written_is_named(hub, tmp_path):
    (tmp_path / "hub").touch()
    assert f"cache {tmp_path / 'hub'}" in fetch(tmp_path, HF_ENDPOINT=hub[0])


def test_a_proxy_that_refuses_is_named_without_its_password(hub, tmp_path):
    proxy = hub[0].removeprefix("http://")  # it does not know CONNECT
    message = fetch(tmp_path, HF_ENDPOINT=f"https://{proxy}", ALL_PROXY=f"http://me:secret@{proxy}")
    assert f"through the proxy {proxy}" in message
    assert "secret" not in message
