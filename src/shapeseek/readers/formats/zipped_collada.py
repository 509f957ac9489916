"""COLLADA in a ZIP file: ZAE, and Google Earth's KMZ, which may place several models."""

import io
import math
import posixpath
from dataclasses import replace
from urllib.parse import unquote
from xml.etree.ElementTree import Element

import numpy as np

from shapeseek.geometry import Scene
from shapeseek.geometry.units import millimetres_per
from shapeseek.readers import limits
from shapeseek.readers.archives import Archive
from shapeseek.readers.detection import suffix_of
from shapeseek.readers.formats import collada
from shapeseek.readers.markup import parse_tree
from shapeseek.readers.refusal import Refusal, quoted, unless_damaged
from shapeseek.readers.scene_graph import Node, placement, resolve, scaling

_METRES_PER_DEGREE = 111_195
_Y_TO_Z = np.array([[1, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 0], [0, 0, 0, 1]])


def read(data: bytes) -> Scene:
    archive = Archive(io.BytesIO(data))
    names = [name for name in archive.sizes if suffix_of(name) == ".dae" and "/._" not in name]
    if not names:
        raise Refusal("no geometry: it holds no COLLADA model")
    if "manifest.xml" in archive.sizes:
        manifest = parse_tree(archive.read("manifest.xml"))
        root = next((element.text for element in manifest.iter("dae_root")), None)
        names = [_member(names, root)] if root else names
    maps = [name for name in archive.sizes if suffix_of(name) == ".kml"][:1]
    kml = unless_damaged(lambda name: parse_tree(archive.read(name)), maps[0]) if maps else None
    models = [] if kml is None else list(kml.iter("Model"))
    if len(models) > 1:
        return _site(archive, names, models)
    if models and len(names) > 1:
        names = [_member(names, models[0].findtext("Link/href", ""))]
    if len(names) > 1:
        raise Refusal(f"it holds {len(names):,} models and does not place them: rename it to .zip")
    return collada.read(archive.read(names[0]))


def _member(names: list[str], link: str) -> str:
    name = posixpath.normpath(unquote(link.strip().partition("#")[0]).replace("\\", "/"))
    if found := [other for other in names if other.lower() == name.lower().lstrip("/")]:
        return found[0]
    raise Refusal(f"damaged: it names the model {quoted(link)}, which it does not hold")


def _site(archive: Archive, names: list[str], models: list[Element]) -> Scene:
    """Several models where the map puts them, in metres east, north and up from the first."""
    nodes: dict[str, Node] = {}
    children = []
    for model in models:
        name = _member(names, model.findtext("Link/href", ""))
        if name not in nodes:
            limits.UNPACKED_BYTES.check(sum(archive.sizes[one] for one in [name, *nodes]))
            nodes[name] = _upright_in_metres(collada.read(archive.read(name)))
        children.append((_matrix(model, models[0]), nodes[name]))
    return replace(resolve(Node(children=children), "m"), up="z")


def _upright_in_metres(scene: Scene) -> Node:
    matrix = scaling(millimetres_per(scene.units or "m") / 1000)
    matrix = matrix @ _Y_TO_Z if scene.up == "y" else matrix
    parts = [
        (matrix @ one.transforms, Node([one.shape], name=one.name)) for one in scene.components
    ]
    return Node(children=parts)


def _matrix(model: Element, first: Element) -> np.ndarray:
    """(4, 4). KML turns clockwise: first roll about north, then tilt about east, then heading."""

    def numbers(element: Element, group: str, tags: str, default: float = 0) -> np.ndarray:
        return np.array([float(element.findtext(f"{group}/{t}") or default) for t in tags.split()])

    here, origin = (
        numbers(one, "Location", "longitude latitude altitude") for one in (model, first)
    )
    steps = [_METRES_PER_DEGREE * math.cos(math.radians(origin[1])), _METRES_PER_DEGREE, 1]
    matrix = scaling(numbers(model, "Scale", "x y z", 1))
    halves = -np.radians(numbers(model, "Orientation", "roll tilt heading")) / 2
    for axis, half in zip(np.eye(3)[[1, 0, 2]], halves, strict=True):
        matrix = (
            placement(np.zeros(3), np.r_[axis * np.sin(half), np.cos(half)], np.ones(3)) @ matrix
        )
    matrix[:3, 3] = (here - origin) * steps
    return matrix
