"""The default model's input: views, and the geometry that its ranking looks at too."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from shapeseek.encoders.dinov2.folder import PHOTO_SIZE
from shapeseek.encoders.encoding import Kind, Prepared
from shapeseek.encoders.preprocessing import Preprocessing
from shapeseek.geometry import PointCloud, Shape
from shapeseek.geometry.sampling import sample_points
from shapeseek.geometry.signature import signature
from shapeseek.render import draw_views
from shapeseek.render.drawable import drawable_of
from shapeseek.render.pictures import cut_out, photo_view

_SIGNATURE_POINTS = 4096


class Dinov2Preprocessing(Preprocessing):
    def shape(self, shape: Shape) -> Prepared:
        drawable = drawable_of(shape)
        count = _SIGNATURE_POINTS
        if isinstance(drawable.shape, PointCloud):
            count = min(count, len(drawable.shape.points))
        points = drawable.frame.local(sample_points(drawable.shape, count))
        views = draw_views(shape, self.card.look)
        return Prepared(Kind.of(shape), views, signature=signature(points))

    def pictures(self, images: Sequence[Image.Image]) -> Prepared:
        look = self.card.look
        cutouts = [cut_out(image, look) for image in images]
        # The stored views lie every way up, so the pictures are tried every way up too.
        turns = 8 if len(images) <= 4 else 4 if len(images) <= 8 else 2
        views = [
            cutout.view(look, 360 * n / turns)[:, :: 1 if n < turns // 2 else -1]
            for cutout in cutouts
            for n in range(turns if cutout.is_clean else 1)
        ]
        # No cut-out of a real photo is good enough, so the network gets to see those whole.
        pairs = zip(images, cutouts, strict=True)
        photos = [photo_view(image, PHOTO_SIZE) for image, cutout in pairs if not cutout.is_clean]
        if not photos:
            return Prepared(Kind.PICTURE if len(images) == 1 else Kind.PICTURES, np.array(views))
        return Prepared(
            Kind.PHOTOS,
            np.array(views),
            photos=np.array(photos if len(photos) > 1 else [photos[0], photos[0].T]),
            photo_share=len(photos) / len(images),
        )
