"""STL, binary and text. Corners at the same position become one vertex."""

import re

import numpy as np

from shapeseek.geometry import Mesh, Scene
from shapeseek.geometry.bodies import distinct_rows
from shapeseek.readers import limits
from shapeseek.readers.building import mesh_scene
from shapeseek.readers.detection import is_exact_binary_stl
from shapeseek.readers.polygons import triangulate
from shapeseek.readers.refusal import Refusal, cut_short
from shapeseek.readers.text import fault, plain_text, read_rows

_HEADER = 84
_RECORD = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attribute", "<u2")])


def read(data: bytes) -> Scene:
    # Many binary files start with "solid" too, so that word says nothing.
    opening = data[:1000]
    is_text = b"\0" not in opening or re.search(rb"(?i)outer\s+loop", opening.replace(b"\0", b""))
    if is_text and not is_exact_binary_stl(data):
        return _read_text(plain_text(data))
    return mesh_scene(*_read_binary(data))


def encode(mesh: Mesh) -> bytes:
    """As binary STL. Programs work the normals out from the corners."""
    records = np.zeros(len(mesh.faces), _RECORD)
    records["corners"] = mesh.triangles
    return bytes(80) + len(records).to_bytes(4, "little") + records.tobytes()


def _read_binary(data: bytes) -> tuple[np.ndarray, np.ndarray]:
    if len(data) < _HEADER:
        raise Refusal("cut short: it ends inside its header")
    declared = int.from_bytes(data[80:_HEADER], "little")
    held, spare = divmod(len(data) - _HEADER, _RECORD.itemsize)
    if declared > held:
        raise cut_short(held, declared, "triangles")
    limits.FACES.check(declared or held)
    records = np.frombuffer(data, _RECORD, held, _HEADER)

    # Writers that stream leave the count at zero or too low. Anything else after it is padding.
    if not declared and spare > 2:
        raise Refusal("cut short: it ends in the middle of a triangle")
    if declared and not (held > declared and not spare and _are_triangles(records[declared:])):
        records = records[:declared]
    if len(records) > 10 and not any(records[-10:].tobytes()):
        raise Refusal("cut short: it ends in zero bytes")
    vertices, corners = distinct_rows(records["corners"].astype(np.float64).reshape(-1, 3))
    return vertices, corners.reshape(-1, 3)


def _are_triangles(records: np.ndarray) -> bool:
    """Whether these bytes have the unit or zero normals of real triangles, and are not blank."""
    lengths = np.linalg.norm(records["normal"].astype(np.float64), axis=1)
    sound = (lengths == 0) | (np.abs(lengths - 1) < 0.01)
    return bool(sound.all() and records["corners"][-1].any())


def _read_text(text: bytes) -> Scene:
    if not re.search(rb"(?i)solid|facet", text[:2000]):
        raise Refusal("not an STL file: it is neither binary STL nor text with facets")
    if re.search(rb"(?i)outer\s+loop[ \t]+vertex", text[:2000]):  # not a line for each keyword
        text = re.sub(rb"(?i)\s(?=(outer|vertex|endloop)\s)", b"\n", text)
    points = read_rows(text, keyword=b"vertex", keep=3)
    if not len(points):
        raise Refusal("no geometry: it has no facets")
    # Without its closing line, a file cut between two facets looks like any other.
    if not re.search(rb"(?i)end\s*solid", text[points.offsets[-1] :]):
        raise Refusal("cut short: it does not end with 'endsolid'")

    loops = read_rows(text, keyword=b"outer", keep=0, limit=limits.FACES).offsets
    sizes = np.diff(np.searchsorted(points.offsets, loops), append=len(points))
    if sizes.sum() != len(points):
        raise fault(text, int(points.offsets[0]), "is outside any 'outer loop'")
    if (sizes < 3).any():
        raise fault(text, int(loops[sizes.argmin()]), "starts a facet with under three vertices")
    vertices, corners = distinct_rows(points.columns(0, 1, 2))
    return mesh_scene(vertices, triangulate(vertices, corners, sizes))
