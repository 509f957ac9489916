"""Checks on a STEP file's text before Open CASCADE sees it.

Given a damaged file, Open CASCADE leaves faces out without a word, or crashes. It would also
open any other file that this one names.
"""

import re
import string
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter

import numpy as np

from shapeseek.readers import limits
from shapeseek.readers.refusal import Refusal, quoted

# Exporters forget to double the quote in "Bob's", so a string ends only before "," or ")".
_STRING_OR_COMMENT = re.compile(rb"'[^']*+(?:'(?!\s*[,)])[^']*+)*+(?:'|\Z)|/\*.*?(?:\*/|\Z)", re.S)
_PRINTABLE = string.printable.encode()
_DEFINITION = re.compile(rb"#(\d+)\s*=")
_REFERENCE = re.compile(rb"#(\d+)")
_SHELL = re.compile(rb"CLOSED_SHELL\s*\([\s,$]*\(([^)]*)")
# Entities that the shape depends on. Loose ends in colours and notes are common and harmless.
_SHAPING = re.compile(
    rb"\s*#\d+\s*=[\s(]*(?!\w*(?:STYLE|ANNOTATION|DRAUGHTING|FONT|PRESENTATION_LAYER|CAMERA))"
    rb"(?=\w*(?:BREP|SHELL|FACE|LOOP|EDGE|VERTEX|CURVE|LINE|CIRCLE|ELLIPSE|PLANE|AXIS|VECTOR"
    rb"|POINT|DIRECTION|ASSEMBLY|TRANSFORMATION|SHAPE_REPRESENTATION|SHAPE_DEFINITION))"
)
_USAGE = re.compile(rb"NEXT_ASSEMBLY_USAGE_OCCURRENCE\s*\([^#;]*#(\d+)\s*,\s*#(\d+)")
_MAPPED_ITEM = re.compile(rb"#(\d+)\s*=\s*MAPPED_ITEM\s*\([^#;]*#(\d+)")
_MAP = re.compile(rb"#(\d+)\s*=\s*REPRESENTATION_MAP\s*\(\s*#\d+\s*,\s*#(\d+)")
_REPRESENTATION = re.compile(rb"#(\d+)\s*=\s*\w*SHAPE_REPRESENTATION\s*\([^(;]*\(([^)]*)")
_UNITS = {
    b"INCH": "in",
    b"FOOT": "ft",
    b"MICRO": "um",
    b"MILLI": "mm",
    b"CENTI": "cm",
    b".METRE.": "m",
}
_POINT = re.compile(
    rb"(CARTESIAN_POINT\s*\(\s*'[^']*'\s*,\s*\()([^,()]+),([^,()]+),([^,()]+)(?=\))"
)


def checked(text: bytes) -> tuple[bytes, int]:
    """The text that is safe to hand on, and the number of faces that its solids have."""
    start = re.search(rb"ISO-10303-21\s*;", text[:4096])
    if not start:
        raise Refusal("not a STEP file: it does not start with 'ISO-10303-21'")
    if (end := text.rfind(b"END-ISO-10303-21")) < 0:
        raise Refusal("cut short: it does not end with 'END-ISO-10303-21'")
    data = re.search(rb"ENDSEC\s*;", text)
    code = _STRING_OR_COMMENT.sub(b"", text[data.end() if data else 0 : end])
    if code.translate(None, _PRINTABLE):
        raise Refusal("damaged: it has binary data among its entities")
    _check_brackets(code)
    _check_references(code)
    _check_placements(code)

    if b"DOCUMENT" in code:
        other = re.search(rb"(?i)DOCUMENT(?:_FILE)?\s*\([^;]*?'([^';]*\.ste?p)'", text)
        if other or b"WITH_ASSOCIATED_DOCUMENTS" in code:
            example = f", such as {quoted(other[1])}" if other else ""
            raise Refusal(
                f"an assembly whose parts are in other files{example}: export it as one file"
            )
        text = text.replace(b"APPLIED_DOCUMENT_REFERENCE", b"UNFOLLOWED_REFERENCE")
    # Hidden bodies are left out, so with any of those the count says nothing.
    shells = [] if b"INVISIBILITY" in code else _SHELL.findall(code)
    return text, sum(faces.count(b"#") for faces in shells)


def _check_brackets(code: bytes) -> None:
    letters = np.frombuffer(code, np.uint8)
    ends = np.flatnonzero(letters == ord(";"))
    opened, closed = (np.searchsorted(np.flatnonzero(letters == c), ends) for c in b"()")
    for index in np.flatnonzero(np.diff(opened - closed, prepend=0)):
        entity = code[ends[index - 1] + 1 if index else 0 : ends[index]]
        if _SHAPING.match(entity):
            raise Refusal(f"damaged: its brackets do not match in {quoted(entity.strip())}")


def _check_references(code: bytes) -> None:
    missing = set(_REFERENCE.findall(code)).difference(_DEFINITION.findall(code))
    if missing:
        for entity in filter(_SHAPING.match, code.split(b";")):
            if lost := missing.intersection(_REFERENCE.findall(entity)):
                raise Refusal(f"damaged: it uses entity #{int(min(lost))}, which it does not hold")


def _check_placements(code: bytes) -> None:
    """A few nested lines can ask for billions of parts, and Open CASCADE would place them all."""
    holds: dict[bytes, list[bytes]] = defaultdict(list)
    for assembly, part in _USAGE.findall(code):
        holds[assembly].append(part)
    if items := dict(_MAPPED_ITEM.findall(code)):  # the older way to place a shape
        maps = dict(_MAP.findall(code))
        for shape, listed in _REPRESENTATION.findall(code):
            holds[shape] += [
                maps.get(items[n], n) for n in _REFERENCE.findall(listed) if n in items
            ]
    counts: dict[bytes, int] = {}
    try:
        for one in TopologicalSorter(holds).static_order():
            counts[one] = sum(counts[part] for part in holds.get(one, ())) or 1
            limits.STEP_PLACEMENTS.check(counts[one])
    except CycleError:
        raise Refusal("damaged: one of its parts contains itself") from None


def length_unit(text: bytes) -> str | None:
    """That of the first context of shapes. An inch is defined in another unit, so look it up."""
    context = re.search(rb"GLOBAL_UNIT_ASSIGNED_CONTEXT\s*\(\s*\(([^)]*)", text)
    for number in _REFERENCE.findall(context[1])[:8] if context else []:
        entity = re.search(rb"#%s\s*=([^;]*)" % number, text)
        if entity and b"LENGTH_UNIT" in entity[1]:
            return next((u for word, u in _UNITS.items() if word in entity[1].upper()), None)
    return None


def centred(text: bytes) -> bytes:
    """The same model with its median point moved to the origin."""
    points = np.array([[float(value) for value in point[1:]] for point in _POINT.findall(text)])
    moved = iter((points - np.median(points, axis=0)).tolist())
    return _POINT.sub(lambda point: point[1] + b"%.12f,%.12f,%.12f" % (*next(moved),), text)
