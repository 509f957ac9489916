"""Shapes and pictures that a program holds in memory.

They are written, without loss, to a private folder. So they pass the same guarded readers as
files, and give the same results.
"""

import os
import shutil
import tempfile
import weakref
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol, Self

import numpy as np
from PIL import Image, ImageOps

from shapeseek.errors import ShapeError, ShapeseekError
from shapeseek.geometry import Mesh, PointCloud
from shapeseek.geometry.units import NAMED_UNITS

_TRIMESH_UNITS = {"microns": "um", "millimeters": "mm", "centimeters": "cm", "meters": "m"}
_TRIMESH_UNITS |= {"inches": "in", "inch": "in", "feet": "ft"} | {u: u for u in NAMED_UNITS}
_PNG_MODES = ("1", "L", "LA", "I;16", "P", "RGB", "RGBA")  # TIFF keeps the others


class HasVertices(Protocol):
    """A trimesh, or anything else with `vertices` and perhaps `faces`."""

    @property
    def vertices(self) -> Any: ...


Thing = str | os.PathLike[str] | Mesh | PointCloud | HasVertices | np.ndarray | Image.Image


def listed(given: Any) -> list[Thing]:
    """From one thing, or from several."""
    is_one = isinstance(given, str | bytes | dict | np.ndarray) or hasattr(given, "vertices")
    return [given] if is_one or not isinstance(given, Iterable) else list(given)


class Scratch:
    """Holds the files for as long as it lives. In a `with` block, errors name the things."""

    def __init__(self) -> None:
        self.names: dict[Path, str] = {}  # of the files that it wrote

    def file(self, thing: Thing) -> Path:
        """A path stays as it is."""
        if isinstance(thing, str | os.PathLike):
            return Path(thing)
        if isinstance(thing, Image.Image):
            path = self._new(".png" if thing.mode in _PNG_MODES else ".tif", "the picture")
            if not thing.width * thing.height:
                raise ShapeError("the picture", "it has no pixels")
            ImageOps.exif_transpose(thing).save(path, compress_level=1)
            return path
        shape = _as_shape(thing)
        path = self._new(".ply", "the mesh" if isinstance(shape, Mesh) else "the points")
        _write_ply(path, shape)
        return path

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, trace: object) -> None:
        if isinstance(error, ShapeError) and (name := self.names.get(Path(error.path))):
            raise ShapeError(name, error.reason, error.transient) from None

    def _new(self, suffix: str, name: str) -> Path:
        path = self._folder / f"{len(self.names)}{suffix}"
        self.names[path] = name
        return path

    @cached_property
    def _folder(self) -> Path:
        folder = Path(tempfile.mkdtemp(prefix="shapeseek-")).resolve()
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        return folder


def _as_shape(thing: Any) -> Mesh | PointCloud:
    if isinstance(thing, np.ndarray):
        return PointCloud(_rows(thing, "the points", "coordinates", "iuf"))
    if isinstance(thing, PointCloud):
        return PointCloud(_rows(thing.points, "the points", "coordinates", "iuf"), thing.units)
    if hasattr(thing, "to_mesh") and hasattr(thing, "geometry"):  # as `trimesh.load` often gives
        return _as_shape(thing.to_mesh())
    if not hasattr(thing, "vertices"):
        raise ShapeseekError(
            f"cannot read a {type(thing).__name__}: give a path, a Mesh, a PointCloud, a trimesh, "
            "an (N, 3) array of points or a PIL image"
        )
    units = getattr(thing, "units", None)
    units = units if isinstance(thing, Mesh) else _TRIMESH_UNITS.get(str(units).lower())
    if not hasattr(thing, "faces"):
        return PointCloud(_rows(thing.vertices, "the points", "coordinates", "iuf"), units)
    vertices = _rows(thing.vertices, "the mesh", "vertices", "iuf")
    return Mesh(vertices, _rows(thing.faces, "the mesh", "faces", "iu"), units)


def _rows(values: Any, name: str, what: str, kinds: str) -> np.ndarray:
    """(N, 3), of one of NumPy's `kinds` of number."""
    array = np.asarray(values)
    if array.ndim != 2 or array.shape[1] != 3 or array.dtype.kind not in kinds or not len(array):
        hint = "; give a picture as a PIL image" if array.ndim == 3 else ""
        numbers = "numbers" if "f" in kinds else "whole numbers"
        found = f"{array.shape} of {array.dtype}{hint}"
        raise ShapeError(name, f"its {what} must be an (N, 3) array of {numbers}, not {found}")
    return array


def _write_ply(path: Path, shape: Mesh | PointCloud) -> None:
    points = shape.vertices if isinstance(shape, Mesh) else shape.points
    lines = ["ply", "format binary_little_endian 1.0"]
    lines += [f"comment shapeseek units {shape.units}"] if shape.units else []
    lines += [f"element vertex {len(points)}", *(f"property double {axis}" for axis in "xyz")]
    body = [np.ascontiguousarray(points, "<f8")]
    if isinstance(shape, Mesh):
        lines += [f"element face {len(shape.faces)}", "property list int64 int64 vertex_indices"]
        body.append(np.insert(shape.faces.astype("<i8"), 0, 3, axis=1))
    with path.open("wb") as file:
        file.write("\n".join([*lines, "end_header\n"]).encode())
        file.writelines(array.tobytes() for array in body)
