"""Say how the second of two aligned shapes differs from the first, in an engineer's words."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from shapeseek.matching.differences import Differences, Spot
from shapeseek.matching.results import COMPARATIVES, Change
from shapeseek.matching.round_walls import RoundWall, round_walls
from shapeseek.matching.surface import LIMIT, Pose


class _Feature(NamedTuple):
    """A difference that has a name."""

    change: Change
    reach: float  # the largest gap that it accounts for
    pieces: dict[int, np.ndarray]  # by side, (P,) bool: where it shows
    shaft_axis: np.ndarray | None = None  # (3,), if it is an outside diameter


class Changes:
    """Side 0 is the first shape, and side 1 the second."""

    def __init__(self, differences: Differences) -> None:
        self._found, self._size = differences, differences.first.size
        self._surfaces, self._sides = (differences.first, differences.second), differences.sides
        self._features: list[_Feature] = []
        self._shift = 0.0  # by which a change of length may have moved anything
        if differences.first.is_mesh and differences.is_near:
            diameters = list(self._diameters())
            lengths = list(
                self._lengths([d.shaft_axis for d in diameters if d.shaft_axis is not None])
            )
            self._shift = max((length.reach for length in lengths), default=0)
            # In a longer part every hole may have moved, which is no news.
            self._features = diameters + (lengths or list(self._holes()))

    @property
    def overall(self) -> tuple[Change, ...]:
        """The whole of it, in a few phrases."""
        if self._hollow:
            return (self._hollow,)
        named = [feature.change for feature in self._features]
        counts = Counter((change.words, float(f"{change.length:.3g}")) for change in named)
        changes = [
            Change(words + (f" ({count} times)" if count > 1 else ""), length)
            for (words, length), count in counts.items()
        ]
        rest = [s for s in self._found.spots if not self._named(s) and s.gap > 1.1 * self._shift]
        if rest or not changes:
            gap = rest[0].gap if rest else self._found.deviation
            words = _up_to(sum(spot.share for spot in rest))
            changes.append(Change(("elsewhere " if changes else "") + words, gap * self._size))
        return tuple(changes)

    def describe(self, spot: Spot) -> Change:
        return (
            self._hollow or self._named(spot) or Change(_up_to(spot.share), spot.gap * self._size)
        )

    def _named(self, spot: Spot) -> Change | None:
        for feature in self._features:
            shows = any(on[spot.members[side]].any() for side, on in feature.pieces.items())
            if shows and spot.gap < 1.5 * feature.reach:
                return feature.change
        return None

    @cached_property
    def _hollow(self) -> Change | None:
        """One is a thin shell, with the outside of the other."""
        solid, shell = sorted(self._surfaces, key=lambda surface: surface.areas.sum())
        if not (solid.volume and shell.volume and self._found.deviation < LIMIT):
            return None
        if shell.areas.sum() < 1.5 * solid.areas.sum() or shell.volume > solid.volume / 2:
            return None
        is_second = shell is self._found.second
        words = "hollow, with walls of {}" if is_second else "solid, not a shell of {}"
        return Change(words, float(2 * shell.volume / shell.areas.sum()) * self._size)

    @cached_property
    def _walls(self) -> list[list[RoundWall]]:
        """On each side, the cylinders that differ."""
        poses = Pose.identity(), self._found.pose
        return [
            round_walls(surface, pose, side.faces[side.differs])
            for surface, pose, side in zip(self._surfaces, poses, self._sides, strict=True)
        ]

    def _on(self, side: int, wall: RoundWall) -> np.ndarray:
        """(P,) bool: the side's pieces that lie on the wall."""
        return self._surfaces[side].facets.walls[self._sides[side].faces] == wall.label

    def _diameters(self) -> Iterator[_Feature]:
        for old in self._walls[0]:
            partners = filter(old.continues, self._walls[1])
            new = min(partners, key=lambda wall: abs(wall.diameter - old.diameter), default=None)
            if new and abs(more := new.diameter - old.diameter) > 2 * self._found.tolerance:
                what = "bore" if old.is_bore else "outside diameter"
                words = f"{what} {{}} {'wider' if more > 0 else 'narrower'}"
                yield _Feature(
                    Change(words, abs(more) * self._size),
                    reach=abs(more) / 2 + old.facet_depth + new.facet_depth,
                    pieces={0: self._on(0, old), 1: self._on(1, new)},
                    shaft_axis=None if old.is_bore else old.axis,
                )

    def _holes(self) -> Iterator[_Feature]:
        for side, words in enumerate(["hole of {} removed", "hole of {} added"]):
            patches = self._sides[side]
            for wall in self._walls[side]:
                on = self._on(side, wall)
                is_alone = not any(map(wall.continues, self._walls[1 - side]))
                if wall.is_bore and is_alone and patches.share_differing(on) > 0.9:
                    reach = max(wall.diameter / 2, patches.gaps[on].max())
                    yield _Feature(Change(words, wall.diameter * self._size), reach, {side: on})

    def _lengths(self, shaft_axes: list[np.ndarray]) -> Iterator[_Feature]:
        """Along the sides of the first's box, where the ends themselves have moved."""
        (first, second), pose = self._surfaces, self._found.pose
        axes = first.box_axes()
        old, new = first.dimensions(axes), second.dimensions(axes @ pose.turn) * pose.scale
        longest_first = np.argsort(-old.round(3), kind="stable")
        for words, row in zip(COMPARATIVES, longest_first, strict=True):
            more = float(new[row] - old[row])
            is_diameter = any(abs(axes[row] @ axis) < 0.1 for axis in shaft_axes)
            if abs(more) < 2 * self._found.tolerance or is_diameter:
                continue
            side = int(more < 0)  # the shorter
            heights = self._sides[side].middles @ axes[row]
            ends = np.abs(heights - [[heights.min()], [heights.max()]]) <= 0.2 * abs(more)
            if moved := [end for end in ends if self._sides[side].share_differing(end) > 0.5]:
                change = Change(f"{{}} {words[side]}", abs(more) * self._size)
                yield _Feature(change, abs(more), {side: np.any(moved, 0)})


def _up_to(share: float) -> str:
    percent = f"{100 * min(share, 1):.0f}" if share >= 0.01 else "under 1"
    return f"up to {{}}, on {percent}% of the surface"
