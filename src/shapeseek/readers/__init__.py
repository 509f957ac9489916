"""A file becomes a scene or a picture, or a ShapeError that says why not.

Importing this package is cheap: each format's module is imported when a file needs it.
"""

from shapeseek.readers.detection import (
    ADVICE,
    ARCHIVE_SUFFIXES,
    CAD_SUFFIXES,
    PICTURE_SUFFIXES,
    READER_VERSION,
    SHAPE_SUFFIXES,
    TABLE_SUFFIXES,
    suffix_of,
)
from shapeseek.readers.loading import Loaded, list_members, load, read_shape
from shapeseek.readers.pictures import read_picture

__all__ = [
    "ADVICE",
    "ARCHIVE_SUFFIXES",
    "CAD_SUFFIXES",
    "PICTURE_SUFFIXES",
    "READER_VERSION",
    "SHAPE_SUFFIXES",
    "TABLE_SUFFIXES",
    "Loaded",
    "list_members",
    "load",
    "read_picture",
    "read_shape",
    "suffix_of",
]
