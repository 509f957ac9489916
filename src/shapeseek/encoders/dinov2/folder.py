"""The default model's card, and what its folder's graphs take."""

from shapeseek.encoders.card import ModelCard
from shapeseek.encoders.dinov2.weights import WEIGHTS
from shapeseek.render import Look

PHOTO_SIZE = 224  # photo.onnx, in float, reads every patch of a whole photo
PATCHES_KEPT = 64  # of a view's 100; most of the rest are bare ground

# Raise the number in `identity` whenever vectors move by more than int8 moves them: libraries are
# then encoded again.
CARD = ModelCard(
    name="dinov2-small",
    look=Look(cameras="principal", size=140),
    label_free=True,
    identity="dinov2-small-int8-1",
    about={"weights": WEIGHTS.hub_id, "licence": "Apache-2.0"},
)
