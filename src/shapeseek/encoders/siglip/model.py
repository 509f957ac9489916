"""The model for meaning, loaded. Shapes, photos, sketches and words all become its unit vectors."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from shapeseek.encoders.built_in import BuiltIn
from shapeseek.encoders.card import ModelCard
from shapeseek.encoders.encoding import Encoding, Kind, l2_normalise
from shapeseek.encoders.model import Model
from shapeseek.encoders.siglip.inputs import tokens

HUB_MODEL = "google/siglip-base-patch16-224"
TOKENIZER_FILE, STYLES_FILE, CONCEPTS_FILE = "tokenizer.json", "styles.npy", "concepts.npy"
_SHARPNESS = 200  # of the softmax that picks the words for a photo
_DRAWN = 0.6  # of what all line drawings have in common, that is taken out
_NEAT = 0.08  # how much more like a shaded view than a scribble a neat drawing may be
_RENDERED = 0.58  # a picture on a plain ground that is less like a shaded view is a photo


class Siglip(Model):
    """In any folder, such as a copy on a cluster's node."""

    def of_views(self, views: Sequence[np.ndarray]) -> np.ndarray:
        """(D,) from one shape's `inputs.shape_views`."""
        return _mean([self._graph("view")(view)[0] for view in views])

    def of_pictures(self, pictures: Sequence[np.ndarray]) -> np.ndarray:
        """(D,) from the `inputs.patches` of one object's pictures."""
        return _mean([self._graph("picture")(picture)[0] for picture in pictures])

    def with_meaning(
        self, encoding: Encoding, pictures: Sequence[np.ndarray], are_drawn: bool
    ) -> Encoding:
        """The default model's encoding of some pictures, as a sketch's or as photos'.

        Screenshots stay as they are, since their looks find the very model.
        """
        meaning = self.of_pictures(pictures)
        like_drawn, like_rendered = l2_normalise(self._styles) @ meaning
        are_drawn &= like_drawn > like_rendered - _NEAT  # a screenshot of a wire is all lines too
        if not are_drawn and encoding.kind is not Kind.PHOTOS and like_rendered > _RENDERED:
            return encoding
        if are_drawn:
            meaning = l2_normalise(meaning - _DRAWN * self._styles[0])
            return replace(encoding, kind=Kind.SKETCH, meaning=meaning)
        # The model was trained to match pictures with words, and not photos with shaded views.
        cosines = self._concepts @ meaning
        caption = l2_normalise(np.exp(_SHARPNESS * (cosines - cosines.max())) @ self._concepts)
        return replace(encoding, kind=Kind.PHOTOS, meaning=meaning, caption=caption)

    def of_words(self, phrase: str) -> np.ndarray:
        """(D,)"""
        return l2_normalise(self._graph("text")(tokens(self._tokenizer, [phrase]))[0])

    def warm(self) -> None:
        for name in self._graph_names:
            self._graph(name)

    @cached_property
    def _concepts(self) -> np.ndarray:
        """(W, D) of the words that may describe a photo."""
        return np.load(self.folder / CONCEPTS_FILE).astype(np.float32)

    @cached_property
    def _styles(self) -> np.ndarray:
        """(2, D): the mean vector of line drawings, and that of shaded views."""
        return np.load(self.folder / STYLES_FILE)

    @cached_property
    def _tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        return Tokenizer.from_buffer((self.folder / TOKENIZER_FILE).read_bytes())


class BuiltInSiglip(BuiltIn, Siglip):
    # Raise the number whenever the graphs or the views change: the pass is then made again.
    CARD = ModelCard(
        name="siglip-base",
        identity="siglip-base-int8-1",
        about={"weights": HUB_MODEL, "licence": "Apache-2.0"},
    )
    BUILDER = "shapeseek.encoders.siglip"
    TITLE = "the model for words"


def _mean(vectors: Sequence[np.ndarray]) -> np.ndarray:
    return l2_normalise(l2_normalise(np.array(vectors)).mean(0))
