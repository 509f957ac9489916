"""The volumes of a slicer's object: parts to print, negative ones that cut them, and helpers."""

import re
from collections import defaultdict
from collections.abc import Iterable
from enum import Enum
from xml.etree.ElementTree import Element

import numpy as np

from shapeseek.geometry import Mesh
from shapeseek.readers.markup import parse_tree
from shapeseek.readers.refusal import Refusal

_NAME = re.compile(rb'value="[^"]*[&<][^"]*"')
_NOT_PRINTED = re.compile(
    rb'(?i)negative_?(part|volume)|modifier_part|"(Parameter)?Modifier"|"support_?(blocker|enforcer)"'
)


class Role(Enum):
    PART = "part"
    NEGATIVE = "negative"
    HELPER = "helper"  # a modifier, a support blocker or the like


def slicer_settings(data: bytes) -> Element:
    """Slicers write names into it unescaped. If it is broken, that matters only for its roles."""
    try:
        return parse_tree(_NAME.sub(b'value=""', data))
    except Refusal:
        if _NOT_PRINTED.search(data):
            raise Refusal(
                "damaged: its slicer's settings, which say what is not printed, do not parse: "
                "save the project again"
            ) from None
        return Element("missing")


def bambu_roles(settings: Element) -> dict[tuple[str | None, str | None], Role]:
    """Bambu Studio and OrcaSlicer keep each volume as a component. By object and component."""
    roles = {"normal_part": Role.PART, "negative_part": Role.NEGATIVE}
    return {
        (whole.get("id"), part.get("id")): roles.get(
            part.get("subtype", "normal_part"), Role.HELPER
        )
        for whole in settings.findall("object")
        for part in whole.findall("part")
    }


def prusa_roles(settings: Element) -> dict[str | None, list[tuple[slice, Role]]]:
    """PrusaSlicer keeps all volumes in the object's own mesh, and lists their triangles."""
    roles, runs = {"ModelPart": Role.PART, "NegativeVolume": Role.NEGATIVE}, defaultdict(list)
    for whole in settings.findall("object"):
        for volume in whole.findall("volume"):
            notes = {note.get("key"): note.get("value") for note in volume.findall("metadata")}
            unstated = "ParameterModifier" if notes.get("modifier") == "1" else "ModelPart"
            role = roles.get(notes.get("volume_type") or unstated, Role.HELPER)
            first, last = int(volume.attrib["firstid"]), int(volume.attrib["lastid"])
            runs[whole.get("id")].append((slice(first, last + 1), role))
    return runs


def printed(volumes: Iterable[tuple[Mesh, Role]]) -> list[Mesh]:
    """The parts, each less the negative volumes that come after it, as a slicer cuts them."""
    parts: list[Mesh] = []
    for mesh, role in volumes:
        if role is Role.PART:
            parts.append(mesh)
        elif role is Role.NEGATIVE:
            parts = [_subtract(part, mesh) for part in parts]
        parts = [part for part in parts if len(part.faces)]
    return parts


def _subtract(part: Mesh, cutter: Mesh) -> Mesh:
    import manifold3d

    solids = []
    for mesh in (part, cutter):
        faces = mesh.faces if np.linalg.det(mesh.triangles).sum() > 0 else mesh.faces[:, ::-1]
        given = manifold3d.Mesh64(np.array(mesh.vertices), np.array(faces, np.uint64, order="C"))
        try:
            solids.append(manifold3d.Manifold(given.merge()))
        except manifold3d.ManifoldError:
            raise Refusal(
                "it has a negative volume that cannot be subtracted, since that or the part is "
                "not watertight: repair it in the slicer, or export an STL"
            ) from None
    rest = (solids[0] - solids[1]).to_mesh64()
    return Mesh(np.array(rest.vert_properties[:, :3]), np.array(rest.tri_verts, np.int64))
