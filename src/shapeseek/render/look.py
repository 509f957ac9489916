"""How a model's views are drawn. It travels in the model's card, so training and search agree."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Look:
    """Cameras, shading and size. The defaults are MVCNN's.

    "ring" takes a shape as stored, with Z up. "principal" first lays it on its principal axes, so
    that the views do not depend on the stored pose.
    """

    cameras: Literal["ring", "principal"] = "ring"
    size: int = 224  # pixels a side
    ambient: float = 0.3
    diffuse: float = 0.6
    fill: float = 0.9  # the share of a side that the silhouette spans
    distance: float = 3.5  # from the eye to the centre, in radii of the shape

    def __post_init__(self) -> None:
        if self.cameras not in ("ring", "principal"):
            raise ValueError(f"cameras must be 'ring' or 'principal', not {self.cameras!r}")
        if not (8 <= self.size <= 2048 and 0 < self.fill <= 1 and self.distance > 1):
            raise ValueError("views need a size of 8 to 2048, a fill up to 1 and a distance over 1")
