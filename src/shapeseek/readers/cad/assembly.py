"""A file's shape, which is a tree of placed and named ones, as a Scene."""

from collections import deque
from collections.abc import Container, Iterable, Mapping
from dataclasses import replace

from OCP.BRep import BRep_Tool
from OCP.TopAbs import TopAbs_COMPOUND, TopAbs_COMPSOLID, TopAbs_SOLID
from OCP.TopoDS import TopoDS_Shape

from shapeseek.geometry import Mesh, Scene, Shape
from shapeseek.readers import limits
from shapeseek.readers.cad.faces import matrix_of, stored_triangles
from shapeseek.readers.cad.meshing import meshed_faces
from shapeseek.readers.cad.patches import patches_of
from shapeseek.readers.cad.topology import Same, children, compound, unplaced
from shapeseek.readers.refusal import Refusal
from shapeseek.readers.scene_graph import Node, built_once, resolve

_GROUPS = (TopAbs_COMPOUND, TopAbs_COMPSOLID)


def scene_of(
    root: TopoDS_Shape, stated_units: str | None, names: Mapping[Same, str], hidden: Container[Same]
) -> Scene:
    """In millimetres. What is hidden is left out, unless that would leave nothing.

    `names` are those of unplaced shapes. A shape is hidden everywhere if it is given unplaced.
    """
    tree = Node() if root.IsNull() else _Tree(names, hidden).holding([root])
    if not tree.placements and hidden:
        tree = _Tree(names, ()).holding([root])
    if not tree.placements:
        raise Refusal("no geometry: it holds no solids or surfaces that can be read")
    return replace(resolve(tree, "mm", stated_units), is_cad=True)


class _Tree:
    def __init__(self, names: Mapping[Same, str], hidden: Container[Same]) -> None:
        self._names, self._hidden = names, hidden
        self._node = built_once(self._build)

    def holding(self, shapes: Iterable[TopoDS_Shape], name: str = "") -> Node:
        """What has a name or a place of its own is a node. All the rest is one piece."""
        placed, loose, left = [], [], deque(shapes)
        while left:
            own, kind = Same(unplaced(shape := left.popleft())), shape.ShapeType()
            if Same(shape) in self._hidden or own in self._hidden:
                continue
            is_placed = kind in (*_GROUPS, TopAbs_SOLID) and not shape.Location().IsIdentity()
            if is_placed or own in self._names:
                placed.append((matrix_of(shape.Location().Transformation()), self._node(own)))
            elif kind in _GROUPS:
                left += children(shape)
            else:
                loose.append(shape)
            limits.PLACEMENTS.check(len(left) + len(loose))
        return Node(_pieces(loose), placed, name)

    def _build(self, own: Same) -> Node:
        name = self._names.get(own, "")
        if own.shape.ShapeType() in _GROUPS:
            return self.holding(children(own.shape), name)
        return Node(_pieces([own.shape]), name=name)


def _pieces(shapes: list[TopoDS_Shape]) -> list[Shape]:
    faces = meshed_faces(compound(shapes)) if shapes else []
    # STEP can also hold a face as mere triangles, which are then a mesh like any other.
    exact = [face for face in faces if BRep_Tool.IsGeometric_s(face)]
    pieces: list[Shape] = [
        Mesh(*stored_triangles(f)) for f in faces if not BRep_Tool.IsGeometric_s(f)
    ]
    return [*pieces, patches_of(exact)] if exact else pieces
