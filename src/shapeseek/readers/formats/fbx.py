"""FBX 6 and 7: every mesh where its node puts it, with lengths and axes as stored."""

from collections import defaultdict
from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np

from shapeseek.geometry import PointCloud, Scene
from shapeseek.geometry.units import unit_name
from shapeseek.readers import limits
from shapeseek.readers.formats.fbx_records import Record, parse
from shapeseek.readers.polygons import triangulate
from shapeseek.readers.refusal import Refusal
from shapeseek.readers.scene_graph import Node, mesh_piece, resolve

Properties = dict[bytes, list[Any]]

# The axes in the order that they are applied, for each value of RotationOrder.
_ORDERS = ("xyz", "xzy", "yzx", "yxz", "zxy", "zyx", "xyz")
_SCALE_ALONG_OWN_AXES, _PLAIN_PRODUCT, _WITHOUT_PARENT_SCALE = range(3)  # InheritType


class _Pose(NamedTuple):
    """A node in the world. Its scale stays apart, as children inherit it in several ways."""

    origin: np.ndarray  # (3,)
    axes: np.ndarray  # (3, 3)
    scale: np.ndarray  # (3,)
    inherited_scale: np.ndarray  # (3,): the part of `scale` that came from above


def read(data: bytes) -> Scene:
    root = parse(data)
    # The first value is a number in version 7 and a name in version 6; either is the key.
    objects = {r.values[0]: r for r in root.first(b"Objects").all(b"Model", b"Geometry")}
    parents: dict[Hashable, Hashable] = {}
    geometries = defaultdict(list)
    for link in root.first(b"Connections").children:
        kind, child, parent = link.values[:3]
        if kind == b"OO" and child in objects and parent in objects:
            if objects[child].name == b"Model":
                parents[child] = parent
            else:
                geometries[parent].append(child)

    defaults = _model_defaults(root)
    models = {k: defaults | _properties(r) for k, r in objects.items() if r.name == b"Model"}
    poses: dict[Hashable, _Pose] = {}

    def pose(key: Hashable, depth: int) -> _Pose:
        limits.SCENE_NESTING.check(depth)
        if key not in models:
            return _Pose(np.zeros(3), np.eye(3), np.ones(3), np.ones(3))
        if key not in poses:
            poses[key] = _child_pose(pose(parents.get(key), depth + 1), models[key])
        return poses[key]

    meshes: dict[Hashable, Node] = {}
    children = []
    for key in models:
        for source in [key, *geometries[key]]:  # version 6 keeps the mesh in the model itself
            if source not in meshes:
                meshes[source] = _mesh(objects[source])
                meshes[source].name = _name(objects[key])
            if meshes[source].pieces:
                children.append((_mesh_matrix(pose(key, 0), models[key]), meshes[source]))
    return resolve(Node(children=children), _units(root))


def _units(root: Record) -> str | None:
    """The file gives its unit in centimetres. Version 6 keeps that among its objects."""
    for holder in (root, root.first(b"Objects")):
        if factor := _properties(holder.first(b"GlobalSettings")).get(b"UnitScaleFactor"):
            return unit_name(10 * float(factor[0]))
    return None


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


def _properties(record: Record) -> Properties:
    lines = record.first(b"Properties70", b"Properties60").children
    return {line.values[0]: line.values[4 if line.name == b"P" else 3 :] for line in lines}


def _model_defaults(root: Record) -> Properties:
    for kind in root.first(b"Definitions").all(b"ObjectType"):
        if kind.values == [b"Model"]:
            return _properties(kind.first(b"PropertyTemplate"))
    return {}


def _vector(properties: Properties, name: bytes, default: float = 0.0) -> np.ndarray:
    return np.array([float(value) for value in properties.get(name, [default] * 3)[:3]])


def _rotation(degrees: np.ndarray, order: str = "xyz") -> np.ndarray:
    """(3, 3) from Euler angles (3,)."""
    result = np.eye(3)
    for axis in map("xyz".index, order):
        cross, angle = np.cross(np.eye(3), np.eye(3)[axis]), np.radians(degrees[axis])
        result = (np.eye(3) + np.sin(angle) * cross + (1 - np.cos(angle)) * cross @ cross) @ result
    return result


def _child_pose(parent: _Pose, own: Properties) -> _Pose:
    order = _ORDERS[int(own.get(b"RotationOrder", [0])[0])]
    turn = (
        _rotation(_vector(own, b"PreRotation"))
        @ _rotation(_vector(own, b"Lcl Rotation"), order)
        @ _rotation(_vector(own, b"PostRotation")).T
    )
    scale = _vector(own, b"Lcl Scaling", 1.0)
    # Scaling and turning each happen about a pivot of their own, and each has an offset.
    scale_pivot, turn_pivot = _vector(own, b"ScalingPivot"), _vector(own, b"RotationPivot")
    shift = _vector(own, b"ScalingOffset") + scale_pivot - scale * scale_pivot
    shift = _vector(own, b"RotationOffset") + turn_pivot + turn @ (shift - turn_pivot)
    origin = parent.origin + parent.axes @ (
        parent.scale * (shift + _vector(own, b"Lcl Translation"))
    )

    inheritance = own.get(b"InheritType", [_PLAIN_PRODUCT])[0]
    if inheritance == _PLAIN_PRODUCT:
        return _Pose(origin, parent.axes * parent.scale @ turn, scale, np.ones(3))
    inherited = parent.scale if inheritance == _SCALE_ALONG_OWN_AXES else parent.inherited_scale
    return _Pose(origin, parent.axes @ turn, scale * inherited, inherited)


def _mesh_matrix(pose: _Pose, own: Properties) -> np.ndarray:
    """(4, 4). The "geometric" transform moves a node's mesh but not its children."""
    linear = pose.axes * pose.scale
    matrix = np.eye(4)
    matrix[:3, 3] = pose.origin + linear @ _vector(own, b"GeometricTranslation")
    matrix[:3, :3] = linear @ _rotation(_vector(own, b"GeometricRotation"))
    matrix[:3, :3] *= _vector(own, b"GeometricScaling", 1.0)
    return matrix
