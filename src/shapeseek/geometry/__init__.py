"""Shapes and the geometry done on them."""

from shapeseek.geometry.scene import Component, Scene
from shapeseek.geometry.shapes import Axis, Mesh, PointCloud, Shape

__all__ = ["Axis", "Component", "Mesh", "PointCloud", "Scene", "Shape"]
