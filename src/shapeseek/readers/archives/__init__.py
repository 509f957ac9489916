"""ZIP and 7z archives, also one inside another. Members are read into memory."""

from shapeseek.readers.archives.archive import Archive
from shapeseek.readers.archives.opening import open_archive

__all__ = ["Archive", "open_archive"]
