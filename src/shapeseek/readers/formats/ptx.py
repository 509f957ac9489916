"""Leica's PTX: one or more scans, each a grid of points in metres, and its matrix."""

import numpy as np

from shapeseek.geometry import Scene
from shapeseek.readers.building import cloud_scene
from shapeseek.readers.refusal import Refusal, cut_short
from shapeseek.readers.text import fault, plain_text, read_rows, refuse_cut_row

# Columns and rows; the scanner's place and three axes; the same as a matrix.
_HEADER = [1, 1, 3, 3, 3, 3, 3, 3, 3, 3]


def read(data: bytes) -> Scene:
    rows = read_rows(plain_text(data), keep=3)
    if not len(rows):
        raise Refusal("no geometry: it holds no scan")
    refuse_cut_row(rows)
    scans, at = [], 0
    while at < len(rows):
        first = at + len(_HEADER)
        if rows.counts[at:first].tolist() != _HEADER:
            raise fault(rows.text, int(rows.offsets[at]), "does not start a scan's header")
        header = rows.part(at, first).values
        count, matrix = int(abs(header[0] * header[1])), header[-12:].reshape(4, 3)
        if first + count > len(rows):
            raise cut_short(len(rows) - first, count, "points")
        points = rows.part(first, at := first + count).columns(0, 1, 2)
        seen = points.any(axis=1)  # a ray that met nothing is written as 0 0 0
        scans.append(points[seen] @ matrix[:3] + matrix[3])
    return cloud_scene(np.concatenate(scans), "m", "z")
