"""glTF's buffers, views and accessors: from the document's numbers to arrays."""

import base64
from typing import Any
from urllib.parse import unquote_to_bytes

import numpy as np

from shapeseek.readers import limits
from shapeseek.readers.files import relative_name
from shapeseek.readers.refusal import Refusal, cut_short, quoted

Json = dict[str, Any]

_COMPONENTS = {
    5120: "i1",
    5121: "u1",
    5122: "<i2",
    5123: "<u2",
    5124: "<i4",
    5125: "<u4",
    5126: "<f4",
}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}


class Buffers:
    def __init__(self, document: Json, chunk: memoryview | None, sides: dict[str, bytes]) -> None:
        self._document, self._chunk, self._sides = document, chunk, sides
        self._buffers: dict[int, memoryview] = {}
        self._views: dict[int, memoryview] = {}

    def item(self, kind: str, index: int) -> Json:
        """One entry of a top-level list, such as "nodes"."""
        items = self._document.get(kind, [])
        if not 0 <= index < len(items):
            raise Refusal(f"damaged: it uses entry {index} of its {len(items)} {kind}")
        return items[index]

    def array(self, index: int) -> np.ndarray:
        """(count, width): an accessor's values, with normalised integers scaled to -1..1."""
        accessor = self.item("accessors", index)
        count, width = accessor["count"], _WIDTHS[accessor["type"]]
        limits.POINTS.check(count)
        dtype = np.dtype(_COMPONENTS[accessor["componentType"]])
        if "bufferView" in accessor:
            values = self._strided(accessor, count, width, dtype)
        elif "sparse" in accessor:
            values = np.zeros((count, width), dtype)
        else:
            values = np.broadcast_to(np.zeros((), dtype), (count, width))
        if sparse := accessor.get("sparse"):
            index_type = np.dtype(_COMPONENTS[sparse["indices"]["componentType"]])
            rows = self._strided(sparse["indices"], sparse["count"], 1, index_type)[:, 0]
            values = values.copy()
            values[rows] = self._strided(sparse["values"], sparse["count"], width, dtype)
        return normalised(values, accessor)

    def view(self, index: int) -> memoryview:
        if index not in self._views:
            view = self.item("bufferViews", index)
            extensions = view.get("extensions", {})
            packed = extensions.get("EXT_meshopt_compression") or extensions.get(
                "KHR_meshopt_compression"
            )
            self._views[index] = self._unpack(packed) if packed else self._slice(view)
        return self._views[index]

    def _unpack(self, view: Json) -> memoryview:
        import meshopt

        count, stride = view["count"], view["byteStride"]
        limits.check_unpacking(count * stride, view["byteLength"])
        rows = meshopt.decode_gltf_buffer(
            bytes(self._slice(view)), count, stride, view["mode"], view.get("filter", "NONE")
        )
        return rows.reshape(-1).view(np.uint8).data

    def _strided(self, user: Json, count: int, width: int, dtype: np.dtype) -> np.ndarray:
        data = self.view(user["bufferView"])
        size = width * dtype.itemsize
        stride = self.item("bufferViews", user["bufferView"]).get("byteStride") or size
        start = user.get("byteOffset", 0)
        if min(start, stride, count) < 0 or start + stride * (count - 1) + size > len(data):
            raise Refusal("damaged: an accessor reaches past the end of its data")
        return np.ndarray((count, width), dtype, data, start, (stride, dtype.itemsize))

    def _slice(self, view: Json) -> memoryview:
        if view["buffer"] not in self._buffers:
            self._buffers[view["buffer"]] = self._buffer(self.item("buffers", view["buffer"]))
        data, start = self._buffers[view["buffer"]], view.get("byteOffset", 0)
        if start + view["byteLength"] > len(data):
            raise cut_short(len(data), start + view["byteLength"], "bytes of buffer data")
        return data[start : start + view["byteLength"]]

    def _buffer(self, buffer: Json) -> memoryview:
        uri = buffer.get("uri")
        if not uri:
            if self._chunk is None:
                raise Refusal("damaged: its binary chunk is missing")
            return self._chunk
        if uri.startswith("data:"):
            kind, _, payload = uri.partition(",")
            content = unquote_to_bytes(payload)
            return memoryview(base64.b64decode(content + b"==") if "base64" in kind else content)
        name = relative_name(uri)
        if name not in self._sides:
            raise Refusal(f"its buffer file {quoted(name)} is missing")
        return memoryview(self._sides[name])


def normalised(values: np.ndarray, accessor: Json) -> np.ndarray:
    dtype = np.dtype(_COMPONENTS[accessor["componentType"]])
    if accessor.get("normalized") and dtype.kind != "f":
        return np.maximum(values / np.iinfo(dtype).max, -1.0)
    return values
