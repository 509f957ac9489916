"""A body's meshed faces as arrays, with the exact surfaces and curves that the triangles lie on."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import Any

import numpy as np
from OCP.BRep import BRep_Tool
from OCP.BRepAdaptor import BRepAdaptor_Curve, BRepAdaptor_Curve2d, BRepAdaptor_Surface
from OCP.GeomAbs import (
    GeomAbs_Circle,
    GeomAbs_CN,
    GeomAbs_Cone,
    GeomAbs_Cylinder,
    GeomAbs_Line,
    GeomAbs_Plane,
    GeomAbs_Sphere,
    GeomAbs_Torus,
)
from OCP.gp import gp_Pnt, gp_Pnt2d, gp_Trsf
from OCP.Poly import Poly_Triangle
from OCP.TopAbs import TopAbs_EDGE, TopAbs_FORWARD, TopAbs_REVERSED, TopAbs_VERTEX
from OCP.TopLoc import TopLoc_Location
from OCP.TopoDS import TopoDS, TopoDS_Edge, TopoDS_Face

from shapeseek.readers import limits
from shapeseek.readers.cad.topology import Same, explore

# The stretch of a face's outline between two nodes. `edge` is the same from both of its faces.
SEGMENT = np.dtype([("nodes", np.int64, 2), ("t", float, 2), ("use", np.int64), ("edge", np.int64)])
_CURVED_WAYS = {GeomAbs_Plane: 0, GeomAbs_Cylinder: 1, GeomAbs_Cone: 1}
_ELEMENTARY = {*_CURVED_WAYS, GeomAbs_Sphere, GeomAbs_Torus}


class Faces:
    """Each face has nodes of its own. An edge has a use for each face that it bounds."""

    def __init__(self, faces: Sequence[TopoDS_Face]) -> None:
        self._surfaces = [BRepAdaptor_Surface(face) for face in faces]
        self._uses: list[tuple[TopoDS_Edge, TopoDS_Face]] = []
        self._edges: dict[Same, int] = {}
        self._curves: list[BRepAdaptor_Curve] = []
        self._count = 0
        self.curved_ways = np.array([_CURVED_WAYS.get(one.GetType(), 2) for one in self._surfaces])
        self.is_free = np.array([one.GetType() not in _ELEMENTARY for one in self._surfaces])
        self.is_flat = self.curved_ways == 0
        # (K,): how far a face's edges may lie off its surface, as the file has it.
        self.play = np.array([BRep_Tool.MaxTolerance_s(face, TopAbs_VERTEX) for face in faces])
        # (K, 2): a spline may do something else between each two of its knots.
        self.knots_per_unit = np.array([_knots_per_unit(surface) for surface in self._surfaces])
        points, uv, triangles, segments = zip(*map(self._read, faces), strict=True)
        self.owners = np.repeat(np.arange(len(faces)), [len(some) for some in points])  # (N,)
        self.points = np.concatenate(points)  # (N, 3)
        # (N, 2) on each node's surface. At a pole, the one that does not matter is NaN.
        self.uv = np.concatenate(uv)
        self.triangles = np.concatenate(triangles)  # (F, 3)
        self.segments = np.array([*chain(*segments)], SEGMENT)
        kinds = [curve.GetType() for curve in self._curves]
        self.is_simple = np.array([kind in (GeomAbs_Line, GeomAbs_Circle) for kind in kinds], bool)

    def on_surfaces(self, owners: np.ndarray, uv: np.ndarray) -> np.ndarray:
        """(P, 3) from the faces' numbers (P,) and the places (P, 2) on them."""
        surfaces = map(self._surfaces.__getitem__, owners.tolist())
        return _rows(gp_Pnt.Coord, map(BRepAdaptor_Surface.Value, surfaces, *uv.T.tolist()), 3)

    def on_curves(self, edges: np.ndarray, t: np.ndarray) -> np.ndarray:
        """(P, 3) from the edges' numbers (P,) and the places (P,) along them."""
        curves = map(self._curves.__getitem__, edges.tolist())
        return _rows(gp_Pnt.Coord, map(BRepAdaptor_Curve.Value, curves, t.tolist()), 3)

    def mean_uv(self, nodes: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """(P, 2) among the nodes (P, K). A line to a pole keeps its longitude."""
        uv = self.uv[nodes]
        weights = weights[..., None] * ~np.isnan(uv)
        return (np.nan_to_num(uv) * weights).sum(1) / weights.sum(1).clip(1e-300)

    def uv_of(self, uses: np.ndarray, t: np.ndarray, near: np.ndarray) -> np.ndarray:
        """(P, 2): where places (P,) along edges lie on the faces that use them.

        A seam lies on both sides of its face, so each is looked for `near` a place (P, 2).
        """
        sides = []
        for way in (TopAbs_FORWARD, TopAbs_REVERSED):
            curves = {
                use: BRepAdaptor_Curve2d(
                    TopoDS.Edge(self._uses[use][0].Oriented(way)), self._uses[use][1]
                )
                for use in set(uses.tolist())
            }
            places = map(BRepAdaptor_Curve2d.Value, map(curves.get, uses.tolist()), t.tolist())
            sides.append(_rows(gp_Pnt2d.Coord, places, 2))
        gaps = np.abs(sides - near).sum(2, keepdims=True)
        return np.where(gaps[0] <= gaps[1], *sides)

    def _read(self, face: TopoDS_Face) -> tuple[np.ndarray, np.ndarray, np.ndarray, list[Any]]:
        place, first = TopLoc_Location(), self._count
        points, triangles = stored_triangles(face)
        mesh = BRep_Tool.Triangulation_s(face, place)
        uv = _rows(gp_Pnt2d.Coord, map(mesh.UVNode, range(1, len(points) + 1)), 2)
        nodes, segments = np.arange(len(points)), []
        for edge in map(TopoDS.Edge, explore(face, TopAbs_EDGE)):
            if (line := BRep_Tool.PolygonOnTriangulation_s(edge, mesh, place)) is None:
                continue
            steps = range(1, line.NbNodes() + 1)
            along = [line.Node(n) - 1 for n in steps]
            if BRep_Tool.Degenerated_s(edge):
                uv[along, np.ptp(uv[along], axis=0).argmax()] = np.nan
                nodes[np.isin(nodes, nodes[along])] = along[0]
                continue
            tail = len(self._uses), self._number_of(edge)
            self._uses.append((edge, face))
            spans = pairwise(map(line.Parameter, steps))
            segments += [(*pair, *tail) for pair in zip(pairwise(along), spans, strict=True)]
        self._count += len(points)
        limits.POINTS.check(self._count)
        triangles, numbers = nodes[triangles] + first, (nodes + first).tolist()
        outline = [((numbers[a], numbers[b]), *rest) for (a, b), *rest in segments]
        return points, uv, triangles[(triangles != np.roll(triangles, 1, 1)).all(1)], outline

    def _number_of(self, edge: TopoDS_Edge) -> int:
        number = self._edges.setdefault(Same(edge), len(self._curves))
        if number == len(self._curves):
            self._curves.append(BRepAdaptor_Curve(edge))
        return number


def stored_triangles(face: TopoDS_Face) -> tuple[np.ndarray, np.ndarray]:
    """The nodes (N, 3) and the triangles (F, 3) of a face that has some, facing outwards."""
    mesh = BRep_Tool.Triangulation_s(face, place := TopLoc_Location())
    points = _rows(gp_Pnt.Coord, map(mesh.Node, range(1, mesh.NbNodes() + 1)), 3)
    if not place.IsIdentity():
        matrix = matrix_of(place.Transformation())
        points = points @ matrix[:3, :3].T + matrix[:3, 3]
    numbers = range(1, mesh.NbTriangles() + 1)
    triangles = _rows(Poly_Triangle.Get, map(mesh.Triangle, numbers), 3).astype(np.int64) - 1
    return points, triangles[:, ::-1] if face.Orientation() == TopAbs_REVERSED else triangles


def matrix_of(motion: gp_Trsf) -> np.ndarray:
    """(4, 4)"""
    return np.array(
        [*([motion.Value(i, j) for j in (1, 2, 3, 4)] for i in (1, 2, 3)), [0, 0, 0, 1]]
    )


def _rows(
    values: Callable[[Any], Iterable[float]], things: Iterator[Any], width: int
) -> np.ndarray:
    """The binding has no arrays, so this loop runs millions of times and must stay within C."""
    return np.fromiter(chain.from_iterable(map(values, things)), float).reshape(-1, width)


def _knots_per_unit(surface: BRepAdaptor_Surface) -> tuple[float, float]:
    u = surface.LastUParameter() - surface.FirstUParameter()
    v = surface.LastVParameter() - surface.FirstVParameter()
    inner = surface.NbUIntervals(GeomAbs_CN) - 1, surface.NbVIntervals(GeomAbs_CN) - 1
    return inner[0] / (u or 1), inner[1] / (v or 1)
