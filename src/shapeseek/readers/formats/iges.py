"""IGES. Lengths become millimetres."""

import re
import tempfile
from pathlib import Path

from OCP.IFSelect import IFSelect_RetDone
from OCP.IGESControl import IGESControl_Reader
from OCP.Interface import Interface_Static

from shapeseek.geometry import Scene
from shapeseek.geometry.units import unit_name
from shapeseek.readers.cad.assembly import scene_of
from shapeseek.readers.cad.topology import Same, faces_of, unplaced
from shapeseek.readers.cad.transfer import notes, shape_numbered, text_of, transfers
from shapeseek.readers.native import silenced
from shapeseek.readers.refusal import Refusal, cut_short

# Each record is 72 columns of data, its section's letter, and its number in that section.
_RECORD = re.compile(rb"[^\r\n]{72}[SGDPT][ \d]{6}\d")
_FACES = {
    114,
    118,
    120,
    122,
    128,
    140,
    143,
    144,
    510,
}  # surfaces, trimmed ones, and those of solids
_PARTS = {186, 308, 402}  # solids, subfigures and groups
_OTHER_FILE = b"416"


def read(data: bytes) -> Scene:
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
    # Open CASCADE reads this format only from a file.
    with silenced(), tempfile.TemporaryDirectory(prefix="shapeseek-") as folder:
        (path := Path(folder, "model.igs")).write_bytes(b"\n".join([*records, b""]))
        reader = _built(path, blanked_too=False)
        if not faces_of(reader.OneShape()):
            reader = _built(path, blanked_too=True)
        root, model, names = reader.OneShape(), reader.IGESModel(), {}
        for number in range(1, model.NbEntities() + 1):
            entity = model.Entity(number)
            is_named = entity.TypeNumber() in _PARTS and entity.HasName()
            if is_named and (shape := shape_numbered(reader, number)):
                names[Same(unplaced(shape))] = text_of(entity.NameValue())
        return scene_of(root, unit_name(model.GlobalSection().UnitValue()), names, ())


def _built(path: Path, blanked_too: bool) -> IGESControl_Reader:
    reader = IGESControl_Reader()
    reader.SetReadVisible(not blanked_too)
    Interface_Static.SetIVal_s("read.iges.onlyvisible", not blanked_too)  # inside groups too
    if reader.ReadFile(str(path)) != IFSelect_RetDone:
        raise Refusal("damaged: its entities do not parse")
    reader.TransferRoots()
    for entity, _ in notes(transfers(reader).CheckList(True), warnings=False):
        if entity and entity.TypeNumber() in _FACES:
            raise Refusal(f"damaged: a face, of type {entity.TypeNumber()}, cannot be built")
    return reader
