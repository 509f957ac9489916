"""Geomview OFF as text, with its colour, normal and texture variants (COFF, NOFF, STOFF)."""

import re

import numpy as np

from shapeseek.geometry import Scene
from shapeseek.readers import limits
from shapeseek.readers.building import cloud_scene, mesh_scene
from shapeseek.readers.polygons import ranges, triangulate
from shapeseek.readers.refusal import Refusal, cut_short
from shapeseek.readers.text import fault, plain_text, read_rows

# The keyword is optional, and ModelNet glues the counts to it.
_HEADER = re.compile(rb"(?i)(?:\s|#[^\r\n]*)*+(?:(?:ST|C|N)*(4?n?)OFF[ \t]*(BINARY)?|(?=\d))")
_COUNTS = re.compile(rb"(?:\s|#[^\r\n]*)*+(\d{1,20})\s+(\d{1,20})\b[^\r\n]*")


def read(data: bytes) -> Scene:
    text = plain_text(data)
    header = _HEADER.match(text)
    if not header:
        raise Refusal("not an OFF file: it does not start with 'OFF'")
    if header[1] or header[2]:
        raise Refusal("binary and higher-dimensional OFF files are not read")

    counts = _COUNTS.match(text, header.end())
    if not counts:
        raise fault(text, header.end(), "is not followed by the counts of vertices and faces")
    vertex_count, face_count = int(counts[1]), int(counts[2])
    limits.POINTS.check(vertex_count)
    limits.FACES.check(face_count)

    total = vertex_count + face_count
    rows = read_rows(text, counts.end(), enough=total)
    if len(rows) < vertex_count:
        raise cut_short(len(rows), vertex_count, "vertices")
    if len(rows) < total:
        raise cut_short(len(rows) - vertex_count, face_count, "faces")
    if len(rows) > total and rows.counts[total] > 2:  # a few tools list edges after the faces
        raise fault(text, int(rows.offsets[total]), "is more than the header counts")

    vertices = rows.part(0, vertex_count).columns(0, 1, 2)
    if not face_count:
        return cloud_scene(vertices)
    polygons = rows.part(vertex_count, total)
    sizes = polygons.columns(0)[:, 0]
    if not ((sizes >= 0) & (sizes == np.floor(sizes))).all():
        raise Refusal("damaged: a face does not start with its number of corners")
    polygons.require(sizes + 1)
    if (sizes == 3).all():
        return mesh_scene(vertices.copy(), polygons.columns(1, 2, 3))
    corners = polygons.values[ranges(polygons.starts[:-1] + 1, sizes.astype(np.int64))]
    return mesh_scene(vertices.copy(), triangulate(vertices, corners, sizes))
