"""Units of length. One without a name of its own is written as a length, as in "300 mm"."""

import math

from shapeseek.geometry.shapes import Mesh, PointCloud, Shape

_MILLIMETRES = {"um": 0.001, "mm": 1.0, "cm": 10.0, "in": 25.4, "ft": 304.8, "m": 1000.0}
NAMED_UNITS = tuple(_MILLIMETRES)


def unit_name(millimetres: float) -> str | None:
    """The unit that is so many millimetres long, or None if no length is."""
    if not 1e-9 < millimetres < 1e12:
        return None
    # Exporters write these factors in single precision.
    named = (
        name for name, mm in _MILLIMETRES.items() if math.isclose(mm, millimetres, rel_tol=1e-6)
    )
    return next(named, f"{millimetres:.9g} mm")


def millimetres_per(units: str) -> float:
    return _MILLIMETRES.get(units) or float(units.removesuffix(" mm"))


def in_millimetres(shape: Shape) -> Shape:
    """The shape in millimetres if its unit is known, and otherwise as it is."""
    if shape.units is None or shape.units == "mm":
        return shape
    factor = millimetres_per(shape.units)
    if isinstance(shape, Mesh):
        return Mesh(shape.vertices * factor, shape.faces, "mm")
    return PointCloud(shape.points * factor, "mm")


def conversions(first: str | None, second: str | None) -> tuple[float, ...]:
    """The factors that may take the second's lengths to the first's, given the units they state.

    Lengths are in millimetres where a unit is stated. A file without one may be in millimetres,
    or hold the other's very numbers.
    """
    if (first is None) == (second is None) or "mm" in (first, second):
        return (1.0,)
    return 1.0, millimetres_per(first) if first else 1 / millimetres_per(str(second))
