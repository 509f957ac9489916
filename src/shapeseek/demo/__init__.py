"""A small generated collection and some queries, to try shapeseek without any data."""

from shapeseek.demo.files import Query, write_incoming, write_parts, write_plate, write_queries
from shapeseek.demo.parts import make_parts

__all__ = ["Query", "make_parts", "write_incoming", "write_parts", "write_plate", "write_queries"]
