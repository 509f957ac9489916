"""All that a model needs of a shape or of pictures, short of running a network."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from shapeseek.encoders.card import ModelCard
from shapeseek.encoders.encoding import KINDS, Prepared
from shapeseek.errors import ModelError
from shapeseek.geometry import PointCloud, Shape
from shapeseek.geometry.pose import principal_frame
from shapeseek.geometry.sampling import sample_points
from shapeseek.geometry.signature import signature
from shapeseek.render import Look, draw_views
from shapeseek.render.pictures import Cutout, cut_outs
from shapeseek.render.scene import scene_of

_SURFACE_POINTS = 4096
# Points kept for fitting. A cloud keeps more, since other shapes are laid on it.
_MESH_OUTLINE, _CLOUD_OUTLINE = 384, 2048


def prepare(shape: Shape, card: ModelCard) -> Prepared:
    """A shape's views, or a cloud's points if the model has a network for those."""
    is_cloud = isinstance(shape, PointCloud)
    prepared = {"kind": np.array(KINDS.index("cloud" if is_cloud else "mesh"))}
    if is_cloud and card.points:
        return prepared | {"points": network_points(shape, card)}
    if card.label_free:
        prepared |= _geometry(shape)
    return prepared | {"views": draw_views(shape, card.look)}


def _geometry(shape: Shape) -> Prepared:
    """The signature (G,), and the outline: points (P, 3) int8 on the shape's own axes."""
    scene = scene_of(shape)
    count, kept = _SURFACE_POINTS, _MESH_OUTLINE
    if isinstance(scene.shape, PointCloud):
        count, kept = min(count, len(scene.shape.points)), _CLOUD_OUTLINE
    points = scene.frame.local(sample_points(scene.shape, count))
    outline = np.rint(points[:kept] * 127).astype(np.int8)
    return {"signature": signature(points), "outline": outline}


def network_points(shape: Shape, card: ModelCard) -> np.ndarray:
    """(card.points, 3) float32 in the unit ball: a seeded sample, posed as the views are."""
    points = sample_points(shape, card.points)
    frame = principal_frame(PointCloud(points))
    if card.look.cameras == "principal":
        return frame.local(points).astype(np.float32)
    return ((points - frame.centre) / frame.radius).astype(np.float32)


def check_takes_pictures(card: ModelCard) -> None:
    if card.ordered_views:
        raise ModelError(
            f"the model {card.name} needs its twelve views in order, so it cannot search by "
            "pictures; the default model and the recipes quick, deepccfv and deepccfv-cpu can"
        )


def prepare_pictures(images: Sequence[Image.Image], card: ModelCard) -> Prepared:
    """Pictures of one object, in any order, as views."""
    check_takes_pictures(card)
    cut = [cut_outs(image, card.look) for image in images]
    if card.label_free:
        # The stored views lie every way up, so the pictures are tried every way up too.
        turns = 8 if len(images) <= 4 else 4 if len(images) <= 8 else 2
        views = [view for some in cut for view in _turned(some, card.look, turns)]
    else:
        views = [some[0].view(card.look) for some in cut]
    kind, count = np.array(KINDS.index("pictures")), np.array(len(images))
    return {"kind": kind, "views": np.array(views), "pictures": count}


def _turned(cutouts: list[Cutout], look: Look, turns: int) -> list[np.ndarray]:
    """`turns` views (S, S) of one picture at even angles, half of them mirrored."""
    each = turns // len(cutouts)
    views = [cutout.view(look, 360 * n / each) for n in range(each) for cutout in cutouts]
    return views[: turns // 2] + [view[:, ::-1] for view in views[turns // 2 :]]
