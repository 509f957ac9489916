"""Shapes and the geometry done on them."""

from shapeseek.geometry.scene import Component, Scene
from shapeseek.geometry.shapes import Axis, CadMesh, Mesh, PointCloud, Shape

__all__ = ["Axis", "CadMesh", "Component", "Mesh", "PointCloud", "Scene", "Shape"]
