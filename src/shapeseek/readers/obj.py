"""Wavefront OBJ. Only `v` and `f` lines matter; material files are never opened."""

import re

import numpy as np

from shapeseek.geometry import Shape
from shapeseek.readers import limits
from shapeseek.readers.building import make_cloud, make_mesh
from shapeseek.readers.polygons import triangulate
from shapeseek.readers.refusal import Refusal
from shapeseek.readers.text import fault, plain_text, read_rows, syntax

_SYNTAX = syntax(slash=b"/", backslash=b"\\")


def read(data: bytes) -> Shape:
    if re.match(rb"\x4c\x01|\x64\x86|\x64\xaa|\0\0\xff\xff|\x7fELF", data):
        raise Refusal("a compiler's object file, not a Wavefront model")
    text = plain_text(data)
    if b"cstype" in text and _has_line(text, b"surf"):
        raise Refusal("it has free-form (NURBS) surfaces, which are not read: export polygons")

    points = read_rows(text, keyword=b"v", keep=3, kinds=_SYNTAX)
    vertices = points.columns(0, 1, 2)
    polygons = read_rows(text, keyword=b"f", kinds=_SYNTAX, limit=limits.FACES)
    if not len(polygons):
        _refuse_unless_cloud(text)
        return make_cloud(vertices)
    # Exporters do write the odd face of two corners, but as the last line it is a cut.
    if polygons.counts[-1] < 3 and not text.endswith((b"\n", b"\r")):
        raise fault(text, int(polygons.offsets[-1]), "has too few numbers")

    corners = polygons.values
    if (backwards := corners < 0).any():  # counted back from the vertices written so far
        so_far = np.repeat(np.searchsorted(points.offsets, polygons.offsets), polygons.counts)
        corners[backwards] += so_far[backwards] + 1
    corners -= 1
    return make_mesh(vertices, triangulate(vertices, corners, polygons.counts, base=1))


def _refuse_unless_cloud(text: bytes) -> None:
    """Vertices alone are a scan, unless something shows that faces were to follow."""
    if re.search(rb"(?i)#\s*(faces:?\s*[1-9]|[1-9]\d* (faces|triangles))", text[:2000]):
        raise Refusal("cut short: the faces that its header counts are missing")
    if _has_line(text, b"vt"):
        raise Refusal("cut short: it has texture coordinates but no faces")
    if _has_line(text, b"l") or _has_line(text, b"curv"):
        raise Refusal("no geometry: it has only lines and curves, no faces")


def _has_line(text: bytes, keyword: bytes) -> bool:
    return len(read_rows(text, keyword=keyword, keep=0)) > 0
