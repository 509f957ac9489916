"""The default model, loaded. It has no classes, and keeps each view's features for the ranking."""

import numpy as np

from shapeseek.encoders.built_in import BuiltIn
from shapeseek.encoders.dinov2.folder import CARD
from shapeseek.encoders.dinov2.preprocessing import Dinov2Preprocessing
from shapeseek.encoders.encoding import Details, Encoding, Kind, Prepared, l2_normalise
from shapeseek.encoders.model import Model


class Dinov2(Model):
    """In any folder, such as a copy on a cluster's node."""

    _preprocessing_class = Dinov2Preprocessing

    def _encode_views(self, prepared: Prepared, features: np.ndarray) -> Encoding:
        if prepared.kind is Kind.CLOUD:
            features = self._graph("cloud")(l2_normalise(features))
        vector = self.pool(features)
        if prepared.photos is not None:
            seen_whole = self.pool(self._graph("photo")(prepared.photos))
            vector += prepared.photo_share * (seen_whole - vector)
        views = np.rint(features / np.abs(features).max(1, keepdims=True) * 127).astype(np.int8)
        return Encoding(prepared.kind, vector, signature=prepared.signature, details=Details(views))


class BuiltInDinov2(BuiltIn, Dinov2):
    CARD = CARD
    BUILDER = "shapeseek.encoders.dinov2"
    TITLE = "the default model"
    REVISION = "b"
