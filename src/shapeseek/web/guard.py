"""The checks that every request passes before it is routed or its body is read."""

import asyncio
import secrets
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK_NAMES = frozenset({"localhost", "127.0.0.1", "::1"})
MOST_UPLOADS = 32  # that are arriving, waiting or being answered
STALL_SECONDS = 30

RESPONSE_HEADERS = {
    # Trusted types make the browser refuse any string that a script hands it as HTML.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """Refuse foreign hosts and origins, API calls without the token, and uploads past the limits.

    The token is taken from the Authorization header alone. A cookie would also be sent to every
    other port of this host, and a query string ends up in histories and logs. The page's own files
    and the OpenAPI document say nothing about the library, and need no token.
    """

    def __init__(
        self, app: ASGIApp, token: str, host_names: Collection[str], max_upload_bytes: int
    ) -> None:
        self.app = app
        self.token = token.encode()
        self.host_names = LOOPBACK_NAMES | {name.lower() for name in host_names}
        self.max_upload_bytes = max_upload_bytes
        self.uploads = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        is_api = scope["path"].startswith("/api/")
        headers = Headers(scope=scope)
        is_upload = "transfer-encoding" in headers or headers.get("content-length", "0") != "0"
        received, is_arriving = 0, is_upload

        async def receive_within_limit() -> Message:
            # A chunked body states no length, so count what arrives.
            nonlocal received, is_arriving
            try:
                async with asyncio.timeout(STALL_SECONDS if is_arriving else None):
                    message = await receive()
            except TimeoutError:
                stalled = f"The upload stalled for {STALL_SECONDS} seconds."
                raise HTTPException(408, stalled, {"Connection": "close"}) from None
            is_arriving = message.get("more_body", False)
            received += len(message.get("body", b""))
            self.check_size(received)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(RESPONSE_HEADERS)
                headers["Cache-Control"] = "no-store" if is_api else "no-cache"
            await send(message)

        try:
            self.check_site(headers, scope["server"][0])
            if is_api:
                self.check_token(headers)
            self.check_size(int(headers.get("content-length", 0)))
            if is_upload and self.uploads >= MOST_UPLOADS:
                busy = (
                    f"The server is busy with {MOST_UPLOADS} other uploads. Try again in a moment."
                )
                raise HTTPException(503, busy, {"Retry-After": "5"})
        except HTTPException as refusal:
            response = JSONResponse(
                {"detail": refusal.detail}, refusal.status_code, refusal.headers
            )
            await response(scope, receive, send_with_headers)
            return
        self.uploads += is_upload
        try:
            await self.app(scope, receive_within_limit, send_with_headers)
        finally:
            self.uploads -= is_upload

    def check_site(self, headers: Headers, own_address: str) -> None:
        host = headers.get("host", "")
        # Any port will do, since an SSH tunnel changes it; DNS rebinding needs a foreign name.
        if _host_name(host) not in self.host_names | {own_address}:
            raise HTTPException(403, "This server does not answer to that host name.")
        if headers.get("origin") not in (None, f"http://{host}", f"https://{host}"):
            raise HTTPException(403, "Requests from other sites are refused.")

    def check_token(self, headers: Headers) -> None:
        scheme, _, token = headers.get("authorization", "").partition(" ")
        matches = secrets.compare_digest(token.encode("latin-1"), self.token)
        if scheme.lower() != "bearer" or not matches:
            raise HTTPException(
                401,
                "Send the token that `shapeseek serve` printed, as `Authorization: Bearer TOKEN`.",
                {"WWW-Authenticate": "Bearer"},
            )

    def check_size(self, size: int) -> None:
        if size > self.max_upload_bytes:
            limit = f"{self.max_upload_bytes / 1e6:g} MB"
            raise HTTPException(413, f"The upload is larger than the limit of {limit}.")


def _host_name(host: str) -> str | None:
    try:
        return urlsplit(f"//{host}").hostname
    except ValueError:
        return None
