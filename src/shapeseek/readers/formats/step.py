"""STEP, tessellated by Open CASCADE through cascadio. Lengths become millimetres."""

import cascadio
import numpy as np

from shapeseek.geometry import Scene
from shapeseek.geometry.pose import corners
from shapeseek.readers.building import flatten
from shapeseek.readers.formats import step_text
from shapeseek.readers.formats.gltf import root_node
from shapeseek.readers.formats.gltf_document import unpack
from shapeseek.readers.native import silenced
from shapeseek.readers.refusal import Refusal
from shapeseek.readers.scene_graph import Node, resolve, scaling
from shapeseek.readers.text import plain_text

# A circle gets 63 sides, which stray from it by 0.12% of its radius, at any size.
_ANGLE, _SAG = 0.2, 0.02
# Slivers and pointed tips may give no triangles. Any more than this would leave holes.
_SPARE_FACES = 0.05
# The triangles come back as float32, which is too coarse this many sizes away from the origin.
_FAR = 500


def read(data: bytes) -> Scene:
    text, face_count = step_text.checked(plain_text(data))
    glb, units = _tessellate(text), step_text.length_unit(text)
    boxes = _face_boxes(glb)
    if not len(boxes):
        raise Refusal("no geometry: it holds no solids or surfaces that can be read")
    if len(boxes) < (1 - _SPARE_FACES) * face_count:
        raise Refusal(f"damaged: only {len(boxes):,} of its {face_count:,} faces can be built")

    low, high = boxes.min(axis=(0, 1)), boxes.max(axis=(0, 1))
    if np.abs(boxes).max() < _FAR * (high - low).max():
        return _in_millimetres(glb, units)
    centred = _tessellate(step_text.centred(text))
    near = flatten(_in_millimetres(centred, units))
    shift = 1000 * (low + high) / 2 - (corners(near).min(axis=0) + near.extents / 2)
    return _in_millimetres(centred, units, shift)


def _in_millimetres(glb: bytes, stated: str | None, shift: np.ndarray | float = 0) -> Scene:
    matrix = scaling(1000)
    matrix[:3, 3] = shift
    return resolve(Node(children=[(matrix, root_node(glb, {}))]), "mm", stated)


def _tessellate(text: bytes) -> bytes:
    """A GLB in metres, with one primitive for each face."""
    with silenced():
        return cascadio.to_glb_bytes(
            text,
            tol_linear=_SAG,
            tol_angular=_ANGLE,
            tol_relative=True,
            merge_primitives=False,
            use_parallel=False,  # the other cores have files of their own
        )


def _face_boxes(glb: bytes) -> np.ndarray:
    """(F, 2, 3): the lowest and highest corner of each face that gave triangles."""
    document = unpack(glb)[0] if glb else {}
    accessors = [
        document["accessors"][primitive["attributes"]["POSITION"]]
        for mesh in document.get("meshes", [])
        for primitive in mesh["primitives"]
        if primitive.get("mode", 4) == 4
    ]
    return np.array([(accessor["min"], accessor["max"]) for accessor in accessors])
