"""STEP, tessellated by Open CASCADE through cascadio. Lengths become millimetres."""

import re
import sys
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from types import ModuleType

from shapeseek.geometry import Shape
from shapeseek.readers.gltf import scene_of
from shapeseek.readers.native import silenced
from shapeseek.readers.refusal import Refusal
from shapeseek.readers.scene import Node, flatten, scaling
from shapeseek.readers.text import plain_text

_ANGLE = 0.2
_SAG = 0.02


def read(data: bytes) -> Shape:
    text = plain_text(data)
    if not re.search(rb"ISO-10303-21\s*;", text[:4096]):
        raise Refusal("not a STEP file: it does not start with 'ISO-10303-21'")
    if b"END-ISO-10303-21" not in text:
        raise Refusal("cut short: it does not end with 'END-ISO-10303-21'")
    with silenced():
        glb = _cascadio().to_glb_bytes(
            text, tol_linear=_SAG, tol_angular=_ANGLE, tol_relative=True, use_parallel=False
        )
    if not glb:
        raise Refusal("no geometry: it holds no solids or surfaces that can be read")
    return flatten(Node(children=[(scaling(1000), scene_of(glb, {}))]), "mm")


def _cascadio() -> ModuleType:
    """The compiled half of cascadio. The package around it imports trimesh, if that is installed,
    which takes longer than reading most files."""
    name = "cascadio._core"
    if name not in sys.modules:
        package = find_spec("cascadio")
        spec = PathFinder.find_spec(name, package.submodule_search_locations)
        module = module_from_spec(spec)
        spec.loader.exec_module(module)
        sys.modules[name] = module
    return sys.modules[name]
