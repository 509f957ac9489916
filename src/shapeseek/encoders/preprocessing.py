"""All that a model needs of a shape or of pictures, short of running a network."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image

from shapeseek.encoders.card import ModelCard
from shapeseek.encoders.encoding import Kind, Prepared
from shapeseek.errors import ModelError
from shapeseek.geometry import PointCloud, Shape
from shapeseek.geometry.pose import principal_frame
from shapeseek.geometry.sampling import sample_points
from shapeseek.render import draw_views, picture_view


@dataclass(frozen=True)
class Preprocessing:
    """What a card asks for. It holds no network, so it can be sent to a worker."""

    card: ModelCard

    def shape(self, shape: Shape) -> Prepared:
        """A shape's views, or a cloud's points if the model has a network for those."""
        if isinstance(shape, PointCloud) and self.card.points:
            return Prepared(Kind.CLOUD, points=network_points(shape, self.card))
        return Prepared(Kind.of(shape), draw_views(shape, self.card.look))

    def pictures(self, images: Sequence[Image.Image]) -> Prepared:
        """Pictures of one object, as views."""
        views = np.array([picture_view(image, self.card.look) for image in images])
        return Prepared(Kind.PICTURES, np.concatenate(turns_of(views, self.card.turned_pictures)))


def turns_of(views: np.ndarray, turned: bool) -> np.ndarray:
    """(V, S, S) -> (V, T, S, S): each view alone or, if `turned`, in its four quarter turns."""
    return np.stack([np.rot90(views, turn, (1, 2)) for turn in range(4 if turned else 1)], axis=1)


def network_points(shape: Shape, card: ModelCard) -> np.ndarray:
    """(card.points, 3) float32 in the unit ball: a seeded sample, posed as the views are."""
    points = sample_points(shape, card.points)
    frame = principal_frame(PointCloud(points))
    if card.look.cameras == "principal":
        return frame.local(points).astype(np.float32)
    return ((points - frame.centre) / frame.radius).astype(np.float32)


def check_takes_pictures(card: ModelCard) -> None:
    """For a user's pictures, which come in no order."""
    if card.ordered_views:
        raise ModelError(
            f"the model {card.name} needs its twelve views in order, so it cannot search by "
            "pictures; the default model and the recipes quick, thorough and deepccfv can"
        )
