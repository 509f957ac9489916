"""Exact CAD surfaces as triangles, by Open CASCADE through cascadio."""

from dataclasses import replace

import cascadio
import numpy as np

from shapeseek.geometry import Scene
from shapeseek.readers.formats.gltf import root_node
from shapeseek.readers.formats.gltf_document import unpack
from shapeseek.readers.native import silenced
from shapeseek.readers.refusal import Refusal
from shapeseek.readers.scene_graph import Node, resolve, scaling

# A circle gets 63 sides, which stray from it by 0.12% of its radius, at any size.
_ANGLE = 0.2
# Shares of each edge. At the usual sag, a few facets of a free-form face cut corners.
_SAG, _FINE_SAG = 0.02, 0.002
# Slivers and pointed tips may give no triangles. Any more than this would leave holes.
_SPARE_FACES = 0.05


def tessellate(text: bytes, file_type: cascadio.FileType, fine: bool) -> bytes:
    """A GLB in metres for STEP and in millimetres for IGES, with one primitive for each face."""
    with silenced():
        return cascadio.to_glb_bytes(
            text,
            file_type,
            tol_linear=_FINE_SAG if fine else _SAG,
            tol_angular=_ANGLE,
            tol_relative=True,
            merge_primitives=False,
            use_parallel=False,  # the other cores have files of their own
        )


def face_boxes(glb: bytes, face_count: int) -> np.ndarray:
    """(F, 2, 3): the lowest and highest corner of each face that gave triangles.

    Refuses a file in which too few of its `face_count` did.
    """
    document = unpack(glb)[0] if glb else {}
    accessors = [
        document["accessors"][primitive["attributes"]["POSITION"]]
        for mesh in document.get("meshes", [])
        for primitive in mesh["primitives"]
        if primitive.get("mode", 4) == 4
    ]
    if not accessors:
        raise Refusal("no geometry: it holds no solids or surfaces that can be read")
    if len(accessors) < (1 - _SPARE_FACES) * face_count:
        raise Refusal(f"damaged: only {len(accessors):,} of its {face_count:,} faces can be built")
    return np.array([(accessor["min"], accessor["max"]) for accessor in accessors])


def in_millimetres(
    glb: bytes, stated: str | None, scale: float, shift: np.ndarray | float = 0
) -> Scene:
    matrix = scaling(scale)
    matrix[:3, 3] = shift
    scene = resolve(Node(children=[(matrix, root_node(glb, {}))]), "mm", stated)
    return replace(scene, is_cad=True)
