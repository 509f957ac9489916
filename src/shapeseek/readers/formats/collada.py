"""COLLADA (.dae): the meshes of its visual scene, with lengths and axes as stored."""

from contextlib import suppress
from urllib.parse import unquote
from xml.etree.ElementTree import Element

import numpy as np

from shapeseek.geometry import Axis, Scene
from shapeseek.geometry.units import unit_name
from shapeseek.readers import limits
from shapeseek.readers.building import checked_indices
from shapeseek.readers.markup import parse_tree
from shapeseek.readers.polygons import clip_ears, fans, strip, triangulate
from shapeseek.readers.refusal import Refusal, quoted
from shapeseek.readers.scene_graph import Node, built_once, mesh_piece, placement, resolve, scaling
from shapeseek.readers.text import read_numbers

_SURFACES = ("triangles", "polylist", "polygons", "trifans", "tristrips")
_UP: dict[str, Axis] = {"X_UP": "x", "Y_UP": "y", "Z_UP": "z"}
_INSTANCES = {
    "instance_geometry": ("geometry",),
    "instance_controller": ("controller",),
    "instance_node": ("node", "visual_scene"),
}


def read(data: bytes) -> Scene:
    root = parse_tree(data)
    if root.tag != "COLLADA":
        raise Refusal(f"not a COLLADA file: its XML starts with {quoted(root.tag)}")
    return _Document(root).scene()


class _Document:
    def __init__(self, root: Element) -> None:
        self._root = root
        # By tag as well, since exporters give a node and its geometry the same id.
        self._by_id = {(e.tag, e.get("id")): e for e in root.iter() if "id" in e.attrib}
        self._arrays: dict[Element, np.ndarray] = {}
        self._node = built_once(self._build)

    def scene(self) -> Scene:
        shown = self._root.find("scene/instance_visual_scene")
        tops = self._root.findall("library_visual_scenes/visual_scene")[:1]
        if shown is not None:
            tops = [self._find(shown.attrib["url"], "visual_scene")]
        tops = tops or self._root.findall("library_geometries/geometry")
        root = Node(children=[(np.eye(4), self._node(top)) for top in tops])
        up = _UP.get(self._root.findtext("asset/up_axis", "").strip().upper())
        return resolve(root, self._units(), up=up)

    def _units(self) -> str | None:
        unit = self._root.find("asset/unit[@meter]")
        with suppress(Refusal, IndexError):  # a garbled unit is no reason to lose the shape
            if unit is not None:
                return unit_name(1000 * read_numbers(unit.get("meter"))[0])
        return None

    def _find(self, url: str, *tags: str) -> Element:
        file, _, name = url.partition("#") if "#" in url else ("", "", url)
        if file:
            raise Refusal(f"it refers to another file, which is not opened: {quoted(url)}")
        for key in ((tag, spelling) for tag in tags for spelling in (name, unquote(name))):
            if key in self._by_id:
                return self._by_id[key]
        raise Refusal(f"damaged: it uses the {tags[0]} {quoted(name)}, which it does not hold")

    def _build(self, element: Element) -> Node:
        if element.tag == "geometry":
            return self._geometry(element)
        if element.tag == "controller":  # a skin or a morph, taken in the pose it was modelled in
            control = next(child for child in element if child.tag in ("skin", "morph"))
            bind = control.findtext("bind_shape_matrix")
            matrix = read_numbers(bind).reshape(4, 4) if bind else np.eye(4)
            source = self._find(control.attrib["source"], "geometry", "controller")
            return Node(children=[(matrix, self._node(source))])
        matrix = _matrix(element)
        children = [child for child in element if child.tag == "node"] + [
            self._find(child.attrib["url"], *_INSTANCES[child.tag])
            for child in element
            if child.tag in _INSTANCES
        ]
        return Node(
            children=[(matrix, self._node(child)) for child in children],
            name=element.get("name", ""),
        )

    def _geometry(self, geometry: Element) -> Node:
        if geometry.find("brep") is not None:
            raise Refusal("it has B-rep solids, which are not read from COLLADA: export a mesh")
        positions = geometry.find("mesh/vertices/input[@semantic='POSITION']")
        surfaces = [element for element in geometry.findall("mesh/*") if element.tag in _SURFACES]
        if positions is None or not surfaces:
            return Node()
        vertices = self._points(self._find(positions.attrib["source"], "source"))
        faces = np.concatenate([_faces(surface, vertices) for surface in surfaces])
        return Node(
            [mesh_piece(vertices, faces)] if len(faces) else [], name=geometry.get("name", "")
        )

    def _points(self, source: Element) -> np.ndarray:
        """(N, 3)"""
        if source not in self._arrays:
            accessor = source.find("technique_common/accessor")
            layout = {} if accessor is None else accessor.attrib
            array = source.find("float_array")
            if array is None:
                array = self._find(layout["source"], "float_array")
            values = read_numbers(array.text)[int(layout.get("offset", 0)) :]
            stride = int(layout.get("stride", 3))
            if stride < 3:
                raise Refusal("damaged: its positions do not have three coordinates")
            self._arrays[source] = values[
                np.arange(0, len(values) - 2, stride)[:, None] + (0, 1, 2)
            ]
        return self._arrays[source]


def _faces(surface: Element, vertices: np.ndarray) -> np.ndarray:
    """(F, 3). Each corner is a run of indices, one for each input: only the vertex's matters."""
    limits.FACES.check(int(surface.get("count", 0)))
    offsets = {i.get("semantic"): int(i.get("offset", 0)) for i in surface.findall("input")}
    stride = 1 + max((int(i.get("offset", 0)) for i in surface.findall("input")), default=0)

    def corners(element: Element) -> np.ndarray:
        numbers = read_numbers(element.text)
        if len(numbers) % stride:
            raise Refusal("damaged: a list of corners stops in the middle of one")
        return checked_indices(numbers[offsets["VERTEX"] :: stride], len(vertices))

    lists = [corners(element) for element in surface.findall("p")]
    pieces = [np.empty((0, 3), np.int64)]
    pieces += [clip_ears(vertices, [corners(ring) for ring in p]) for p in surface.findall("ph")]
    if surface.tag == "tristrips":
        pieces += [strip(run) for run in lists]
    elif surface.tag == "trifans":
        pieces += [fans(run[None]) for run in lists]
    elif lists:
        joined = np.concatenate(lists)
        if surface.tag == "polylist":
            sizes = read_numbers(surface.findtext("vcount")).astype(np.int64)
        elif surface.tag == "polygons":
            sizes = np.array([len(run) for run in lists])
        else:
            sizes = np.full(max(len(joined) // 3, int(surface.get("count", 0))), 3)
        if sizes.sum() != len(joined) or (sizes < 0).any():
            raise Refusal(f"damaged: its {surface.tag} do not have the corners that they count")
        pieces.append(triangulate(vertices, joined, sizes))
    return np.concatenate(pieces)


def _matrix(node: Element) -> np.ndarray:
    """(4, 4): the product of a node's transforms, in the order they are written."""
    matrix = np.eye(4)
    for step in node:
        if step.tag in ("matrix", "translate", "scale", "rotate", "lookat", "skew"):
            matrix = matrix @ _transform(step.tag, read_numbers(step.text))
    return matrix


def _transform(kind: str, values: np.ndarray) -> np.ndarray:
    matrix = np.eye(4)
    if kind == "matrix":
        matrix = values.reshape(4, 4)
    elif kind == "translate":
        matrix[:3, 3] = values
    elif kind == "scale":
        matrix = scaling(values)
    elif kind == "rotate" and values[:3].any():
        half, axis = np.radians(values[3]) / 2, values[:3] / np.linalg.norm(values[:3])
        matrix = placement(np.zeros(3), np.append(axis * np.sin(half), np.cos(half)), np.ones(3))
    elif kind == "lookat":
        eye, target, up = values.reshape(3, 3)
        side = np.cross(up, eye - target)
        axes = np.stack([side, np.cross(eye - target, side), eye - target], axis=1)
        matrix[:3, :3], matrix[:3, 3] = axes / np.linalg.norm(axes, axis=0), eye
    elif kind == "skew" and values[0]:
        raise Refusal("it has a skew transform, which is not read")
    return matrix
