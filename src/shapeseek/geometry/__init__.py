"""Shapes and the geometry done on them."""

from shapeseek.geometry.shapes import Mesh, PointCloud, Shape

__all__ = ["Mesh", "PointCloud", "Shape"]
