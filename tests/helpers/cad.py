"""Exact parts, made with Open CASCADE, and their files."""

import numpy as np
from OCP.BRepAlgoAPI import BRepAlgoAPI_Common, BRepAlgoAPI_Cut, BRepAlgoAPI_Fuse
from OCP.BRepBuilderAPI import (
    BRepBuilderAPI_Copy,
    BRepBuilderAPI_MakeEdge,
    BRepBuilderAPI_MakeFace,
    BRepBuilderAPI_MakeWire,
    BRepBuilderAPI_Transform,
)
from OCP.BRepMesh import BRepMesh_IncrementalMesh
from OCP.BRepPrimAPI import (
    BRepPrimAPI_MakeBox,
    BRepPrimAPI_MakeCone,
    BRepPrimAPI_MakeCylinder,
    BRepPrimAPI_MakePrism,
    BRepPrimAPI_MakeRevol,
    BRepPrimAPI_MakeSphere,
    BRepPrimAPI_MakeTorus,
)
from OCP.BRepTools import BRepTools
from OCP.collections import Array1_double, Array1_int, Array2_gp_Pnt
from OCP.GC import GC_MakeArcOfCircle
from OCP.Geom import Geom_BSplineSurface
from OCP.gp import gp, gp_Ax2, gp_Dir, gp_Pnt, gp_Trsf, gp_Vec
from OCP.IGESControl import IGESControl_Writer
from OCP.Quantity import Quantity_Color, Quantity_NOC_RED
from OCP.STEPCAFControl import STEPCAFControl_Writer
from OCP.STEPControl import STEPControl_AsIs, STEPControl_Writer
from OCP.StlAPI import StlAPI_Writer
from OCP.TCollection import TCollection_ExtendedString
from OCP.TDataStd import TDataStd_Name
from OCP.TDocStd import TDocStd_Document
from OCP.TopLoc import TopLoc_Location
from OCP.XCAFDoc import XCAFDoc_ColorSurf, XCAFDoc_DocumentTool
from scipy.spatial.transform import Rotation

from shapeseek.readers.native import silenced


def _up(at):
    return gp_Ax2(gp_Pnt(*at), gp_Dir(0, 0, 1))


def box(x, y, z, at=(0, 0, 0)):
    return BRepPrimAPI_MakeBox(gp_Pnt(*at), x, y, z).Shape()


def cylinder(radius, height, at=(0, 0, 0)):
    return BRepPrimAPI_MakeCylinder(_up(at), radius, height).Shape()


def cone(bottom, top, height, at=(0, 0, 0)):
    return BRepPrimAPI_MakeCone(_up(at), bottom, top, height).Shape()


def torus(ring, tube, at=(0, 0, 0)):
    return BRepPrimAPI_MakeTorus(_up(at), ring, tube).Shape()


def ball(radius, at=(0, 0, 0)):
    return BRepPrimAPI_MakeSphere(gp_Pnt(*at), radius).Shape()


def barrel(radius, height, crown, at=(0, 0, 0)):
    """A cylinder that is wider by `crown` all round, half-way up."""
    a, b, c, d = (gp_Pnt(x, 0, z) for x, z in [(0, 0), (radius, 0), (radius, height), (0, height)])
    arc = GC_MakeArcOfCircle(b, gp_Pnt(radius + crown, 0, height / 2), c).Value()
    wire = BRepBuilderAPI_MakeWire()
    for edge in ((a, b), (arc,), (c, d), (d, a)):
        wire.Add(BRepBuilderAPI_MakeEdge(*edge).Edge())
    profile = BRepBuilderAPI_MakeFace(wire.Wire()).Face()
    return moved(BRepPrimAPI_MakeRevol(profile, gp.OZ_s()).Shape(), at)


def sheet(x, y, heights, at=(0, 0, 0)):
    """A bicubic B-spline over a rectangle, whose poles have these (N, N) heights."""
    count = len(heights)
    poles = Array2_gp_Pnt(1, count, 1, count)
    for (i, j), z in np.ndenumerate(heights):
        poles.SetValue(
            i + 1, j + 1, gp_Pnt(*np.add(at, (x * i / (count - 1), y * j / (count - 1), z)))
        )
    knots, repeats = Array1_double(1, count - 2), Array1_int(1, count - 2)
    for n in range(count - 2):
        knots.SetValue(n + 1, n)
        repeats.SetValue(n + 1, 4 if n in (0, count - 3) else 1)
    surface = Geom_BSplineSurface(poles, knots, knots, repeats, repeats, 3, 3)
    return BRepBuilderAPI_MakeFace(surface, 1e-7).Face()


def extruded(face, by):
    return BRepPrimAPI_MakePrism(face, gp_Vec(*by)).Shape()


def fused(shape, *others):
    for other in others:
        shape = BRepAlgoAPI_Fuse(shape, other).Shape()
    return shape


def cut(shape, *others):
    for other in others:
        shape = BRepAlgoAPI_Cut(shape, other).Shape()
    return shape


def common(shape, other):
    return BRepAlgoAPI_Common(shape, other).Shape()


def motion(by=(0, 0, 0), turn=None):
    matrix = gp_Trsf()
    matrix.SetValues(*np.c_[np.eye(3) if turn is None else turn, by].ravel())
    return matrix


def moved(shape, by=(0, 0, 0), turn=None):
    return BRepBuilderAPI_Transform(shape, motion(by, turn), True).Shape()


def anywhere(shape, rng):
    return moved(shape, rng.uniform(-50, 50, 3), Rotation.random(rng=rng).as_matrix())


def save_assembly(path, placed, hidden=(), apart=False):
    """`placed` has a name, a shape and a shift for each component. Those `hidden` go by number.

    With `apart`, each part is a file of its own, which the assembly only names.
    """
    document = TDocStd_Document(TCollection_ExtendedString("XmlXCAF"))
    shapes = XCAFDoc_DocumentTool.ShapeTool_s(document.Main())
    colours = XCAFDoc_DocumentTool.ColorTool_s(document.Main())
    unit, parts = shapes.NewShape(), {}
    for number, (name, shape, shift) in enumerate(placed):
        if name not in parts:
            parts[name] = shapes.AddShape(shape, False)
            TDataStd_Name.Set_s(parts[name], TCollection_ExtendedString(name, True))
            colours.SetColor(parts[name], Quantity_Color(Quantity_NOC_RED), XCAFDoc_ColorSurf)
        component = shapes.AddComponent(unit, parts[name], TopLoc_Location(motion(shift)))
        if number in hidden:
            colours.SetColor(component, Quantity_Color(Quantity_NOC_RED), XCAFDoc_ColorSurf)
            colours.SetVisibility(component, False)
    shapes.UpdateAssemblies()
    with silenced():
        writer = STEPCAFControl_Writer()
        writer.Transfer(document, STEPControl_AsIs, *["part "] * apart)
        writer.Write(str(path))
    return path


def save(path, shape, sag=0.01, angle=0.5):
    """As STEP, IGES or BREP, or as an STL whose facets keep within `sag` and `angle`."""
    with silenced():
        if path.suffix == ".step":
            (writer := STEPControl_Writer()).Transfer(shape, STEPControl_AsIs)
            writer.Write(str(path))
        elif path.suffix == ".igs":
            (writer := IGESControl_Writer("MM", 0)).AddShape(shape)
            writer.Write(str(path))
        elif path.suffix == ".brep":
            BRepTools.Write_s(shape, str(path))
        else:
            shape = BRepBuilderAPI_Copy(shape).Shape()
            BRepMesh_IncrementalMesh(shape, sag, False, angle, False)
            (writer := StlAPI_Writer()).ASCIIMode = False
            writer.Write(shape, str(path))
    return path
