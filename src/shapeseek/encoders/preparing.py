"""All that a model needs of a shape or of pictures, short of running a network."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from shapeseek.encoders.card import ModelCard
from shapeseek.encoders.default import PHOTO_SIZE
from shapeseek.encoders.encoding import KINDS, Prepared
from shapeseek.errors import ModelError
from shapeseek.geometry import PointCloud, Shape
from shapeseek.geometry.pose import principal_frame
from shapeseek.geometry.sampling import sample_points
from shapeseek.geometry.signature import signature
from shapeseek.render import draw_views
from shapeseek.render.drawable import drawable_of
from shapeseek.render.pictures import cut_out, photo_view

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
    drawable = drawable_of(shape)
    count, kept = _SURFACE_POINTS, _MESH_OUTLINE
    if isinstance(drawable.shape, PointCloud):
        count, kept = min(count, len(drawable.shape.points)), _CLOUD_OUTLINE
    points = drawable.frame.local(sample_points(drawable.shape, count))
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
            "pictures; the default model and the recipes quick, thorough and deepccfv can"
        )


def prepare_pictures(images: Sequence[Image.Image], card: ModelCard) -> Prepared:
    """Pictures of one object, in any order, as views."""
    check_takes_pictures(card)
    cutouts = [cut_out(image, card.look) for image in images]
    prepared = {"kind": np.array(KINDS.index("pictures")), "pictures": np.array(len(images))}
    if not card.label_free:
        return prepared | {"views": np.array([cutout.view(card.look) for cutout in cutouts])}

    # No cut-out of a real photo is good enough, so the network gets to see those whole.
    pairs = zip(images, cutouts, strict=True)
    photos = [photo_view(image, PHOTO_SIZE) for image, cutout in pairs if not cutout.is_clean]
    if photos:
        prepared["photos"] = np.array(photos if len(photos) > 1 else [photos[0], photos[0].T])
        prepared["photo_share"] = np.array(len(photos) / len(images))
    # The stored views lie every way up, so the pictures are tried every way up too.
    turns = 8 if len(images) <= 4 else 4 if len(images) <= 8 else 2
    views = [
        cutout.view(card.look, 360 * n / turns)[:, :: 1 if n < turns // 2 else -1]
        for cutout in cutouts
        for n in range(turns if cutout.is_clean else 1)
    ]
    return prepared | {"views": np.array(views)}
