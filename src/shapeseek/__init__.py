"""Search a folder of 3D models by shape, scan or pictures, on your own machine."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from shapeseek.errors import LibraryError, ModelError, ShapeError, ShapeseekError

if TYPE_CHECKING:
    from shapeseek.geometry import Mesh, PointCloud
    from shapeseek.library import Library, Match, Report
    from shapeseek.library.copies import Comparison, DuplicateGroup, compare
    from shapeseek.readers import read_shape

__version__ = "0.1.0"

__all__ = [
    "Comparison",
    "DuplicateGroup",
    "Library",
    "LibraryError",
    "Match",
    "Mesh",
    "ModelError",
    "PointCloud",
    "Report",
    "ShapeError",
    "ShapeseekError",
    "compare",
    "read_shape",
]

# Imported on first use, so that `shapeseek --help` does not wait for NumPy.
_HOMES = {
    "Comparison": "library.copies",
    "DuplicateGroup": "library.copies",
    "Library": "library",
    "Match": "library",
    "Mesh": "geometry",
    "PointCloud": "geometry",
    "Report": "library",
    "compare": "library.copies",
    "read_shape": "readers",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'shapeseek' has no attribute {name!r}")
    return getattr(import_module(f"shapeseek.{_HOMES[name]}"), name)
