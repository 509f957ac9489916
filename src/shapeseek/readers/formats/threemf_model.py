"""One model file of a 3MF package: its objects and its build, as they are written."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from shapeseek.readers import limits
from shapeseek.readers.markup import local_name, parse_events
from shapeseek.readers.refusal import Refusal, quoted
from shapeseek.readers.text import read_numbers

# Elements of extensions that define shape by something other than triangles.
_FEATURES = {
    "beamlattice": "a beam lattice",
    "booleanshape": "boolean operations",
    "displacementmesh": "a displacement mesh",
    "levelset": "a level set",
}
# By their namespaces: the extensions that are read, that leave the shape as it is, or whose use by
# an object is refused as one of the features above.
_KNOWN_EXTENSION = re.compile(
    r"https?://schemas\.(microsoft\.com/3dmanufacturing|3mf\.io(/3dmanufacturing)?)/(core|production"
    r"|material|slice|trianglesets|beamlattice|booleanoperations|displacement|volumetric|implicit"
    r"|securecontent)/"
)
_CURA_HELPERS = ("anti_overhang_mesh", "support_mesh", "cutting_mesh", "infill_mesh")


class Reference(NamedTuple):
    file: str | None  # None: the file that holds the reference
    id: str
    matrix: np.ndarray  # (4, 4)


@dataclass
class Object:
    name: str = ""
    is_helper: bool = False  # a support or a slicer's modifier, and no part of the shape
    feature: str = ""  # what it uses that is not read
    vertices: bytearray = field(default_factory=bytearray)  # float64, three for each vertex
    triangles: bytearray = field(default_factory=bytearray)  # float64, three for each triangle
    components: list[Reference] = field(default_factory=list)


class Model:
    """Parsed as a stream: a tree would take a kilobyte for each triangle."""

    def __init__(self, data: bytes) -> None:
        self.unit = "millimeter"
        self.objects: dict[str, Object] = {}
        self.build: list[Reference] = []
        self.unprinted: list[Reference] = []  # items that a slicer was told to leave out
        self._object = Object()
        self._coordinates: list[str] = []
        self._corners: list[str] = []
        self._in_slices = self._in_cura_setting = False
        self._triangle_count = 0
        parse_events(data, self._start, text=self._text, after_chunk=self._convert)

    def _start(self, name: str, values: dict[str, str]) -> None:
        if ":" in name:
            name = local_name(name)
        if name == "triangle":
            self._corners += values["v1"], values["v2"], values["v3"]
        elif name == "vertex":
            if not self._in_slices:
                self._coordinates += values["x"], values["y"], values["z"]
        elif name == "object":
            self._convert()
            is_helper = values.get("type") in ("other", "support", "solidsupport")
            self._object = Object(values.get("name", ""), is_helper)
            self.objects[values["id"]] = self._object
            self._in_slices = False
        elif name == "component":
            self._object.components.append(_reference(values))
            limits.PLACEMENTS.check(len(self._object.components))
        elif name == "item":
            is_printed = values.get("printable", "1").lower() not in ("0", "false")
            (self.build if is_printed else self.unprinted).append(_reference(values))
            limits.PLACEMENTS.check(len(self.build) + len(self.unprinted))
        elif name == "model":
            self.unit = values.get("unit", self.unit).lower()
            _check_extensions(values)
        elif name == "slicestack":
            self._in_slices = True
        elif name == "build":
            self._convert()
            self._object = Object()
        elif name == "metadata":
            self._in_cura_setting = local_name(values.get("name", "")) in _CURA_HELPERS
        elif name in _FEATURES:
            self._object.feature = _FEATURES[name]

    def _text(self, text: str) -> None:
        if self._in_cura_setting:
            self._object.is_helper |= text.strip().lower() in ("true", "1")
            self._in_cura_setting = False

    def _convert(self) -> None:
        self._triangle_count += len(self._corners) // 3
        limits.FACES.check(self._triangle_count)
        for words, numbers in (
            (self._coordinates, self._object.vertices),
            (self._corners, self._object.triangles),
        ):
            if words:
                values = read_numbers(" ".join(words))
                if len(values) != len(words):
                    raise Refusal("damaged: a vertex or triangle lacks a number")
                numbers += values.data
                words.clear()


def _check_extensions(model: dict[str, str]) -> None:
    for prefix in model.get("requiredextensions", "").split():
        namespace = model.get(f"xmlns:{prefix}", prefix)
        if not _KNOWN_EXTENSION.match(namespace):
            raise Refusal(f"it needs the 3MF extension {quoted(namespace)}, which is not read")


def _reference(values: dict[str, str]) -> Reference:
    matrix = np.eye(4)
    if values.get("transform", "").strip():
        matrix[:3] = read_numbers(values["transform"]).reshape(4, 3).T
    file = next((value for name, value in values.items() if local_name(name) == "path"), None)
    return Reference(file, values["objectid"], matrix)
