"""The verifier of scans and pieces. It tries the cheapest way first, until one surely fits."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from shapeseek.geometry.regrouping import halves, unions
from shapeseek.geometry.surfels import Surfels
from shapeseek.library.results import Fit
from shapeseek.library.search import tasks
from shapeseek.library.search.evidence import Fits
from shapeseek.library.search.queries import QueryFile
from shapeseek.library.search.retrieval import Retrieved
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
    unit_near,
)
from shapeseek.matching.partial.point_pairs import likeness
from shapeseek.matching.partial.proxy import OPEN, Proxy
from shapeseek.matching.partial.results import Registration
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
_LOOKALIKES = 12  # by embedding, and as many by signature, that are tried at any scale first
_PIECES = 2000  # lookalikes, among which a piece's model is looked for
_OWN_SCANS, _FARTHEST_SIGNATURE = 3, 0.25
_RIVAL = 0.3  # what a fit may cost beyond its object's best
_GUESSES, _PARTIAL = 3, 0.6
_SCANS = 24  # of the library's own, that are tried beside its models
_SURE = 1.0  # a close fit that costs no more ends the search
_MOST = 0.75  # of a scan. If so much fits at a usual unit, it has no table


class _Laid(NamedTuple):
    key: str  # of the match
    is_scan: bool
    fit: Registration


@dataclass(frozen=True, eq=False)
class _ScanSearch:
    """For one query. Only fetching holds the store; the fits are made in a worker."""

    store: Store
    workers: Workers
    path: Path  # of the query
    key: str  # of its shape, which the library may hold too
    catalogue: Catalogue
    _likeness: dict[Surfels, np.ndarray] = field(default_factory=dict)

    def of_scan(self, proxy: Proxy, lookalikes: list[int]) -> dict[int, list[_Laid]]:
        """The plausible fits of each object by its number; 0 is all of the scan."""
        growth = float(np.clip((len(self.catalogue.ids) / 1000) ** 0.25, 1, 3))
        effort, brief = (_Effort(*(round(growth * n) for n in one)) for one in (_SCAN, _BRIEF))
        inner = next(iter(proxy.objects), None)
        whole = self._fit(proxy.whole, self._choices(lookalikes), inner)
        if any(one.fit.is_whole for one in whole if _is_close(one)):
            # All of a shape was scanned. Only one of the scan's very size can be a better match.
            return {0: self._search(proxy.whole, _Effort(brief.usual_units, 0, 0), whole, inner)}
        if not inner:
            return {0: self._search(proxy.whole, effort, whole)}

        # The table may be the part's own flat face, and then all of the scan fits.
        whole = self._search(proxy.whole, _Effort(effort.usual_units, 0, 0), whole, inner)
        if any(one.fit.is_to_scale and one.fit.share > _MOST for one in whole):
            return {0: self._search(proxy.whole, effort._replace(usual_units=0), whole, inner)}
        central = self._search(inner, _Effort(effort.usual_units, 0, 0), [])
        if not any(map(_is_sure, central)):
            regrouped = unions(proxy.objects)
            regrouped += [] if any(map(_is_close, central)) else halves(inner)
            found = [one for other in regrouped for one in self._search(other, brief, [])]
            central = _by_cost(central + [one for one in found if one.fit.is_close])
        if not any(map(_is_close, central)):
            central = self._search(inner, effort._replace(usual_units=0), central)
        if not any(one.fit.is_close and one.fit.is_to_scale for one in central):
            whole = self._search(proxy.whole, _Effort(0, 20, 40), whole, inner)
            if any(map(_is_close, whole)):
                return {0: whole}
        # One scan has one scale.
        scales = [one.fit.scale for one in central if one.fit.is_close][:1]
        units = tuple(scales) or USUAL_UNITS
        others = {
            number: self._search(other, brief, [], units=units)
            for number, other in enumerate(proxy.objects[1:], 2)
        }
        if not scales:  # nothing shows that the plane is a table: these may be bits of one part
            others = {n: list(map(_as_guess, some)) for n, some in others.items()}
        return {0: whole, 1: central} | others

    def of_mesh(self, proxy: Proxy) -> dict[int, list[_Laid]]:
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
        found: list[_Laid],
        inner: Surfels | None = None,
        units: tuple[float, ...] = USUAL_UNITS,
    ) -> list[_Laid]:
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

    def _fit(self, scan: Surfels, choices: list[Choice], inner: Surfels | None) -> list[_Laid]:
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
            _Laid(keys[fit.model], attempts[fit.model].is_scan, fit)
            for fit in fits
            if fit.is_plausible
        ]


class ScanVerifier:
    """Keeps the whole library's catalogue until the library changes."""

    def __init__(self, store: Store, workers: Workers) -> None:
        self._store, self._workers = store, workers
        self._kept: tuple[int, Catalogue] | None = None

    def fits(
        self, own: QueryFile, retrieved: Retrieved, filters: Filters, to_scale: bool
    ) -> dict[str, Fits]:
        """What a scan or a piece lies on, by key and the likeliest first; `to_scale`, at a unit."""
        if not (proxy := own.proxy):
            return {}
        ids = retrieved.shapes.ids
        among = None if proxy.is_scan else ids[retrieved.rows[:_PIECES]]
        catalogue = self._catalogue(among, filters)
        if not len(catalogue.ids):
            return {}
        search = _ScanSearch(self._store, self._workers, own.path, own.facts.key, catalogue)
        rows = _nearest_signatures(retrieved, retrieved.rows, _LOOKALIKES)
        lookalikes = np.union1d(ids[retrieved.rows[:_LOOKALIKES]], ids[rows]).tolist()
        found = search.of_scan(proxy, lookalikes) if proxy.is_scan else search.of_mesh(proxy)
        fits = []
        for number, laid in found.items():
            laid = [one for one in laid if not to_scale or unit_near(one.fit.scale)]
            if not number and len(found) > 1:  # at some scale, a table lies on anything flat
                laid = [one for one in laid if one.fit.is_close or one.fit.is_to_scale]
            for key, is_scan, fit in _worth_listing(laid, guesses=own.facts.kind == "cloud"):
                transform, scale = tuple(map(tuple, fit.matrix.tolist())), float(f"{fit.scale:.5g}")
                told = Fit(fit.share, fit.error, fit.coverage, scale, number, transform)
                fits.append((key, Fits(told, fit.cost, fit.is_close, is_scan)))
        best: dict[str, Fits] = {}
        for key, one in sorted(fits, key=lambda each: not each[1].is_close):
            best.setdefault(key, one)
        return dict(list(best.items())[: None if own.is_open else 1])

    def scans_of(self, own: QueryFile, retrieved: Retrieved) -> dict[str, Fits]:
        """The library's scans of all of a model."""
        clouds = retrieved.rows[retrieved.shapes.is_cloud[retrieved.rows]]
        if not own.proxy or own.is_scan or not len(clouds):
            return {}
        ids = retrieved.shapes.ids[_nearest_signatures(retrieved, clouds, _OWN_SCANS)]
        with self._store.reading() as db:
            scans = proxies.wholes(db, ids.tolist(), but=own.facts.key).values()
        attempts = [Attempt(own.proxy.whole, None)]
        return {
            key: Fits(None, fit.cost, True, True)
            for key, scan in scans
            for fit in self._workers.run(tasks.register, own.path, scan, attempts, None)
            if fit.is_whole
        }

    def _catalogue(self, ids: np.ndarray | None, filters: Filters) -> Catalogue:
        """Of these shapes, or of all that pass."""
        with self._store.reading() as db:
            if ids is None and filters:
                ids = entries.passing_shapes(db, filters)
            if ids is not None:
                return proxies.catalogue(db, ids.tolist())
            revision = self._store.revision()
            if not self._kept or self._kept[0] != revision:
                self._kept = revision, proxies.catalogue(db, None)
            return self._kept[1]


def _nearest_signatures(retrieved: Retrieved, rows: np.ndarray, most: int) -> np.ndarray:
    """Those of the rows that may be all of the query's surface."""
    nearest = rows[np.argsort(retrieved.signature_gaps[rows], kind="stable")[:most]]
    return nearest[retrieved.signature_gaps[nearest] < _FARTHEST_SIGNATURE]


def _worth_listing(found: list[_Laid], guesses: bool) -> list[_Laid]:
    """Of one object's fits: the close ones that rival the best, or else a few `guesses`."""
    models = [one for one in found if not one.is_scan]
    close = [one for one in models if one.fit.is_close]
    close = [one for one in close if one.fit.cost < close[0].fit.cost + _RIVAL]
    # Embeddings are the better guess about a scan that covers much of a model.
    if guesses and not close and models and models[0].fit.coverage < _PARTIAL:
        close = models[:_GUESSES]
    return close + [one for one in found if one.is_scan and one.fit.is_close]


def _by_cost(found: list[_Laid]) -> list[_Laid]:
    return sorted(found, key=lambda one: one.fit.cost)


def _as_guess(found: _Laid) -> _Laid:
    return found._replace(fit=replace(found.fit, is_close=False))


def _is_close(found: _Laid) -> bool:
    return found.fit.is_close and not found.is_scan


def _is_sure(found: _Laid) -> bool:
    return _is_close(found) and found.fit.cost < _SURE
