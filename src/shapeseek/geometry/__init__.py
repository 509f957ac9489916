"""Shapes and the geometry done on them."""

from shapeseek.geometry.scene import Component, Scene
from shapeseek.geometry.shapes import Mesh, PointCloud, Shape

__all__ = ["Component", "Mesh", "PointCloud", "Scene", "Shape"]
