"""The tasks that read training files. They run in reader processes, so nothing here needs torch."""

from typing import Any

import numpy as np

from shapeseek.encoders import ModelCard
from shapeseek.encoders.preprocessing import network_points
from shapeseek.readers import load, read_picture
from shapeseek.render import Look, draw_views, picture_view, random_cameras
from shapeseek.render.cameras import principal_cameras, ring_cameras


def draw_shape(
    path: str, look: dict[str, Any], fixed: int, around: int, anywhere: int
) -> np.ndarray:
    """(V, S, S): `fixed` of the look's twelve views, in order, then views from random cameras."""
    loaded = load(path)
    # Seeded by content: neither a file's name nor its class has a say.
    rng = np.random.default_rng(int(loaded.digest, 16))
    own = ring_cameras() if look["cameras"] == "ring" else principal_cameras()
    cameras = [
        own[np.sort(rng.permutation(len(own))[:fixed])],
        *([random_cameras(around, rng)] if around else []),
        *([random_cameras(anywhere, rng, anywhere=True)] if anywhere else []),
    ]
    return draw_views(loaded.parse(), Look(**look), np.concatenate(cameras))


def draw_picture(path: str, look: dict[str, Any]) -> np.ndarray:
    """(1, S, S): a ready-made view, framed as a picture in a query is."""
    return picture_view(read_picture(path), Look(**look))[None]


def draw_points(path: str, look: dict[str, Any], count: int) -> np.ndarray:
    """(count, 3), as the point branch gets them in a search."""
    return network_points(load(path).parse(), ModelCard("", Look(**look), points=count))
