"""Answers that are files to keep. CSV and HTML describe them for the OpenAPI document."""

from typing import Any

from fastapi import Response


def _described(kind: str) -> dict[str, Any]:
    return {"response_class": Response, "responses": {200: {"content": {kind: {}}}}}


CSV, HTML = _described("text/csv"), _described("text/html")


def csv(content: bytes) -> Response:
    return Response(content, media_type="text/csv")


def html(page: str, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(page, media_type="text/html", headers=headers)
