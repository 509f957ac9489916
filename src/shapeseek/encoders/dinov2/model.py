"""The default model, loaded. It has no classes, and keeps each view's features for the ranking."""

from pathlib import Path

import numpy as np

from shapeseek.encoders.dinov2.folder import CARD, build, default_folder, is_built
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
        details = Details(views, prepared.sample)
        return Encoding(prepared.kind, vector, signature=prepared.signature, details=details)


class BuiltInDinov2(Dinov2):
    """In our cache, where it is built when its folder is first asked for."""

    def __init__(self, device: str = "cpu", parallel: bool = False) -> None:
        super().__init__(default_folder(), CARD, device, parallel)
        self._compiled_folder = self._folder / "compiled"

    @property
    def is_ready(self) -> bool:
        return is_built()

    @property
    def folder(self) -> Path:
        with self._lock:
            if not is_built():
                build()
        return self._folder
