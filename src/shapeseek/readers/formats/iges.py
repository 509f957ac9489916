"""IGES. Lengths become millimetres."""

import re

from cascadio import FileType

from shapeseek.geometry import Scene
from shapeseek.readers.formats.brep import face_boxes, in_millimetres, tessellate
from shapeseek.readers.refusal import Refusal, cut_short

# Each record is 72 columns of data, its section's letter, and its number in that section.
_RECORD = re.compile(rb"[^\r\n]{72}[SGDPT][ \d]{6}\d")
_UNITS = {1: "in", 2: "mm", 4: "ft", 6: "m", 9: "um", 10: "cm"}
_UNIT_FIELD = 13
_FACES = (b"143", b"144", b"510")  # bounded and trimmed surfaces, and the faces of solids
_OTHER_FILE = b"416"


def read(data: bytes, fine: bool = False) -> Scene:
    records = _RECORD.findall(data.removeprefix(b"\xef\xbb\xbf"))  # columns count bytes
    sections = {letter: [r for r in records if r[72] == ord(letter)] for letter in "SGDPT"}
    if not sections["G"]:
        raise Refusal("not an IGES file in the usual form: it has no global section")
    if not sections["T"]:
        raise Refusal("cut short: its last record is missing")
    for letter, promised in re.findall(r"([DP]) *(\d+)", sections["T"][0][:32].decode()):
        if len(sections[letter]) < int(promised):
            raise cut_short(len(sections[letter]), int(promised), f"records of section {letter}")

    entries = sections["D"][::2]
    if any(entry[:8].strip() == _OTHER_FILE for entry in entries):
        raise Refusal("an assembly whose parts are in other files: export it as one file")
    glb = tessellate(b"\n".join([*records, b""]), FileType.IGES, fine)
    face_boxes(glb, sum(entry[:8].strip() in _FACES for entry in entries))
    return in_millimetres(glb, _unit(b"".join(record[:72] for record in sections["G"])), 1)


def _unit(section: bytes) -> str | None:
    """From the global section, whose strings start with their length: 5HINCH."""
    separator = section[2:3] if section.startswith(b"1H") else b","
    at = 0
    for _ in range(_UNIT_FIELD):
        if string := re.compile(rb" *(\d+)H").match(section, at):
            at = string.end() + int(string[1])
        at = section.find(separator, at) + 1
    flag = re.compile(rb" *(\d+)").match(section, at)
    return _UNITS.get(int(flag[1]), "mm") if flag else "in"
