"""Search a folder of 3D models by shape, scan or pictures, on your own machine."""

from typing import TYPE_CHECKING

from shapeseek.errors import LibraryError, ModelError, ShapeError, ShapeseekError
from shapeseek.lazy import lazy_exports

if TYPE_CHECKING:
    from shapeseek.geometry import Mesh, PointCloud
    from shapeseek.library import Library, Match, Report
    from shapeseek.library.copies import Comparison, DuplicateGroup, compare
    from shapeseek.readers import read_shape

__version__ = "0.2.0"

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
__getattr__ = lazy_exports(__name__, _HOMES)
