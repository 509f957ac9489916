"""A part that occurs many times, in any pose, is one part with a count."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from shapeseek.geometry.bodies import members
from shapeseek.geometry.face_measures import sorted_measures
from shapeseek.geometry.fingerprint import ROUNDING
from shapeseek.geometry.scene import Component
from shapeseek.geometry.shapes import Mesh

_MOST_NAMES = 20
_MOST_ROUNDING = 1e-3


@dataclass(frozen=True, eq=False)
class FoundPart:
    """Components of one mesh, at its true size. Their transforms only turn and shift."""

    places: list[Component[Mesh]] = field(default_factory=list)

    @property
    def shape(self) -> Mesh:
        return self.places[0].shape

    @property
    def count(self) -> int:
        return sum(len(one.transforms) for one in self.places)

    @property
    def names(self) -> list[str]:
        """The commonest first, and "bolt" before "bolt.001"."""
        names: Counter[str] = Counter()
        for one in self.places:
            names[one.name] += len(one.transforms)
        del names[""]
        return sorted(names, key=lambda name: (-names[name], len(name), name))[:_MOST_NAMES]


def rigid(component: Component[Mesh]) -> Iterator[Component[Mesh]]:
    """The same occurrences, with a mesh of its own for each scale, stretch and hand among them."""
    linear = component.transforms[:, :3, :3]
    metrics, hands = linear.mT @ linear, np.sign(np.linalg.det(linear))
    scales = metrics.trace(axis1=1, axis2=2).clip(1e-300)
    kinds = np.c_[metrics.reshape(-1, 9) / scales[:, None], np.log(scales), hands].round(5) + 0.0
    labels = np.unique(kinds, axis=0, return_inverse=True)[1].ravel()
    for rows in members(labels):
        squares, axes = np.linalg.eigh(metrics[rows[0]])
        if squares[0] > 1e-12 * squares[2]:
            stretch = np.eye(4)
            stretch[:3, :3] = axes * np.sqrt(squares) @ axes.T
            stretch[0] *= hands[rows[0]]
            shape = replace(component, transforms=stretch[None]).placed()
            yield Component(
                shape, component.name, component.transforms[rows] @ np.linalg.inv(stretch)
            )


def merge_repeats(components: Iterable[Component[Mesh]]) -> list[FoundPart]:
    """The largest first."""
    parts: list[FoundPart] = []
    # By the number of faces, and in order of scale: the scale, the measures, their noise, the part.
    seen: dict[int, list[tuple[float, np.ndarray, float, FoundPart]]] = defaultdict(list)
    for one in components:
        measures, scale = sorted_measures(one.shape)
        # Single precision is coarser away from the origin, and text may have only six digits.
        noise = min(3e-6 * np.abs(one.shape.vertices).max() / scale, _MOST_ROUNDING)
        alike = seen[measures.shape[1]]
        start = bisect_left(alike, scale * (1 - _MOST_ROUNDING), key=lambda row: row[0])
        stop = bisect_right(alike, scale * (1 + _MOST_ROUNDING), key=lambda row: row[0])
        for other_scale, other, other_noise, part in alike[start:stop]:
            gap = np.abs(measures - other * (other_scale / scale)).max()
            if gap <= ROUNDING + max(noise, other_noise):
                part.places.append(one)
                break
        else:
            parts.append(FoundPart([one]))
            at = bisect_left(alike, scale, key=lambda row: row[0])
            alike.insert(at, (scale, measures.astype(np.float32), noise, parts[-1]))
    return sorted(parts, key=lambda part: -part.shape.area)
