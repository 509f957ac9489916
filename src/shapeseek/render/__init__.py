"""A shape or a picture becomes views. docs/cameras.md has the conventions."""

from shapeseek.render.cameras import random_cameras, ring_cameras
from shapeseek.render.look import Look
from shapeseek.render.pictures import picture_view
from shapeseek.render.portraits import portrait, portrait_camera, thumbnail
from shapeseek.render.views import draw_views

__all__ = [
    "Look",
    "draw_views",
    "picture_view",
    "portrait",
    "portrait_camera",
    "random_cameras",
    "ring_cameras",
    "thumbnail",
]
