"""STEP. Lengths become millimetres."""

import re

from OCP.collections import Sequence_TCollection_AsciiString

from shapeseek.geometry import Scene
from shapeseek.readers.cad.assembly import scene_of
from shapeseek.readers.cad.step_faults import check_entities, check_shapes
from shapeseek.readers.cad.step_labels import hidden_in, names_of
from shapeseek.readers.cad.step_model import StepModel
from shapeseek.readers.native import silenced
from shapeseek.readers.refusal import Refusal
from shapeseek.readers.text import plain_text

_UNITS = {"inch": "in", "foot": "ft", "micro": "um", "milli": "mm", "centi": "cm", "met": "m"}


def read(data: bytes) -> Scene:
    text = plain_text(data)
    if not (start := re.search(rb"ISO-10303-21\s*;", text[:4096])):
        raise Refusal("not a STEP file: it does not start with 'ISO-10303-21'")
    if (end := text.rfind(b"END-ISO-10303-21")) < 0:
        raise Refusal("cut short: it does not end with 'END-ISO-10303-21'")
    if b"\0" in text[text.find(b"ENDSEC") : end]:
        raise Refusal("damaged: it has binary data among its entities")
    with silenced():
        model = StepModel(text[start.start() :])
        check_entities(model)
        shape = model.build()
        check_shapes(model)
        return scene_of(shape, _stated_unit(model), names_of(model), hidden_in(model))


def _stated_unit(model: StepModel) -> str | None:
    lengths, *angles = (Sequence_TCollection_AsciiString() for _ in range(3))
    model.reader.FileUnits(lengths, *angles)
    name = lengths.First().ToCString().lower() if lengths.Length() else ""
    return next((unit for word, unit in _UNITS.items() if word in name), None)
