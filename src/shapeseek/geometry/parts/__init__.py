"""The parts of an assembly, a plate or a supported print."""

from shapeseek.geometry.parts.finding import MOST_PARTS, Contents, find_parts
from shapeseek.geometry.parts.repeats import FoundPart

__all__ = ["MOST_PARTS", "Contents", "FoundPart", "find_parts"]
