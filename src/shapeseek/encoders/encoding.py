"""What goes into a model, and what comes out."""

from dataclasses import dataclass
from enum import Enum

import numpy as np

from shapeseek.geometry import Mesh, Shape


class Kind(Enum):
    """What was encoded. Each kind of query is ranked in its own way."""

    MESH = "mesh"
    CLOUD = "cloud"
    PICTURE = "picture"  # one, on a plain backdrop
    PICTURES = "pictures"  # several of one object
    PHOTOS = "photos"  # at least one has a backdrop that cannot be lifted off
    SKETCH = "sketch"  # line drawings, where there is a model for words to read them
    WORDS = "words"

    @classmethod
    def of(cls, shape: Shape) -> "Kind":
        return cls.MESH if isinstance(shape, Mesh) else cls.CLOUD


@dataclass(frozen=True, eq=False)
class Prepared:
    """A shape or some pictures, ready for a model's networks. It has views or else points."""

    kind: Kind
    views: np.ndarray | None = None  # (V, S, S) uint8
    points: np.ndarray | None = None  # (P, 3) float32
    photos: np.ndarray | None = None  # (V, S, S) uint8, whole
    photo_share: float = 0  # of the pictures, those that are photos
    signature: np.ndarray | None = None  # passed on to the Encoding


@dataclass(frozen=True, eq=False)
class Details:
    """The large part of an encoding, which the ranking reads for a shortlist only."""

    views: np.ndarray  # (V, D) int8: the features of each view


@dataclass(frozen=True, eq=False)
class Encoding:
    """A shape or a set of pictures as a model sees it. Nothing here depends on a library."""

    kind: Kind
    vector: np.ndarray  # (D,) float32
    classes: np.ndarray | None = None  # (C,) probabilities
    signature: np.ndarray | None = None  # (G,) float32, from geometry alone
    details: Details | None = None
    meaning: np.ndarray | None = None  # (M,) of a query, by the model for words
    caption: np.ndarray | None = None  # (M,) of a photo: the words that suit it best, blended


def l2_normalise(vectors: np.ndarray) -> np.ndarray:
    """(..., D) scaled to length one; zero stays zero."""
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-12)
