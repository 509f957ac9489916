"""E57 laser scans: the points of every scan where its pose puts them, in metres."""

import tempfile
from pathlib import Path

import numpy as np

from shapeseek.geometry import Scene
from shapeseek.readers import limits
from shapeseek.readers.building import cloud_scene
from shapeseek.readers.markup import parse_tree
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
        scans = parse_tree(e57.raw_xml(path).encode()).findall("data3D/vectorChild[points]")
        counts = [
            int(points.attrib["recordCount"]) for scan in scans for points in scan.findall("points")
        ]
        if not counts:
            raise Refusal("no geometry: it holds no scan")
        limits.POINTS.check(sum(counts))
        points = e57.read_points(path).points
    # A ray that met nothing may be stored as 0 0 0, which the pose has since moved to the scanner.
    is_miss = np.zeros(len(points), bool)
    for scan in scans:
        x, y, z = (float(scan.findtext(f"pose/translation/{axis}") or 0) for axis in "xyz")
        rows = np.flatnonzero(points[:, 0] == x)
        is_miss[rows[(points[rows, 1] == y) & (points[rows, 2] == z)]] |= bool(x or y or z)
    return cloud_scene(points[~is_miss] if is_miss.any() else points, "m", "z")
