"""Slow requests wait their turn without a thread, so that browsing never queues behind them."""

import asyncio
from collections.abc import AsyncIterator

from fastapi import HTTPException, Request

_OTHERS_AT_ONCE = 6


class Turns:
    """Uploads have a lane of their own, since a search by an indexed model is far quicker."""

    def __init__(self, uploads_at_once: int) -> None:
        self._uploads = asyncio.Semaphore(uploads_at_once)
        self._others = asyncio.Semaphore(_OTHERS_AT_ONCE)

    async def take(self, request: Request) -> AsyncIterator[None]:
        async with self._uploads if request.method == "POST" else self._others:
            if await request.is_disconnected():
                raise HTTPException(408, "The client has left.")
            yield
