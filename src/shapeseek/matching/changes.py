"""Say how the second of two aligned shapes differs from the first, in an engineer's words."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from shapeseek.matching.differences import Differences, Spot
from shapeseek.matching.results import Change
from shapeseek.matching.round_walls import RoundWall, round_walls
from shapeseek.matching.surface import LIMIT, Pose

_COMPARATIVES = [("longer", "shorter"), ("wider", "narrower"), ("thicker", "thinner")]


class _Found(NamedTuple):
    change: Change
    reach: float  # the largest gap that it accounts for
    pieces: tuple[np.ndarray, np.ndarray]  # (P,) bool on each surface: where it shows


class Changes:
    """`overall` is the whole of it in a few phrases; `at(spot)` names one place, if it can."""

    def __init__(self, differences: Differences) -> None:
        self._differences, self._size = differences, differences.first.size
        self._found: list[_Found] = []
        self._shift = 0.0  # by which a change of length may have moved anything
        if differences.first.is_mesh and differences.second.is_mesh and differences.is_near:
            walls = self._walls()
            diameters = list(self._diameters(walls))
            lengths = list(self._lengths([axis for _, axis in diameters if axis is not None]))
            self._shift = max((found.reach for found in lengths), default=0)
            # In a longer part every hole may have moved, which is no news.
            self._found = [found for found, _ in diameters] + (lengths or list(self._holes(walls)))

    @property
    def overall(self) -> tuple[Change, ...]:
        if hollow := self._hollow():
            return (hollow,)
        counts = Counter(
            Change(f.change.words, float(f"{f.change.length:.3g}")) for f in self._found
        )
        changes = [
            Change(change.words + (f" ({count} times)" if count > 1 else ""), change.length)
            for change, count in counts.items()
        ]
        rest = [s for s in self._differences.spots if not self.at(s) and s.gap > 1.1 * self._shift]
        if rest or not changes:
            gap = rest[0].gap if rest else self._differences.deviation
            words = _up_to(sum(spot.share for spot in rest))
            changes.append(Change(("elsewhere " if changes else "") + words, gap * self._size))
        return tuple(changes)

    def at(self, spot: Spot) -> Change | None:
        for found in self._found:
            shows = any(
                own[rows].any() for own, rows in zip(found.pieces, spot.members, strict=True)
            )
            if shows and spot.gap < 1.5 * found.reach:
                return found.change
        return None

    def describe(self, spot: Spot) -> Change:
        return self._hollow() or self.at(spot) or Change(_up_to(spot.share), spot.gap * self._size)

    def _hollow(self) -> Change | None:
        """One is a thin shell, with the outside of the other."""
        found = self._differences
        solid, shell = sorted((found.first, found.second), key=lambda one: one.areas.sum())
        if not (solid.volume and shell.volume and found.deviation < LIMIT):
            return None
        if shell.areas.sum() < 1.5 * solid.areas.sum() or shell.volume > solid.volume / 2:
            return None
        words = "hollow, with walls of {}" if shell is found.second else "solid, not a shell of {}"
        return Change(words, float(2 * shell.volume / shell.areas.sum()) * self._size)

    def _walls(self) -> tuple[list[RoundWall], list[RoundWall]]:
        found = self._differences
        one, other = (side.faces[side.differs] for side in found.sides)
        return round_walls(found.first, Pose.identity(), one), round_walls(
            found.second, found.pose, other
        )

    def _on(self, side: int, wall: RoundWall | None) -> np.ndarray:
        surface = (self._differences.first, self._differences.second)[side]
        return surface.facets.walls[self._differences.sides[side].faces] == (
            wall.label if wall else -1
        )

    def _diameters(
        self, walls: tuple[list[RoundWall], list[RoundWall]]
    ) -> Iterator[tuple[_Found, np.ndarray | None]]:
        """Each with its axis, if it is an outside diameter."""
        for old in walls[0]:
            partners = [wall for wall in walls[1] if old.continues(wall)]
            new = min(partners, key=lambda wall: abs(wall.diameter - old.diameter), default=None)
            if new and abs(more := new.diameter - old.diameter) > 2 * self._differences.tolerance:
                pieces = self._on(0, old), self._on(1, new)
                what = "bore" if old.is_bore else "outside diameter"
                words = f"{what} {{}} {'wider' if more > 0 else 'narrower'}"
                sag = sum(
                    surface.facets.smooth_depth[surface.facets.walls == wall.label].max()
                    for surface, wall in (
                        (self._differences.first, old),
                        (self._differences.second, new),
                    )
                )
                found = _Found(Change(words, abs(more) * self._size), abs(more) / 2 + sag, pieces)
                yield found, None if old.is_bore else old.axis

    def _holes(self, walls: tuple[list[RoundWall], list[RoundWall]]) -> Iterator[_Found]:
        for side, words in enumerate(["hole of {} removed", "hole of {} added"]):
            patches = self._differences.sides[side]
            for wall in walls[side]:
                on = self._on(side, wall)
                is_new = np.average(patches.differs[on], weights=patches.shares[on]) > 0.9
                if wall.is_bore and is_new and not any(map(wall.continues, walls[1 - side])):
                    pieces = (
                        self._on(0, None if side else wall),
                        self._on(1, wall if side else None),
                    )
                    reach = max(wall.diameter / 2, patches.gaps[on].max())
                    yield _Found(Change(words, wall.diameter * self._size), reach, pieces)

    def _lengths(self, round_axes: list[np.ndarray]) -> Iterator[_Found]:
        """Along the sides of the first's box, where the ends themselves have moved."""
        found = self._differences
        axes = found.first.box_axes()
        old, new = found.first.dimensions(axes), found.second.dimensions(axes @ found.pose.turn)
        for words, column in zip(
            _COMPARATIVES, np.argsort(-old.round(3), kind="stable"), strict=True
        ):
            more = float(new[column] * found.pose.scale - old[column])
            is_across = any(abs(axes[column] @ axis) < 0.1 for axis in round_axes)
            if abs(more) < 2 * found.tolerance or is_across:
                continue
            shorter = found.sides[int(more < 0)]
            heights = shorter.middles @ axes[column]
            ends = [
                np.abs(heights - end) <= 0.2 * abs(more) for end in (heights.min(), heights.max())
            ]
            moved = [
                e for e in ends if np.average(shorter.differs[e], weights=shorter.shares[e]) > 0.5
            ]
            if moved:
                none = np.zeros(len(found.sides[int(more > 0)].gaps), bool)
                pieces = (np.any(moved, 0), none) if more > 0 else (none, np.any(moved, 0))
                change = Change(f"{{}} {words[more < 0]}", abs(more) * self._size)
                yield _Found(change, abs(more), pieces)


def _up_to(share: float) -> str:
    percent = f"{100 * min(share, 1):.0f}" if share >= 0.01 else "under 1"
    return f"up to {{}}, on {percent}% of the surface"
