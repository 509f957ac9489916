"""The two containers of glTF, JSON text and GLB, and the side files that they name."""

import json
import struct
from typing import Any

from shapeseek.readers.files import relative_name
from shapeseek.readers.refusal import Refusal, cut_short


def unpack(data: bytes) -> tuple[dict[str, Any], memoryview | None]:
    """The JSON document, and the binary chunk if there is one."""
    chunks: dict[bytes, memoryview] = {}
    text = data
    if data.startswith(b"glTF"):
        if len(data) < 20:
            raise Refusal("cut short: it ends inside its header")
        version, length = struct.unpack_from("<II", data, 4)
        if version != 2:
            raise Refusal(f"glTF version {version} is not read: export version 2")
        if length > len(data):
            raise cut_short(len(data), length, "bytes")
        at = 12
        while at + 8 <= length and len(chunks) < 2 and (size := _size(data, at)):
            chunks[data[at + 4 : at + 8]] = memoryview(data)[at + 8 : at + 8 + size]
            at += 8 + size
        text = bytes(chunks.get(b"JSON", b""))

    try:
        # Names in a local code page do not matter to the shape.
        document, _ = json.JSONDecoder(strict=False, parse_float=_number).raw_decode(
            text.decode(json.detect_encoding(text), "replace").lstrip()
        )
    except RecursionError:
        raise Refusal("damaged: its JSON is nested too deeply") from None
    except ValueError as error:
        if not text.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
            raise Refusal("not a glTF file: it is neither GLB nor JSON") from None
        cause = "damaged" if text.rstrip().endswith(b"}") else "cut short"
        raise Refusal(f"{cause}: its JSON does not parse: {error}") from None
    if not isinstance(document, dict) or not {"asset", "meshes"} & document.keys():
        raise Refusal("not a glTF file: its JSON has no 'asset'")
    if isinstance(document.get("buffers"), dict):
        raise Refusal("glTF version 1 is not read: export version 2")
    return document, chunks.get(b"BIN\0")


def _number(text: str) -> float:
    """Some writers spell every number as a float, even an index."""
    value = float(text)
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


def _size(data: bytes, at: int) -> int:
    return int.from_bytes(data[at : at + 4], "little")


def side_files(data: bytes) -> list[str]:
    """The buffer files, as paths below the model's folder. Textures are never opened."""
    buffers = unpack(data)[0].get("buffers", [])
    if not isinstance(buffers, list) or not all(isinstance(buffer, dict) for buffer in buffers):
        raise Refusal("damaged: its list of buffers is malformed")
    uris = [str(buffer["uri"]) for buffer in buffers if buffer.get("uri")]
    return list(dict.fromkeys(relative_name(uri) for uri in uris if not uri.startswith("data:")))
