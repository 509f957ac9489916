"""3MF, also as slicers save it: what the build would print, in millimetres."""

import io
from collections import defaultdict
from urllib.parse import unquote
from xml.etree.ElementTree import Element

import numpy as np

from shapeseek.geometry import Scene, Shape
from shapeseek.readers import limits
from shapeseek.readers.archives import Archive
from shapeseek.readers.formats.threemf_model import Model, Reference
from shapeseek.readers.markup import parse_tree
from shapeseek.readers.refusal import Refusal, quoted
from shapeseek.readers.scene_graph import Node, built_once, mesh_piece, resolve, scaling

_MILLIMETRES = {
    "micron": 0.001,
    "millimeter": 1.0,
    "centimeter": 10.0,
    "inch": 25.4,
    "foot": 304.8,
    "meter": 1000.0,
}


def read(data: bytes) -> Scene:
    return _Package(Archive(io.BytesIO(data))).scene()


class _Package:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._names = {_key(name): name for name in archive.entries}
        self._unpacked = 0
        self._models: dict[str, Model] = {}
        self._object = built_once(self._build_object)
        self._root = self._find_root()
        self._helper_parts = _bambu_helpers(self._optional("metadata/model_settings.config"))
        self._helper_faces = _prusa_helpers(self._optional("metadata/slic3r_pe_model.config"))

    def scene(self) -> Scene:
        model = self._model(self._root)
        if model.unit not in _MILLIMETRES:
            raise Refusal(f"damaged: its unit of length is {quoted(model.unit)}")
        if not model.build and any(name.endswith(".gcode") for name in self._names):
            raise Refusal("no geometry: a sliced print job, which holds only G-code")
        build = Node(children=self._place(self._root, model.build or _top_objects(model)))
        return resolve(Node(children=[(scaling(_MILLIMETRES[model.unit]), build)]), "mm")

    def _place(self, file: str, references: list[Reference]) -> list[tuple[np.ndarray, Node]]:
        return [(r.matrix, self._object((_key(r.file or file), r.id))) for r in references]

    def _build_object(self, key: tuple[str, str]) -> Node:
        file, name = key
        part = self._model(file).objects.get(name)
        if part is None:
            raise Refusal(f"damaged: it uses object {quoted(name)}, which it does not hold")
        if part.is_helper:
            return Node()
        if part.feature:
            raise Refusal(f"it has {part.feature}, a 3MF extension that is not read")
        faces = np.frombuffer(part.triangles).reshape(-1, 3)
        components = part.components
        if file == self._root:
            components = [c for c in components if (name, c.id) not in self._helper_parts]
            if name in self._helper_faces:
                keep = np.ones(len(faces), bool)
                for run in self._helper_faces[name]:
                    keep[run] = False
                faces = faces[keep]
        vertices = np.frombuffer(part.vertices).reshape(-1, 3)
        pieces: list[Shape] = [mesh_piece(vertices, faces)] if len(faces) else []
        return Node(pieces, self._place(file, components), part.name)

    def _find_root(self) -> str:
        for link in self._optional("_rels/.rels"):
            if link.get("Type", "").endswith("/3dmodel"):
                return _key(link.get("Target", ""))
        if "3d/3dmodel.model" not in self._names:
            raise Refusal("a ZIP archive, but not a 3MF: rename it to .zip to read what it holds")
        return "3d/3dmodel.model"

    def _model(self, file: str) -> Model:
        if file not in self._models:
            if any("keystore" in name for name in self._names):
                raise Refusal("it is encrypted (3MF secure content), which is not read")
            if file not in self._names:
                raise Refusal(f"damaged: its model file {quoted(file)} is missing")
            self._models[file] = Model(self._read(file))
        return self._models[file]

    def _optional(self, file: str) -> Element:
        return parse_tree(self._read(file)) if file in self._names else Element("missing")

    def _read(self, file: str) -> bytes:
        self._unpacked += self._archive.entries[self._names[file]].file_size
        limits.UNPACKED_BYTES.check(self._unpacked)
        return self._archive.read(self._names[file])


def _key(name: str) -> str:
    """Names in a package are URLs without case, and come out of the XML parser as Latin-1."""
    if all(ord(letter) < 256 for letter in name):
        name = unquote(name.encode("latin-1"))
    return name.lower().removeprefix("./").lstrip("/")


def _top_objects(model: Model) -> list[Reference]:
    """What to show when the build is empty: each object that is no other's component."""
    inner = {c.id for part in model.objects.values() for c in part.components if not c.file}
    return [Reference(None, name, np.eye(4)) for name in model.objects if name not in inner]


def _bambu_helpers(settings: Element) -> set[tuple[str | None, str | None]]:
    """Bambu Studio and OrcaSlicer mark the components that are modifiers, blockers and such."""
    return {
        (whole.get("id"), part.get("id"))
        for whole in settings.findall("object")
        for part in whole.findall("part")
        if part.get("subtype", "normal_part") != "normal_part"
    }


def _prusa_helpers(settings: Element) -> dict[str | None, list[slice]]:
    """PrusaSlicer keeps its modifiers in the object's own mesh, and lists their triangles."""
    runs = defaultdict(list)
    for whole in settings.findall("object"):
        for volume in whole.findall("volume"):
            notes = {note.get("key"): note.get("value") for note in volume.findall("metadata")}
            if notes.get("volume_type", "ModelPart") != "ModelPart" or notes.get("modifier") == "1":
                first, last = int(volume.attrib["firstid"]), int(volume.attrib["lastid"])
                runs[whole.get("id")].append(slice(first, last + 1))
    return runs
