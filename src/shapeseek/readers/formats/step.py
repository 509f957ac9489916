"""STEP. Lengths become millimetres."""

import numpy as np
from cascadio import FileType

from shapeseek.geometry import Scene
from shapeseek.geometry.pose import corners
from shapeseek.readers.building import flatten
from shapeseek.readers.formats import step_text
from shapeseek.readers.formats.brep import face_boxes, in_millimetres, tessellate
from shapeseek.readers.text import plain_text

# The triangles come back as float32, which is too coarse this many sizes away from the origin.
_FAR = 500


def read(data: bytes, fine: bool = False) -> Scene:
    text, face_count = step_text.checked(plain_text(data))
    glb, units = tessellate(text, FileType.STEP, fine), step_text.length_unit(text)
    boxes = face_boxes(glb, face_count)
    low, high = boxes.min(axis=(0, 1)), boxes.max(axis=(0, 1))
    if np.abs(boxes).max() < _FAR * (high - low).max():
        return in_millimetres(glb, units, 1000)
    centred = tessellate(step_text.centred(text), FileType.STEP, fine)
    near = flatten(in_millimetres(centred, units, 1000))
    shift = 1000 * (low + high) / 2 - (corners(near).min(axis=0) + near.extents / 2)
    return in_millimetres(centred, units, 1000, shift)
