"""E57 laser scans: the points of every scan where its pose puts them, in metres."""

import re
import tempfile
from pathlib import Path

from shapeseek.geometry import Scene
from shapeseek.readers import limits
from shapeseek.readers.building import cloud_scene
from shapeseek.readers.native import optional_module, silenced
from shapeseek.readers.refusal import Refusal, cut_short, panics_as


def read(data: bytes, path: Path) -> Scene:
    if not data.startswith(b"ASTM-E57"):
        raise Refusal("not an E57 scan: it does not start with 'ASTM-E57'")
    if len(data) < (length := int.from_bytes(data[16:24], "little")):
        raise cut_short(len(data), length, "bytes")
    # The library only opens files, and only by a name that is valid text.
    if path.is_file() and str(path).isprintable():
        return _read_file(str(path))
    with tempfile.TemporaryDirectory(prefix="shapeseek-") as folder:
        Path(folder, "scan.e57").write_bytes(data)
        return _read_file(str(Path(folder, "scan.e57")))


def _read_file(path: str) -> Scene:
    e57 = optional_module("e57", "E57 scans", "LAS or PLY")
    with silenced(), panics_as("damaged: its points do not unpack"):
        counts = re.findall(r"<points\s[^>]*recordCount=[\"'](\d+)", e57.raw_xml(path))
        if not counts:
            raise Refusal("no geometry: it holds no scan")
        limits.POINTS.check(sum(map(int, counts)))
        return cloud_scene(e57.read_points(path).points, "m", "z")
