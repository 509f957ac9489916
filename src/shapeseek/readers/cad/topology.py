"""Open CASCADE's shapes, in Python's terms."""

from collections.abc import Iterable, Iterator

from OCP.BRep import BRep_Builder
from OCP.TopAbs import TopAbs_FACE, TopAbs_ShapeEnum
from OCP.TopExp import TopExp_Explorer
from OCP.TopLoc import TopLoc_Location
from OCP.TopoDS import TopoDS, TopoDS_Compound, TopoDS_Face, TopoDS_Iterator, TopoDS_Shape


class Same:
    """A key that is equal for one shape at one place, whichever way out it is."""

    def __init__(self, shape: TopoDS_Shape) -> None:
        self.shape = shape

    def __hash__(self) -> int:
        return hash(self.shape)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and self.shape.IsSame(other.shape)


def unplaced(shape: TopoDS_Shape) -> TopoDS_Shape:
    return shape.Located(TopLoc_Location())


def compound(shapes: Iterable[TopoDS_Shape]) -> TopoDS_Compound:
    builder, whole = BRep_Builder(), TopoDS_Compound()
    builder.MakeCompound(whole)
    for shape in shapes:
        builder.Add(whole, shape)
    return whole


def children(shape: TopoDS_Shape) -> Iterator[TopoDS_Shape]:
    """Each at its place within the shape."""
    inside = TopoDS_Iterator(shape, cumOri=True, cumLoc=False)
    while inside.More():
        yield inside.Value()
        inside.Next()


def explore(shape: TopoDS_Shape, kind: TopAbs_ShapeEnum) -> Iterator[TopoDS_Shape]:
    """Every use of a shape of this kind, at any depth."""
    explorer = TopExp_Explorer(shape, kind)
    while explorer.More():
        yield explorer.Current()
        explorer.Next()


def faces_of(shape: TopoDS_Shape) -> list[TopoDS_Face]:
    return [TopoDS.Face(face) for face in explore(shape, TopAbs_FACE)]
