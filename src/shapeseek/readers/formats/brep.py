"""Open CASCADE's own format, as text or binary. It states no unit; its programs use millimetres."""

import io
import re

from OCP.BinTools import BinTools
from OCP.BRep import BRep_Builder
from OCP.BRepTools import BRepTools
from OCP.TopoDS import TopoDS_Shape

from shapeseek.geometry import Scene
from shapeseek.readers.cad.assembly import scene_of
from shapeseek.readers.native import silenced
from shapeseek.readers.refusal import Refusal
from shapeseek.readers.text import plain_text


def read(data: bytes) -> Scene:
    shape = TopoDS_Shape()
    with silenced():
        if b"Open CASCADE Topology V" in data[:64]:
            BinTools.Read_s(shape, io.BytesIO(data))
        elif b"CASCADE Topology V" not in (text := plain_text(data))[:256]:
            raise Refusal("not a BREP file: it does not start with 'CASCADE Topology'")
        elif not re.search(rb"\*\s+[-+ie]1 \d+\s", text[-4096:] + b"\n"):
            raise Refusal("cut short: it does not end with its shape")
        else:
            BRepTools.Read_s(shape, io.BytesIO(text), BRep_Builder())
        return scene_of(shape, None, {}, ())
