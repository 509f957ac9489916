"""The files that hold a verified copy of a shape, as their whole or as a part."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from shapeseek.errors import ShapeError
from shapeseek.geometry.fingerprint import Fingerprint
from shapeseek.geometry.units import NAMED_UNITS, conversions
from shapeseek.library.duplicates.candidates import NEAR_RADIUS, RADIUS
from shapeseek.library.duplicates.files import look_at
from shapeseek.library.duplicates.proving import Source
from shapeseek.library.duplicates.verdicts import Verdicts
from shapeseek.library.results import Failure
from shapeseek.library.store import Store, fingerprints, holdings, shapes
from shapeseek.library.store.filters import Filters
from shapeseek.library.store.holdings import Holding
from shapeseek.library.store.shapes import ShapeFacts
from shapeseek.matching.results import Verdict
from shapeseek.workers import Workers

# Candidates are proved nearest first, until so many have failed. Most copies lie within LIKELY.
LIKELY = 0.012
_MOST_REFUSALS, _MOST_UNLIKELY_REFUSALS = 12, 3
_MOST_NEAR = 6  # shapes that are measured as near copies
_RIVAL = 1.5  # one that lies so many times as far off as a near copy will not be nearer
_MOST_CANDIDATES = 400


@dataclass(frozen=True, eq=False)
class Specimen:
    """A shape to look for. The library need not hold it."""

    source: Source
    facts: ShapeFacts
    fingerprint: Fingerprint | None


class Held(NamedTuple):
    holding: Holding
    verdict: Verdict
    is_reachable: bool


class _Candidate(NamedTuple):
    """A stored shape, in the files that state one unit."""

    gap: float  # between its measures and the specimen's
    source: Source
    holdings: list[Holding]
    is_same_mesh: bool


class Holders:
    """`of` may be called from several threads. What could not be checked gathers in `unchecked`."""

    def __init__(self, store: Store, workers: Workers) -> None:
        self._store, self._workers = store, workers
        self._away: set[int] = set()
        self.unchecked: dict[Path, Failure] = {}

    def of(self, asked: Specimen, near: bool = False, wholes_only: bool = False) -> list[Held]:
        """Copies of its size, mirrored ones too, and with `near` the nearest that are no copies."""
        candidates = self._candidates(asked, NEAR_RADIUS if near else RADIUS, wholes_only)
        return self._prove(asked, candidates, near, is_check=False)

    def nearest(self, asked: Specimen, but: int | None) -> list[Held]:
        """As `of` with `near`, but a copy ends the search, and the entry `but` does not count.

        A near verdict says how the specimen differs from the library's shape.
        """
        candidates = self._candidates(asked, NEAR_RADIUS, False, but)
        return self._prove(asked, candidates, True, is_check=True)

    def _prove(
        self, asked: Specimen, candidates: list[_Candidate], near: bool, is_check: bool
    ) -> list[Held]:
        sources = [asked.source, *(one.source for one in candidates)]
        verdicts = Verdicts(self._store, self._workers, None, sources)
        found, refusals = [], 0
        others: list[_Candidate] = []
        for one in candidates:
            has_time = refusals < (_MOST_REFUSALS if one.gap <= LIKELY else _MOST_UNLIKELY_REFUSALS)
            verdict = Verdict() if one.is_same_mesh else None
            if not verdict and one.gap <= RADIUS and has_time:
                verdict = self._verdict(verdicts, asked, one, near=False)
                refusals += not verdict
            if verdict and verdict.scale == 1:
                found.append((one, verdict))
                if is_check and not verdict.mirrored:
                    near, others = False, []
                    if not all(holding.part for holding in one.holdings):
                        break
            elif near and (has_time or one.gap > RADIUS):  # what was not tried may be a copy
                others.append(one)
        for one in others[:_MOST_NEAR]:
            gaps = (other.gap for other, verdict in found if not verdict.mirrored)
            if is_check and one.gap > _RIVAL * min(gaps, default=np.inf):
                break
            if verdict := self._verdict(verdicts, asked, one, near=True, backwards=is_check):
                found.append((one, verdict))
        verdicts.save()
        return [
            Held(holding, verdict, holding.entry.id not in self._away)
            for one, verdict in found
            for holding in one.holdings
        ]

    def _verdict(
        self,
        verdicts: Verdicts,
        asked: Specimen,
        one: _Candidate,
        near: bool,
        backwards: bool = False,
    ) -> Verdict | None:
        try:
            first, second = (one.source, asked.source) if backwards else (asked.source, one.source)
            return verdicts.get(first, second, near)
        except ShapeError as error:
            for path in (holding.entry.path for holding in one.holdings):
                reason = error.reason if Path(error.path) == path else str(error)
                self.unchecked[path] = Failure(path, reason, error.transient)
            return None

    def _candidates(
        self, asked: Specimen, radius: float, wholes_only: bool, but: int | None = None
    ) -> list[_Candidate]:
        """The nearest first."""
        own, units = asked.facts, asked.source.stated_units
        # The factors that may take another file's lengths to the specimen's.
        factors = {f for other in (None, *NAMED_UNITS) for f in conversions(units, other)}
        gaps: dict[tuple[str, float], float] = {}
        with self._store.reading() as db:
            for factor in factors:
                low, high = own.radius / factor * np.exp([-radius, radius])
                keys, measures = shapes.of_radius(db, low, high)
                measures = measures + np.log(factor) * np.eye(len(own.measures))[0]
                apart = np.abs(measures - own.measures).max(1)
                nearest = np.argsort(apart, kind="stable")[:_MOST_CANDIDATES]
                gaps |= {(keys[n], factor): float(apart[n]) for n in nearest if apart[n] <= radius}
            held = holdings.of_shapes(db, {key for key, _ in gaps}, Filters())
            known_by = {k: fingerprints.of(db, k) for (k, _), gap in gaps.items() if gap < 1e-3}
        held = [h for h in held if h.entry.kind == own.kind and not (wholes_only and h.part)]
        held = [h for h in held if h.entry.id != but]
        presence = look_at(self._store, [one.entry for one in held])
        self._away |= presence.away

        alike: dict[tuple[str, str | None], list[Holding]] = defaultdict(list)
        for one in held:
            alike[one.key, one.entry.stated_units].append(one)
        candidates = []
        for (key, other_units), all_holders in alike.items():
            fitting = [f for f in conversions(units, other_units) if (key, f) in gaps]
            if not fitting:
                continue
            gap = gaps[key, fitting[0]]
            holders = [one for one in all_holders if one.entry.id not in presence.outdated]
            if gap <= RADIUS:
                outdated = (presence.outdated.get(one.entry.id) for one in all_holders)
                self.unchecked |= {failure.path: failure for failure in outdated if failure}
            if holders:
                cheapest = min(
                    holders, key=lambda h: (h.entry.id in presence.away, h.entry.file_size)
                )
                other, mine = known_by.get(key), asked.fingerprint
                is_same = key == own.key or bool(mine and other and mine.matches(other, fitting[0]))
                candidates.append(_Candidate(gap, Source.holding(cheapest), holders, is_same))
        return sorted(candidates, key=lambda one: (one.gap, one.source.key))
