"""Wavefront OBJ. Only `v`, `f` and `o` lines matter; material files are never opened."""

import re
from itertools import pairwise

import numpy as np

from shapeseek.geometry import Component, Scene
from shapeseek.readers import limits
from shapeseek.readers.building import cloud_scene
from shapeseek.readers.polygons import triangulate
from shapeseek.readers.refusal import Refusal, cut_short
from shapeseek.readers.scene_graph import mesh_piece
from shapeseek.readers.text import Rows, fault, plain_text, read_rows, refuse_cut_row, syntax

_SYNTAX = syntax(slash=b"/", backslash=b"\\")
_LONGEST_NAME = 1000


def read(data: bytes) -> Scene:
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
        refuse_cut_row(points)
        if _stops_in_a_line(text):
            refuse_cut_row(read_rows(text, keyword=b"vn", keep=3))
        return cloud_scene(vertices)

    corners = polygons.values
    if (backwards := corners < 0).any():  # counted back from the vertices written so far
        so_far = np.repeat(np.searchsorted(points.offsets, polygons.offsets), polygons.counts)
        corners[backwards] += so_far[backwards] + 1
    corners -= 1
    objects = _objects(text, vertices, polygons)
    if _stops_in_a_line(text):
        _refuse_if_cut(text, polygons, unused=len(vertices) - len(np.unique(corners)))
    return Scene(objects)


def _objects(text: bytes, vertices: np.ndarray, polygons: Rows) -> list[Component]:
    """A component for the faces after each `o` line, and one for any before the first."""
    offsets = read_rows(text, keyword=b"o", keep=0, limit=limits.PLACEMENTS).offsets
    names = ["", *(_name(text, offset) for offset in offsets)]
    bounds = [0, *np.searchsorted(polygons.offsets, offsets), len(polygons)]
    components, face_count = [], 0
    for name, (first, stop) in zip(names, pairwise(bounds), strict=True):
        if first < stop:
            own = polygons.part(first, stop)
            faces = triangulate(vertices, own.values, own.counts, base=1)
            limits.FACES.check(face_count := face_count + len(faces))
            components.append(Component(mesh_piece(vertices, faces), name))
    return components


def _name(text: bytes, offset: int) -> str:
    line = text[offset : offset + _LONGEST_NAME].splitlines()[0]
    return line.strip()[1:].strip().decode(errors="replace")


def _refuse_if_cut(text: bytes, polygons: Rows, unused: int) -> None:
    """OBJ has no end mark, and whole files may lack the last newline. So look for a second sign."""
    last = text[polygons.offsets[-1] :]
    ends_in_face = b"\n" not in last and b"\r" not in last
    if ends_in_face:
        corners = last.partition(b"#")[0].split()[1:]
        if len(corners) < 3 or len({corner.count(b"/") for corner in corners}) > 1:
            raise fault(text, int(polygons.offsets[-1]), "is not a whole face")
    if (promised := _promised_faces(text)) > len(polygons.values) - 2 * len(polygons):
        raise cut_short(len(polygons), promised, "faces")
    if ends_in_face and unused > max(20, len(polygons) // 4):
        raise Refusal(f"cut short: it stops in a line, with {unused:,} vertices that no face uses")


def _refuse_unless_cloud(text: bytes) -> None:
    """Vertices alone are a scan, unless something shows that faces were to follow."""
    if promised := _promised_faces(text):
        raise cut_short(0, promised, "faces")
    if _has_line(text, b"l") or _has_line(text, b"curv"):
        raise Refusal("no geometry: it has only lines and curves, no faces")
    if _stops_in_a_line(text) and (b"mtllib" in text[:2000] or _has_line(text, b"vt")):
        raise Refusal("cut short: it has materials or texture coordinates, but no faces")


def _stops_in_a_line(text: bytes) -> bool:
    return not text.endswith((b"\n", b"\r"))


def _promised_faces(text: bytes) -> int:
    """The count that MeshLab and others put in an opening comment, or 0."""
    match = re.search(rb"(?i)# *(?:faces: *(\d{1,12})|(\d{1,12}) (?:faces|triangles))", text[:2000])
    return int(match[1] or match[2]) if match else 0


def _has_line(text: bytes, keyword: bytes) -> bool:
    return len(read_rows(text, keyword=keyword, keep=0)) > 0
