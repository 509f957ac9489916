"""Find the shapes that a scan or a piece lies on: the cheapest way first, until one surely fits."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from shapeseek.geometry.regrouping import halves, unions
from shapeseek.geometry.surfels import Surfels
from shapeseek.library.search import tasks
from shapeseek.library.store import Store, entries, proxies
from shapeseek.library.store.filters import Filters
from shapeseek.library.store.proxies import Catalogue
from shapeseek.matching.partial.attempts import (
    OTHER_UNITS,
    USUAL_UNITS,
    Attempt,
    Choice,
    at_any_scale,
    at_units,
)
from shapeseek.matching.partial.point_pairs import likeness
from shapeseek.matching.partial.proxy import OPEN, Proxy
from shapeseek.matching.partial.results import PartialFit
from shapeseek.workers import Workers


class _Effort(NamedTuple):
    """How many shapes are tried in each way."""

    usual_units: int
    other_units: int
    any_scale: int


_SCAN = _Effort(200, 80, 120)  # among a thousand shapes; up to three times that among more
_BRIEF = _Effort(64, 0, 0)  # for the further things on a table
# Any mesh may be a piece, so these have to be cheap. Exact normals make the shortlist sharp.
_OPEN_MESH, _CLOSED_MESH = _Effort(48, 0, 16), _Effort(16, 0, 0)
_LOOKALIKES, _PIECE_LOOKALIKES = 10, 2000
_SCANS = 24  # of the library's own, that are tried beside its models
_SURE = 1.0  # a close fit that costs no more ends the search
_MOST = 0.75  # of a scan. If so much fits at a usual unit, it has no table


class Lookalikes(NamedTuple):
    """What the ranking by looks made of the query."""

    ids: list[int]  # of shapes, the best first
    same_surface: list[int]  # those that it laid on all of the query


class Fitted(NamedTuple):
    key: str
    is_scan: bool
    fit: PartialFit

    def marked(self, is_close: bool) -> "Fitted":
        return self._replace(fit=replace(self.fit, is_close=is_close))


@dataclass(frozen=True, eq=False)
class Fitter:
    """For one query. Only fetching holds the store; the fits are made in a worker."""

    store: Store
    workers: Workers
    path: Path  # of the query
    key: str  # of its shape, which the library may hold too
    catalogue: Catalogue
    _likeness: dict[Surfels, np.ndarray] = field(default_factory=dict)

    def of_scan(self, proxy: Proxy, looks: Lookalikes) -> dict[int, list[Fitted]] | None:
        """The plausible fits of each object by its number; 0 is all of the scan."""
        growth = float(np.clip((len(self.catalogue.ids) / 1000) ** 0.25, 1, 3))
        effort, brief = (_Effort(*(round(growth * n) for n in one)) for one in (_SCAN, _BRIEF))
        inner = next(iter(proxy.objects), None)
        if same := [one for one in self._choices(looks.same_surface) if not self._is_scan(one)]:
            # All of a shape was scanned. Only one of the scan's very size can be a better match.
            whole = self._search(proxy.whole, _Effort(brief.usual_units, 0, 0), [], inner)
            if not any(map(_is_sure, whole)):
                whole = self._fit(proxy.whole, same[:1], None)
                whole = [one.marked(is_close=True) for one in whole]
            return {0: whole} if whole else None
        whole = self._fit(proxy.whole, self._choices(looks.ids[:_LOOKALIKES]), inner)
        if not inner:
            return {0: self._search(proxy.whole, effort, whole)}

        # The table may be the part's own flat face, and then all of the scan fits.
        whole = self._search(proxy.whole, _Effort(effort.usual_units, 0, 0), whole, inner)
        if any(one.fit.is_to_scale and one.fit.share > _MOST for one in whole):
            return {0: self._search(proxy.whole, effort._replace(usual_units=0), whole, inner)}
        central = self._search(inner, _Effort(effort.usual_units, 0, 0), [])
        if not any(map(_is_sure, central)):
            regrouped = unions(proxy.objects) + ([] if _has_close(central) else halves(inner))
            found = [one for other in regrouped for one in self._search(other, brief, [])]
            central = _by_cost(central + [one for one in found if one.fit.is_close])
        if not _has_close(central):
            central = self._search(inner, effort._replace(usual_units=0), central)
        if not any(one.fit.is_close and one.fit.is_to_scale for one in central):
            whole = self._search(proxy.whole, _Effort(0, 20, 40), whole, inner)
            if _has_close(whole):
                return {0: whole}
        # One scan has one scale.
        scales = [one.fit.scale for one in central if one.fit.is_close][:1]
        units = tuple(scales) or USUAL_UNITS
        others = {
            number: self._search(other, brief, [], units=units)
            for number, other in enumerate(proxy.objects[1:], 2)
        }
        if not scales:  # nothing shows that the plane is a table: these may be bits of one part
            others = {n: [one.marked(is_close=False) for one in some] for n, some in others.items()}
        return {0: whole, 1: central} | others

    def of_mesh(self, proxy: Proxy) -> dict[int, list[Fitted]]:
        """Likewise, but only close fits on shapes of which it is a piece."""
        effort = _OPEN_MESH if proxy.opening > OPEN else _CLOSED_MESH
        on_table = proxy.objects[:1] if proxy.opening > 0.5 else []  # most of it is one sheet
        for number, surfels in enumerate([proxy.whole, *on_table]):
            found = self._search(surfels, effort, [])
            if pieces := [one for one in found if one.fit.is_close and one.fit.coverage < 0.9]:
                return {number: pieces}
        return {}

    def _search(
        self,
        scan: Surfels,
        effort: _Effort,
        found: list[Fitted],
        inner: Surfels | None = None,
        units: tuple[float, ...] = USUAL_UNITS,
    ) -> list[Fitted]:
        """Those `found` so far and any others, the likeliest first."""
        found = found + self._fit(scan, self._likeliest(scan, units, effort.usual_units), inner)
        if not any(map(_is_sure, found)):
            others = self._likeliest(scan, OTHER_UNITS, effort.other_units)
            found += self._fit(scan, others + self._likeliest(scan, None, effort.any_scale), inner)
        return _by_cost(found)

    def _likeliest(self, scan: Surfels, units: tuple[float, ...] | None, most: int) -> list[Choice]:
        """At these units or at any scale: so many models, and a few of the library's scans."""
        if not most:
            return []
        if scan not in self._likeness:
            self._likeness[scan] = likeness(scan, self.catalogue.histograms)
        chosen = []
        for is_scan, count in ((False, most), (True, min(most, _SCANS))):
            rows = np.flatnonzero(self.catalogue.is_scan == is_scan)
            alike, diameters = self._likeness[scan][rows], self.catalogue.diameters[rows]
            some = (
                at_units(scan, alike, diameters, units, count)
                if units
                else at_any_scale(alike, count)
            )
            chosen += [Choice(int(rows[row]), factor) for row, factor in some]
        return chosen

    def _choices(self, ids: Sequence[int]) -> list[Choice]:
        rows = (np.flatnonzero(self.catalogue.ids == id).tolist() for id in ids)
        return [Choice(row, None) for found in rows for row in found]

    def _is_scan(self, choice: Choice) -> bool:
        return bool(self.catalogue.is_scan[choice.row])

    def _fit(self, scan: Surfels, choices: list[Choice], inner: Surfels | None) -> list[Fitted]:
        ids = {row: int(self.catalogue.ids[row]) for row, _ in choices}
        is_scan = self.catalogue.is_scan
        with self.store.reading() as db:
            models = proxies.wholes(db, ids.values(), but=self.key)
        choices = [choice for choice in choices if ids[choice.row] in models]
        if not choices:
            return []
        keys = [models[ids[row]][0] for row, _ in choices]
        attempts = [Attempt(models[ids[row]][1], f, bool(is_scan[row])) for row, f in choices]
        fits = self.workers.run(tasks.register, self.path, scan, attempts, inner)
        return [
            Fitted(keys[fit.model], attempts[fit.model].is_scan, fit)
            for fit in fits
            if fit.is_plausible
        ]


class Fitters:
    """Keeps the whole library's catalogue until the library changes."""

    def __init__(self, store: Store, workers: Workers) -> None:
        self._store, self._workers = store, workers
        self._kept: tuple[int, Catalogue] | None = None

    def fits(
        self, path: Path, key: str, proxy: Proxy, looks: Lookalikes, filters: Filters
    ) -> dict[int, list[Fitted]] | None:
        """See `Fitter.of_scan`. None if fits have nothing to add to the looks."""
        with self._store.reading() as db:
            if not proxy.is_scan:
                catalogue = proxies.catalogue(db, looks.ids[:_PIECE_LOOKALIKES])
            elif filters:
                catalogue = proxies.catalogue(db, entries.passing_shapes(db, filters).tolist())
            else:
                revision = self._store.revision()
                if not self._kept or self._kept[0] != revision:
                    self._kept = revision, proxies.catalogue(db, None)
                catalogue = self._kept[1]
        if not len(catalogue.ids):
            return None
        fitter = Fitter(self._store, self._workers, path, key, catalogue)
        return fitter.of_scan(proxy, looks) if proxy.is_scan else fitter.of_mesh(proxy)


def _by_cost(found: list[Fitted]) -> list[Fitted]:
    return sorted(found, key=lambda one: one.fit.cost)


def _has_close(found: list[Fitted]) -> bool:
    return any(one.fit.is_close and not one.is_scan for one in found)


def _is_sure(found: Fitted) -> bool:
    return found.fit.is_close and found.fit.cost < _SURE and not found.is_scan
