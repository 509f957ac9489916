"""FBX 6 and 7: each mesh that is shown, where its node puts it, with lengths and axes as stored."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field

import numpy as np

from shapeseek.geometry import Axis, PointCloud, Scene
from shapeseek.geometry.units import unit_name
from shapeseek.readers import limits
from shapeseek.readers.formats.fbx_poses import ORIGIN, Pose, child_pose, mesh_matrix
from shapeseek.readers.formats.fbx_records import Properties, Record, is_on, parse, properties
from shapeseek.readers.polygons import triangulate
from shapeseek.readers.refusal import Refusal, quoted
from shapeseek.readers.scene_graph import Node, mesh_piece, resolve

# The names by which game engines know collision hulls and levels of detail.
_HULL = re.compile(r"(?:UCX|UBX|USP|UCP|MCDCX)_|.*[-_](?i:(?:conv)?colonly)$")
_LEVEL = re.compile(r"(?i)(.*?)[-_ .]?(?<![a-z])LOD_?(\d{1,3})$")
_AXES: dict[object, Axis] = {0: "x", 1: "y", 2: "z"}


@dataclass(eq=False)
class _Model:
    name: str
    own: Properties
    record: Record
    geometries: list[Record] = field(default_factory=list)
    parent: "_Model | None" = None
    is_coarser: bool = False  # a lower level of detail than another model
    _pose: Pose | None = None

    def pose(self, depth: int = 0) -> Pose:
        limits.SCENE_NESTING.check(depth)
        if self._pose is None:
            self._pose = child_pose(
                self.parent.pose(depth + 1) if self.parent else ORIGIN, self.own
            )
        return self._pose

    def is_shown(self, depth: int = 0) -> bool:
        limits.SCENE_NESTING.check(depth)
        if self.is_coarser or _HULL.match(self.name):
            return False
        if not is_on(self.own, b"Visibility") or not is_on(self.own, b"Show"):
            return False
        inherits = is_on(self.own, b"Visibility Inheritance")
        return not (self.parent and inherits) or self.parent.is_shown(depth + 1)


def read(data: bytes) -> Scene:
    root = parse(data)
    models = _models(root)
    _mark_levels_of_detail(models)
    # A file of nothing but a hull, or whose every mesh is hidden, is still that shape.
    placed = _placed([model for model in models if model.is_shown()]) or _placed(models)
    settings = _settings(root)
    factor = settings.get(b"UnitScaleFactor")  # in centimetres
    units = unit_name(10 * float(factor[0])) if factor else None
    return resolve(Node(children=placed), units, up=_AXES.get(settings.get(b"UpAxis", [None])[0]))


def _models(root: Record) -> list[_Model]:
    """A record's first value is its key: a number in version 7, and a name in version 6."""
    defaults, objects = _model_defaults(root), root.first(b"Objects")
    geometries = {record.values[0]: record for record in objects.all(b"Geometry")}
    models: dict[Hashable, list[_Model]] = defaultdict(list)
    for record in objects.all(b"Model"):
        model = _Model(_name(record), defaults | properties(record), record)
        models[record.values[0]].append(model)
    levels: dict[_Model, list[_Model]] = defaultdict(list)
    linked: Counter[Hashable] = Counter()
    for link in root.first(b"Connections").children:
        kind, child, key = link.values[:3]
        parents = models.get(key, [])
        if kind == b"OO" and child in models:
            # Models that share a name are linked in the order that they are listed.
            model = models[child][min(linked[child], len(models[child]) - 1)]
            linked[child] += 1
            if parents := [parent for parent in parents if parent is not model]:
                model.parent = _only(parents)
                if model.parent.record.values[-1] == b"LodGroup":
                    levels[model.parent].append(model)
        elif kind == b"OO" and child in geometries and parents:
            _only(parents).geometries.append(geometries[child])
    for _, *coarser in levels.values():
        for model in coarser:
            model.is_coarser = True
    return [model for same_key in models.values() for model in same_key]


def _only(parents: list[_Model]) -> _Model:
    if len(parents) > 1:
        raise Refusal(
            f"several of its models are called {quoted(parents[0].name)}, so it does not say which "
            "holds what: rename them, or save it as FBX 7"
        )
    return parents[0]


def _mark_levels_of_detail(models: list[_Model]) -> None:
    """Of the models called "chair_LOD0", "chair_LOD1" and so on, all but the finest."""
    named = [(model, level) for model in models if (level := _LEVEL.match(model.name))]
    finest = {level[1]: int(level[2]) for _, level in sorted(named, key=lambda n: -int(n[1][2]))}
    finest |= {model.name: 0 for model in models}
    for model, level in named:
        model.is_coarser |= int(level[2]) > finest[level[1]]


def _placed(models: list[_Model]) -> list[tuple[np.ndarray, Node]]:
    """Each mesh with its (4, 4) matrix."""
    meshes: dict[int, Node] = {}
    placed = []
    for model in models:
        for source in [model.record, *model.geometries]:  # version 6 keeps the mesh in the model
            if id(source) not in meshes:
                meshes[id(source)] = _mesh(source)
                meshes[id(source)].name = model.name
            if meshes[id(source)].pieces:
                placed.append((mesh_matrix(model.pose(), model.own), meshes[id(source)]))
    return placed


def _settings(root: Record) -> Properties:
    """Version 6 keeps them among its objects."""
    holders = root.first(b"Objects"), root
    old, new = (properties(holder.first(b"GlobalSettings")) for holder in holders)
    return old | new


def _name(model: Record) -> str:
    """From "Model::name" in text files, and from "name\\0\\1Model" in binary ones."""
    label = next((value for value in model.values if isinstance(value, bytes)), b"")
    return label.partition(b"\0\1")[0].removeprefix(b"Model::").decode(errors="replace")


def _mesh(record: Record) -> Node:
    if record.values[-1] in (b"NurbsSurface", b"TrimNurbsSurface", b"Nurb", b"Patch"):
        raise Refusal("it has NURBS surfaces, which are not read from FBX: export polygons")
    vertices = np.ravel(record.first(b"Vertices").values).reshape(-1, 3)
    corners = np.ravel(record.first(b"PolygonVertexIndex").values).astype(np.int64)
    if not len(vertices):
        return Node()
    if not len(corners):
        return Node([PointCloud(vertices)])
    # A polygon's last corner is stored with its bits inverted.
    ends = np.flatnonzero(corners < 0)
    corners[ends] = ~corners[ends]
    sizes = np.diff(np.union1d(ends, [len(corners) - 1]), prepend=-1)
    return Node([mesh_piece(vertices, triangulate(vertices, corners, sizes))])


def _model_defaults(root: Record) -> Properties:
    for kind in root.first(b"Definitions").all(b"ObjectType"):
        if kind.values == [b"Model"]:
            return properties(kind.first(b"PropertyTemplate"))
    return {}
