"""Running the application: its socket, its token, and opening a browser on it."""

import ctypes
import html
import ipaddress
import os
import platform
import re
import secrets
import socket
import sys
import tempfile
import threading
import webbrowser
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import uvicorn

from shapeseek.errors import ShapeseekError
from shapeseek.library import Library
from shapeseek.web.app import create_app

DEFAULT_PORT = 8731
_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """glibc gives threads heaps of their own, each as large as its largest request ever made it."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def choose_token() -> str:
    """SHAPESEEK_TOKEN if it is set, else a new one."""
    token = os.environ.get("SHAPESEEK_TOKEN") or secrets.token_urlsafe(32)
    if not re.fullmatch(r"[!-~]+", token):
        raise ShapeseekError("SHAPESEEK_TOKEN may hold only ASCII letters, digits and punctuation")
    return token


def listen(host: str, port: int | None) -> socket.socket:
    """A listening socket. With no `port`, the usual one, or any free one if that is taken."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, DEFAULT_PORT if port is None else port), family=family
        )
    except OSError as error:
        if port is None:
            return listen(host, 0)
        reason = (error.strerror or str(error)).partition(" (while")[0]
        raise ShapeseekError(f"cannot listen on {host}, port {port}: {reason}") from None
    # asyncio leaves this out on such a socket, and each small answer then waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Server:
    """The page and API for one library, on a socket from `listen`."""

    def __init__(
        self,
        library: Library,
        listener: socket.socket,
        token: str,
        host: str,
        max_upload: int,
        follow: Sequence[Path] = (),
    ) -> None:
        self._listener = listener
        bound, port = listener.getsockname()[:2]
        address = ipaddress.ip_address(bound)
        self.is_local = address.is_loopback
        if address.is_unspecified:
            host = "::1" if address.version == 6 else "127.0.0.1"
        self.url = f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
        # Browsers send what follows the # to no server, and put it in no Referer.
        self.link = f"{self.url}#token={quote(token, safe='')}"
        names = [host] if self.is_local else [host, socket.gethostname(), socket.getfqdn()]
        app = create_app(
            library, token, host_names=names, max_upload_bytes=max_upload, follow=follow
        )
        config = uvicorn.Config(
            app,
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            ws="none",
            timeout_graceful_shutdown=3,
        )
        self._uvicorn = uvicorn.Server(config)

    def run(self) -> None:
        """Serve until Ctrl-C or `stop`."""
        self._uvicorn.run([self._listener])

    def stop(self) -> None:
        self._uvicorn.should_exit = True


@contextmanager
def browser_opened(link: str) -> Iterator[None]:
    """Open the link by way of a private file: any user can read a browser's command line."""
    has_screen = sys.platform in ("win32", "darwin") or any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    )
    if not has_screen:  # a text browser would take over the terminal
        yield
        return
    with tempfile.TemporaryDirectory(prefix="shapeseek-", ignore_cleanup_errors=True) as folder:
        page = Path(folder, "open.html")
        page.write_text(
            f'<!doctype html><meta http-equiv="refresh" content="0;url={html.escape(link)}">'
        )
        threading.Thread(target=webbrowser.open, args=(page.as_uri(),), daemon=True).start()
        yield
