"""A coarse copy of a large library's vectors, which picks the candidates worth ranking.

Each shape is 192 signed bytes, and all of them are scanned for each query. It is only a cache:
the blocks are kept in the store, and whichever are missing are worked out from the vectors.
"""

from shapeseek.library.sketch.blocks import keep_up
from shapeseek.library.sketch.picker import Picker

__all__ = ["Picker", "keep_up"]
