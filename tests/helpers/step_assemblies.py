"""A STEP writer for assemblies of boxes, in millimetres."""

from itertools import product

import numpy as np

_SIDES = [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]]


class StepWriter:
    """`box` and `assembly` return a product, which other assemblies can place."""

    def __init__(self):
        self._lines = []
        application = self._add("APPLICATION_CONTEXT('design')")
        self._product_context = self._add(f"PRODUCT_CONTEXT('',{application},'mechanical')")
        self._definition_context = self._add(f"PRODUCT_DEFINITION_CONTEXT('',{application},'')")
        length = self._add("(LENGTH_UNIT() NAMED_UNIT(*) SI_UNIT(.MILLI.,.METRE.))")
        angle = self._add("(NAMED_UNIT(*) PLANE_ANGLE_UNIT() SI_UNIT($,.RADIAN.))")
        self._context = self._add(
            "(GEOMETRIC_REPRESENTATION_CONTEXT(3) "
            f"GLOBAL_UNIT_ASSIGNED_CONTEXT(({length},{angle})) REPRESENTATION_CONTEXT('',''))"
        )
        self._origin = self._axes(np.eye(4))

    def box(self, name, sides):
        points = [self._point(np.multiply(at, sides)) for at in product((0, 1), repeat=3)]
        corners = np.array(list(product((0, 1), repeat=3))) * sides
        faces = []
        for side in _SIDES:
            a, b, c = corners[side[:3]]
            frame = np.eye(4)
            frame[:3, 0], frame[:3, 2], frame[:3, 3] = b - a, np.cross(b - a, c - a), a
            loop = self._add(f"POLY_LOOP('',({','.join(points[n] for n in side)}))")
            bound = self._add(f"FACE_OUTER_BOUND('',{loop},.T.)")
            plane = self._add(f"PLANE('',{self._axes(frame)})")
            faces.append(self._add(f"FACE_SURFACE('',({bound}),{plane},.T.)"))
        shell = self._add(f"CLOSED_SHELL('',({','.join(faces)}))")
        solid = self._add(f"FACETED_BREP('',{shell})")
        return self._product(name, "FACETED_BREP_SHAPE_REPRESENTATION", [solid])

    def assembly(self, name, placed):
        """`placed` has a product and a (4, 4) matrix for each occurrence."""
        frames = [self._axes(matrix) for _, matrix in placed]
        definition, shape = self._product(name, "SHAPE_REPRESENTATION", frames)
        for ((part, part_shape), _), frame in zip(placed, frames, strict=True):
            use = self._add(f"NEXT_ASSEMBLY_USAGE_OCCURRENCE('','','',{definition},{part},$)")
            move = self._add(f"ITEM_DEFINED_TRANSFORMATION('','',{self._origin},{frame})")
            relation = self._add(
                f"(REPRESENTATION_RELATIONSHIP('','',{part_shape},{shape}) "
                f"REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION({move}) "
                "SHAPE_REPRESENTATION_RELATIONSHIP())"
            )
            used = self._add(f"PRODUCT_DEFINITION_SHAPE('','',{use})")
            self._add(f"CONTEXT_DEPENDENT_SHAPE_REPRESENTATION({relation},{used})")
        return definition, shape

    def text(self):
        header = (
            "ISO-10303-21;\nHEADER;\nFILE_DESCRIPTION((''),'2;1');\n"
            "FILE_NAME('','',(''),(''),'','','');\nFILE_SCHEMA(('AUTOMOTIVE_DESIGN'));\nENDSEC;\n"
        )
        return f"{header}DATA;\n{''.join(self._lines)}ENDSEC;\nEND-ISO-10303-21;\n"

    def _product(self, name, kind, items):
        item = self._add(f"PRODUCT('{name}','{name}','',({self._product_context}))")
        version = self._add(f"PRODUCT_DEFINITION_FORMATION('','',{item})")
        definition = self._add(f"PRODUCT_DEFINITION('','',{version},{self._definition_context})")
        shape = self._add(f"{kind}('',({','.join([self._origin, *items])}),{self._context})")
        owner = self._add(f"PRODUCT_DEFINITION_SHAPE('','',{definition})")
        self._add(f"SHAPE_DEFINITION_REPRESENTATION({owner},{shape})")
        return definition, shape

    def _axes(self, matrix):
        z, x = (self._add(f"DIRECTION('',{_triple(matrix[:3, n])})") for n in (2, 0))
        return self._add(f"AXIS2_PLACEMENT_3D('',{self._point(matrix[:3, 3])},{z},{x})")

    def _point(self, at):
        return self._add(f"CARTESIAN_POINT('',{_triple(at)})")

    def _add(self, entity):
        self._lines.append(f"#{len(self._lines) + 1} = {entity};\n")
        return f"#{len(self._lines)}"


def shift(x=0, y=0, z=0):
    matrix = np.eye(4)
    matrix[:3, 3] = x, y, z
    return matrix


def _triple(values):
    return "({:.12f},{:.12f},{:.12f})".format(*values)
