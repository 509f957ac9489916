"""Geomview OFF as text, with its colour, normal and texture variants (COFF, NOFF, STOFF)."""

import re

import numpy as np

from shapeseek.geometry import Shape
from shapeseek.readers import limits
from shapeseek.readers.building import make_cloud, make_mesh
from shapeseek.readers.polygons import ranges, triangulate
from shapeseek.readers.refusal import Refusal, cut_short
from shapeseek.readers.text import fault, plain_text, read_rows

# The keyword is optional, and ModelNet glues the counts to it.
_HEADER = re.compile(rb"(?i)(?:\s|#[^\r\n]*)*+(?:(?:ST|C|N)*(4?n?)OFF[ \t]*(BINARY)?|(?=\d))")


def read(data: bytes) -> Shape:
    text = plain_text(data)
    header = _HEADER.match(text)
    if not header:
        raise Refusal("not an OFF file: it does not start with 'OFF'")
    if header[1] or header[2]:
        raise Refusal("binary and higher-dimensional OFF files are not read")

    rows = read_rows(text, header.end())
    if not len(rows):
        raise Refusal("cut short: nothing follows 'OFF'")
    counts = rows.part(0, 1).columns(0, 1)[0]
    if not ((counts >= 0) & (counts % 1 == 0)).all():
        raise fault(text, int(rows.offsets[0]), "should count the vertices and faces")
    vertex_count, face_count = map(int, counts)
    limits.POINTS.check(vertex_count)
    limits.FACES.check(face_count)
    found = len(rows) - 1
    if found < vertex_count:
        raise cut_short(found, vertex_count, "vertices")
    if found < vertex_count + face_count:
        raise cut_short(found - vertex_count, face_count, "faces")
    if found > vertex_count + face_count:
        extra = 1 + vertex_count + face_count
        if rows.counts[extra] > 2:  # a few tools list edges after the faces
            raise fault(text, int(rows.offsets[extra]), "is more than the header counts")

    vertices = rows.part(1, 1 + vertex_count).columns(0, 1, 2)
    if not face_count:
        return make_cloud(vertices)
    polygons = rows.part(1 + vertex_count, 1 + vertex_count + face_count)
    sizes = polygons.columns(0)[:, 0]
    if not ((sizes >= 0) & (sizes == np.floor(sizes))).all():
        raise Refusal("damaged: a face does not start with its number of corners")
    polygons.require(sizes + 1)
    if (sizes == 3).all():
        return make_mesh(vertices.copy(), polygons.columns(1, 2, 3))
    corners = polygons.values[ranges(polygons.starts[:-1] + 1, sizes.astype(np.int64))]
    return make_mesh(vertices.copy(), triangulate(vertices, corners, sizes))
