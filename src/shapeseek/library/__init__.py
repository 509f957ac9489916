"""The store, indexing, search and duplicates."""

from typing import TYPE_CHECKING

from shapeseek.lazy import lazy_exports
from shapeseek.library.results import Entry, Failure, Info, Match, Progress, Report, Unreachable

if TYPE_CHECKING:
    from shapeseek.library.batch import encode_files, prepare_files
    from shapeseek.library.library import Library, default_path
    from shapeseek.library.workers import Limits, Workers

__all__ = [
    "Entry",
    "Failure",
    "Info",
    "Library",
    "Limits",
    "Match",
    "Progress",
    "Report",
    "Unreachable",
    "Workers",
    "default_path",
    "encode_files",
    "prepare_files",
]

# Imported on first use: every worker process passes through here, and needs none of them.
_HOMES = {
    "Library": "library",
    "Limits": "workers",
    "Workers": "workers",
    "default_path": "library",
    "encode_files": "batch",
    "prepare_files": "batch",
}
__getattr__ = lazy_exports(__name__, _HOMES)
