"""Give every face of a body triangles, or refuse the file."""

from collections.abc import Iterator

from OCP.BRep import BRep_Tool
from OCP.BRepBuilderAPI import BRepBuilderAPI_Copy, BRepBuilderAPI_NurbsConvert
from OCP.BRepGProp import BRepGProp
from OCP.BRepMesh import BRepMesh_IncrementalMesh
from OCP.BRepTools import BRepTools
from OCP.GProp import GProp_GProps
from OCP.IMeshTools import IMeshTools_Parameters
from OCP.ShapeFix import ShapeFix_Shape
from OCP.ShapeUpgrade import ShapeUpgrade_ShapeDivideClosed
from OCP.TopAbs import TopAbs_VERTEX
from OCP.TopLoc import TopLoc_Location
from OCP.TopoDS import TopoDS_Face, TopoDS_Shape

from shapeseek.readers.cad.topology import compound, faces_of
from shapeseek.readers.refusal import Refusal

_ANGLE = 0.2  # a circle gets 63 sides, at any size
_SAG = 0.02  # as a share of each edge


def meshed_faces(body: TopoDS_Shape) -> list[TopoDS_Face]:
    """The faces, with their triangles, of the body or of a mended one with the same surface."""
    BRepTools.Clean_s(body)  # a BREP file may bring triangles of any quality
    counts = []
    for shape, sag in _attempts(body):
        BRepMesh_IncrementalMesh(shape, sag, True, _ANGLE, False)  # other cores have other files
        faces = faces_of(shape)
        meshed = [face for face in faces if _has_triangles(face)]
        lost = sum(not _has_triangles(face) and _has_width(face) for face in faces)
        if not lost:
            return meshed
        counts.append((lost, len(faces)))
    lost, total = counts[0]
    raise Refusal(
        f"damaged: {lost:,} of a body's {total:,} faces cannot be built: "
        "repair it in a CAD program, or export an STL"
    )


def with_finer_outlines(faces: list[TopoDS_Face], chosen: list[TopoDS_Face], sag: float) -> bool:
    """Mesh the faces again, with the outlines of some held to `sag`. Says if all have triangles."""
    BRepTools.Clean_s(body := compound(faces))
    finer = IMeshTools_Parameters()
    finer.Deflection, finer.DeflectionInterior, finer.Angle = sag, 100 * sag, _ANGLE
    BRepMesh_IncrementalMesh(compound(chosen), finer)
    BRepMesh_IncrementalMesh(body, _SAG, True, _ANGLE, False)  # which keeps what is finer
    return all(map(_has_triangles, faces))


def _attempts(body: TopoDS_Shape) -> Iterator[tuple[TopoDS_Shape, float]]:
    """The whole body is mended each time, so that its faces still meet along their edges."""
    yield body, _SAG
    # The mesher loses a cone whose seam runs backwards, and a sliver whose coarse edges cross.
    halves = ShapeUpgrade_ShapeDivideClosed(_copy(body))
    halves.Perform()
    yield halves.Result(), _SAG / 10
    healed = ShapeFix_Shape(BRepBuilderAPI_NurbsConvert(_copy(body)).Shape())
    healed.Perform()
    yield healed.Shape(), _SAG / 100


def _copy(body: TopoDS_Shape) -> TopoDS_Shape:
    return BRepBuilderAPI_Copy(body, copyGeom=True, copyMesh=False).Shape()


def _has_triangles(face: TopoDS_Face) -> bool:
    triangulation = BRep_Tool.Triangulation_s(face, TopLoc_Location())
    return triangulation is not None and triangulation.NbTriangles() > 0


def _has_width(face: TopoDS_Face) -> bool:
    """A face that is narrower than the play of its own edges is a line, and leaves no hole."""
    surface, outline = GProp_GProps(), GProp_GProps()
    BRepGProp.SurfaceProperties_s(face, surface)
    BRepGProp.LinearProperties_s(face, outline)
    play = min(max(BRep_Tool.MaxTolerance_s(face, TopAbs_VERTEX), 1e-4), 0.01)
    return bool(abs(surface.Mass()) > play * outline.Mass() / 2)
