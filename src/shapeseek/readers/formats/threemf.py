"""3MF, also as slicers save it: what the build would print, in millimetres."""

import io
from unicodedata import normalize
from urllib.parse import unquote
from xml.etree.ElementTree import Element

import numpy as np

from shapeseek.geometry import Mesh, Scene, Shape
from shapeseek.geometry.units import millimetres_per
from shapeseek.readers import limits
from shapeseek.readers.archives import Archive
from shapeseek.readers.formats.threemf_model import Model, Object, Reference
from shapeseek.readers.formats.threemf_volumes import (
    Role,
    bambu_roles,
    printed,
    prusa_roles,
    slicer_settings,
)
from shapeseek.readers.markup import parse_tree
from shapeseek.readers.refusal import Refusal, quoted
from shapeseek.readers.scene_graph import Node, built_once, mesh_piece, resolve, scaling

_UNITS = {
    "micron": "um",
    "millimeter": "mm",
    "centimeter": "cm",
    "inch": "in",
    "foot": "ft",
    "meter": "m",
}


def read(data: bytes) -> Scene:
    return _Package(Archive(io.BytesIO(data))).scene()


class _Package:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._names = {_key(name): name for name in archive.sizes}
        self._unpacked = self._volume_faces = 0
        self._models: dict[str, Model] = {}
        self._object = built_once(self._build_object)
        self._root = self._find_root()
        self._bambu_roles = bambu_roles(self._settings("metadata/model_settings.config"))
        self._prusa_roles = prusa_roles(self._settings("metadata/slic3r_pe_model.config"))

    def scene(self) -> Scene:
        model = self._model(self._root)
        if model.unit not in _UNITS:
            raise Refusal(f"damaged: its unit of length is {quoted(model.unit)}")
        items = model.build or model.unprinted
        if not items and any(name.endswith(".gcode") for name in self._names):
            raise Refusal("no geometry: a sliced print job, which holds only G-code")
        build = Node(children=self._place(self._root, items or _top_objects(model)))
        units = _UNITS[model.unit]
        return resolve(Node(children=[(scaling(millimetres_per(units)), build)]), "mm", units, "z")

    def _place(self, file: str, references: list[Reference]) -> list[tuple[np.ndarray, Node]]:
        return [(r.matrix, self._object((_key(r.file or file), r.id))) for r in references]

    def _build_object(self, key: tuple[str, str]) -> Node:
        file, name = key
        part = self._part(file, name)
        if part.is_helper:
            return Node()
        runs = self._prusa_roles.get(name, []) if file == self._root else []
        roles = [
            self._bambu_roles.get((name, one.id), Role.PART) if file == self._root else Role.PART
            for one in part.components
        ]
        pieces: list[Shape] = [*printed(_volumes(part, runs))]
        if Role.NEGATIVE not in roles:
            kept = [c for c, role in zip(part.components, roles, strict=True) if role is Role.PART]
            return Node(pieces, self._place(file, kept), part.name)
        placed = [self._placed_volume(file, one) for one in part.components]
        return Node([*pieces, *printed(zip(placed, roles, strict=True))], name=part.name)

    def _part(self, file: str, name: str) -> Object:
        part = self._model(file).objects.get(name)
        if part is None:
            raise Refusal(f"damaged: it uses object {quoted(name)}, which it does not hold")
        if part.feature and not part.is_helper:
            raise Refusal(f"it has {part.feature}, a 3MF extension that is not read")
        return part

    def _placed_volume(self, file: str, reference: Reference) -> Mesh:
        mesh = _mesh(self._part(_key(reference.file or file), reference.id))
        self._volume_faces += len(mesh.faces)
        limits.FACES.check(self._volume_faces)
        return Mesh(
            mesh.vertices @ reference.matrix[:3, :3].T + reference.matrix[:3, 3], mesh.faces
        )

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

    def _settings(self, file: str) -> Element:
        return slicer_settings(self._read(file) if file in self._names else b"")

    def _read(self, file: str) -> bytes:
        self._unpacked += self._archive.sizes[self._names[file]]
        limits.UNPACKED_BYTES.check(self._unpacked)
        return self._archive.read(self._names[file])


def _mesh(part: Object, faces: slice | np.ndarray = slice(None)) -> Mesh:
    vertices, triangles = (
        np.frombuffer(one).reshape(-1, 3) for one in (part.vertices, part.triangles)
    )
    return mesh_piece(vertices, triangles[faces])


def _volumes(part: Object, runs: list[tuple[slice, Role]]) -> list[tuple[Mesh, Role]]:
    """An object's own mesh, cut into the runs of triangles that have a role, and the rest."""
    rest = np.ones(len(np.frombuffer(part.triangles)) // 3, bool)
    for run, _ in runs:
        if not rest[run].all():
            raise Refusal("damaged: its volumes share triangles")
        rest[run] = False
    return [(_mesh(part, rest), Role.PART), *((_mesh(part, run), role) for run, role in runs)]


def _key(name: str) -> str:
    """Names in a package are URLs without case. macOS spells accents in its own way."""
    return normalize("NFC", unquote(name)).lower().removeprefix("./").lstrip("/")


def _top_objects(model: Model) -> list[Reference]:
    """What to show when the build is empty: each object that is no other's component."""
    inner = {c.id for part in model.objects.values() for c in part.components if not c.file}
    return [Reference(None, name, np.eye(4)) for name in model.objects if name not in inner]
