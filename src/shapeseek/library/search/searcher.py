"""Rank the candidates for a query, and name the files that hold them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from shapeseek.encoders import Encoding, Kind, Model
from shapeseek.errors import LibraryError
from shapeseek.library.duplicates.holders import LIKELY
from shapeseek.library.results import Match
from shapeseek.library.search.candidates import Candidates, CandidateSource
from shapeseek.library.search.fit_scores import scored_fits
from shapeseek.library.search.fitting import Lookalikes, fits_of
from shapeseek.library.search.matches import CHECKED_FOR_COPIES, Ranked, to_matches
from shapeseek.library.search.queries import Query, QueryFile
from shapeseek.library.store import Store, encoders, holdings, shapes
from shapeseek.library.store.filters import Filters, SameSize
from shapeseek.library.store.holdings import Holding
from shapeseek.library.store.vectors import ShapeArrays
from shapeseek.matching.partial.proxy import OPEN
from shapeseek.ranking import ties
from shapeseek.workers import Workers

# What a match with a part of the query loses: at most for being a small part of it, and for being
# only a part of the match too. So a revised assembly comes before the file of one of its screws.
_SMALL_PART, _SHARED_PART = 0.03, 0.04
# A file of many parts has many chances to look a little like anything. So what a part falls short
# counts this many times: short of the best match if it is close, and else of a perfect one.
_PART_SHORTFALL = 3
_HOLDER = 0.002  # what a fit on a part of a file loses
_ALIKE = 0.98
_LOOK_AHEAD = 20  # shapes past the last that is listed, among which a part's own file may be


class Searcher:
    """Only fetching holds the store. Ranking, which may fit shapes by ICP, holds nothing."""

    def __init__(self, store: Store, workers: Workers) -> None:
        self._store, self._workers = store, workers
        self._source = CandidateSource(store)

    def search(self, query: Query, model: Model, k: int, filters: Filters) -> list[Match]:
        ranked = self.rank(query, model, max(k, CHECKED_FOR_COPIES) if query.file else k, filters)
        return to_matches(self._store, self._workers, query.file, ranked)[:k]

    def rank(self, query: Query, model: Model, k: int, filters: Filters) -> list[Ranked]:
        """The best `k` files, each by the best match between its shapes and the query's."""
        ranked, lookalikes = self._by_looks(query, model, k, filters)
        if query.file and _may_be_partial(query.file, ranked):
            ranked = self._with_fits(query.file, ranked, lookalikes, model, k, filters)
        if not query.parts:
            return ranked
        assert query.file
        is_supported = query.file.content.is_supported
        if is_supported:  # as wholes, all supported prints look alike
            ranked = [one for one in ranked if one.entry.key == query.file.facts.key]
        total = sum(part.count * (part.area or 0) for part, _ in query.parts)
        for part, asked in query.parts:
            own = replace(filters, same_size=filters.same_size and same_size_as(asked))
            weight = 1 - _SMALL_PART * (1 - part.count * (part.area or 0) / total)
            for one in self._by_looks(asked, model, k, own)[0]:
                score = one.score if is_supported else _as_part(one.score, 1)
                score *= weight * (1 - _SHARED_PART * bool(one.part))
                if one.is_close or is_supported:  # what is merely nearest to one part says little
                    ranked.append(one._replace(score=score, query_part=part))
        return _each_file_once(sorted(ranked, key=lambda one: -one.score))[:k]

    def _with_fits(
        self,
        own: QueryFile,
        ranked: list[Ranked],
        lookalikes: Lookalikes,
        model: Model,
        k: int,
        filters: Filters,
    ) -> list[Ranked]:
        """What the query lies on comes first, and then what is like that."""
        assert own.proxy
        key, is_scan = own.facts.key, own.proxy.is_scan
        found = fits_of(self._store, self._workers, own.path, key, own.proxy, lookalikes, filters)
        if found is None:
            return ranked
        is_closed = own.proxy.opening < OPEN
        scored = scored_fits(found, is_closed, guesses=model.card.label_free)
        itself = [one for one in ranked if one.entry.key == key]
        if is_scan and model.card.label_free:  # its looks say too little
            ranked = [one._replace(is_close=False) for one in ranked]
        fitted = []
        for one, (wholes, parts, _) in zip(
            scored, self._holders([one.key for one in scored], filters, own), strict=True
        ):
            fitted += [Ranked(h.entry, one.score, one.is_close, fit=one.fit) for h in wholes]
            score = one.score - _HOLDER
            fitted += [Ranked(h.entry, score, one.is_close, h.part, fit=one.fit) for h in parts]
        if fitted and not is_closed:
            with self._store.reading() as db:
                shown = shapes.load(db, scored[0].key, encoders.id_of(db, model))
            if shown and scored[0].is_close:  # a far better query than the scan's own views
                ranked = self._by_looks(Query(shown.encoding, []), model, k, filters)[0]
            lowest = min(one.score for one in fitted if one.is_close == scored[0].is_close)
            ranked = [one._replace(score=one.score * (lowest - _HOLDER)) for one in ranked]
        fitted = _each_file_once(sorted(fitted, key=lambda one: -one.score))
        return _each_file_once(sorted(itself + fitted + ranked, key=lambda one: -one.score))[:k]

    def _by_looks(
        self, query: Query, model: Model, k: int, filters: Filters
    ) -> tuple[list[Ranked], Lookalikes]:
        """The best `k` files, and all the shapes that were ranked."""
        candidates = self._source.fetch(query, model, k, filters)
        if candidates and candidates.were_picked and candidates.strategy.FOLLOWS_BEST_MATCH:
            candidates = self._source.fetch(query, model, k, filters, _best_match(candidates))
        if not candidates or not candidates.allowed.any():
            return [], Lookalikes([], [])
        shapes, ranking = candidates.shapes, candidates.rank()
        rows = ranking.rows[candidates.allowed[ranking.rows]]
        scores = ranking.scores[rows].tolist()  # which stay in place when equal shapes trade theirs
        if query.file:
            rows = _nearer_size_first(rows, ranking.scores[rows], shapes, query.file)
        depth = int(np.searchsorted(np.cumsum(~shapes.is_part[rows]), k)) + _LOOK_AHEAD
        while True:  # a whole may pass the filters only as a part of another file
            keys = [shapes.keys[row] for row in rows[:depth]]
            found = []
            for place, (wholes, parts, own_files) in enumerate(
                self._holders(keys, filters, query.file)
            ):
                score, is_close = scores[place], bool(ranking.close[rows[place]])
                found += [Ranked(held.entry, score, is_close) for held in wholes]
                score = _as_part(score, scores[0] if is_close else 1)
                found += [
                    Ranked(held.entry, score, is_close, held.part) for held in own_files + parts
                ]
            ranked = _each_file_once(sorted(found, key=lambda one: -one.score))
            if depth >= len(rows) or (len(ranked) >= k and ranked[k - 1].score >= scores[depth]):
                return ranked[:k], Lookalikes(
                    *(shapes.ids[r].tolist() for r in (rows, ranking.same_surface))
                )
            depth *= 4

    def _holders(
        self, keys: list[str], filters: Filters, own: QueryFile | None
    ) -> Iterator[tuple[list[Holding], ...]]:
        """For each shape: the files that are it, those that hold it, and those of its near twins.

        The last are a part's own files in another tessellation, which go before its holders.
        """
        with self._store.reading() as db:  # a file that has gone meanwhile is simply not listed
            found = holdings.of_shapes(db, keys, filters)
            facts = shapes.facts(db, keys) if any(held.part for held in found) else {}
        wholes = _by_shape([held for held in found if not held.part], own)
        parts = _by_shape([held for held in found if held.part], own)
        measured = [key for key in keys if key in facts]
        measures = np.array([facts[key].measures for key in measured])
        for key in keys:
            twins = []
            if parts[key]:
                alike = np.flatnonzero(np.abs(measures - facts[key].measures).max(1) <= LIKELY)
                twins = [held for n in alike for held in wholes[measured[n]]]
            yield wholes[key], parts[key], twins


def _may_be_partial(own: QueryFile, ranked: list[Ranked]) -> bool:
    """Fits take time, so a mesh that its looks account for is spared them."""
    if not own.proxy or own.proxy.is_scan:
        return bool(own.proxy)
    others = [one for one in ranked if one.entry.key != own.facts.key and one.is_close]
    if not own.was_read:  # most of a library's files are whole
        return not others
    return not any(one.score > _ALIKE for one in others)


def _as_part(score: float, best: float) -> float:
    return max(0, best - _PART_SHORTFALL * (best - score))


def _each_file_once(ranked: Iterable[Ranked]) -> list[Ranked]:
    firsts: dict[int, Ranked] = {}
    for one in ranked:
        firsts.setdefault(one.entry.id, one)
    return list(firsts.values())


def same_size_as(query: Query) -> SameSize:
    if query.file is None:
        raise LibraryError("a picture has no size, so it cannot ask for the same size")
    return SameSize(query.file.facts.size, query.file.content.stated_units)


def _best_match(candidates: Candidates) -> Encoding:
    """The best of the shapes, other than the query's own, as a query."""
    strategy, shapes = candidates.strategy, candidates.shapes
    rows = candidates.rank().rows
    best = next((row for row in rows if row != strategy.own_row), rows[0])
    assert shapes.signatures is not None
    return replace(
        strategy.query,
        kind=Kind.MESH,
        vector=shapes.vectors[best],
        signature=shapes.signatures[best],
    )


def _nearer_size_first(
    rows: np.ndarray, scores: np.ndarray, shapes: ShapeArrays, own: QueryFile
) -> np.ndarray:
    scales, ratios = ties.proportions(shapes.spreads, shapes.areas)
    scale, ratio = ties.proportions(own.facts.spread[None], np.array([own.facts.area or 0]))
    same_count = shapes.faces == own.facts.faces
    return ties.nearer_size_first(rows, scores, scales - scale, ratios - ratio, same_count)


def _by_shape(found: list[Holding], own: QueryFile | None) -> dict[str, list[Holding]]:
    """Byte-identical files stand together; the query's own file and its bytes come first."""
    own_id, places = (own.entry_id, {own.content.digest: -1}) if own else (None, {})
    for place, held in enumerate(found):
        places.setdefault(held.entry.digest, place)
    holders = defaultdict(list)
    for held in sorted(found, key=lambda h: (places[h.entry.digest], h.entry.id != own_id)):
        holders[held.key].append(held)
    return holders
