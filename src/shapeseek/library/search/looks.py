"""Rank the shapes by what they look like, and name the files that hold them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from shapeseek.encoders import Encoding, Kind, Model
from shapeseek.library.duplicates.holders import LIKELY
from shapeseek.library.search.candidates import Candidates, CandidateSource
from shapeseek.library.search.fitting import Lookalikes
from shapeseek.library.search.matches import KINDRED, Ranked
from shapeseek.library.search.other_sizes import SAME_DESIGN, by_real_difference, other_lengths
from shapeseek.library.search.queries import Query, QueryFile
from shapeseek.library.store import Store, holdings, shapes
from shapeseek.library.store.filters import Filters
from shapeseek.library.store.holdings import Holding
from shapeseek.library.store.vectors import ShapeArrays
from shapeseek.ranking import ties

# A file of many parts has many chances to look a little like anything. So what a part falls short
# counts this many times: short of the best match if it is close, and else of a perfect one.
_PART_SHORTFALL = 3
_LOOK_AHEAD = 20  # shapes past the last that is listed, among which a part's own file may be
# Only a shape of the query's very proportions may score above KINDRED. They count as that up to the
# first of these differences, and as plainly not from the second.
_SAME_PROPORTIONS = (0.005, 0.02)


class Looks:
    """Only fetching holds the store. Ranking, which may fit shapes by ICP, holds nothing."""

    def __init__(self, store: Store) -> None:
        self._store, self._source = store, CandidateSource(store)

    def rank(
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
        ceilings, lengths = np.full(len(shapes.ids), KINDRED), {}
        if query.file:
            scales, ratios = _proportions_beside(shapes, query.file)
            same_count = shapes.faces == query.file.facts.faces
            rows = ties.nearer_size_first(rows, ranking.scores[rows], scales, ratios, same_count)
            ceilings = np.interp(np.abs(ratios).max(1), _SAME_PROPORTIONS, (1, KINDRED))
        if query.file and query.file.facts.kind == "mesh" and model.card.label_free:
            lengths = other_lengths(self._store, query.file, shapes, rows)
            is_alike = (ranking.scores[rows] >= SAME_DESIGN) & ranking.close[rows]
            rows = by_real_difference(rows, is_alike, list(lengths), query.file.facts, shapes)
            ranking.close[list(lengths)] = True
        depth = int(np.searchsorted(np.cumsum(~shapes.is_part[rows]), k)) + _LOOK_AHEAD
        while True:  # a whole may pass the filters only as a part of another file
            keys = [shapes.keys[row] for row in rows[:depth]]
            found = []
            for place, (wholes, parts, own_files) in enumerate(
                self.holders(keys, filters, query.file)
            ):
                score, is_close = scores[place], bool(ranking.close[rows[place]])
                most, change = float(ceilings[rows[place]]), lengths.get(rows[place])
                one = partial(Ranked, is_close=is_close, ceiling=most, change=change)
                found += [one(held.entry, score) for held in wholes]
                score = as_part(score, scores[0] if is_close else 1)
                found += [one(held.entry, score, part=held.part) for held in own_files + parts]
            ranked = each_file_once(sorted(found, key=lambda each: -each.score))
            if depth >= len(rows) or (len(ranked) >= k and ranked[k - 1].score >= scores[depth]):
                ids, same = (shapes.ids[some].tolist() for some in (rows, ranking.same_surface))
                return ranked[:k], Lookalikes(ids, same)
            depth *= 4

    def holders(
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


def as_part(score: float, best: float) -> float:
    return max(0, best - _PART_SHORTFALL * (best - score))


def each_file_once(ranked: Iterable[Ranked]) -> list[Ranked]:
    firsts: dict[int, Ranked] = {}
    for one in ranked:
        firsts.setdefault(one.entry.id, one)
    return list(firsts.values())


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


def _proportions_beside(shapes: ShapeArrays, own: QueryFile) -> tuple[np.ndarray, np.ndarray]:
    """`ties.proportions` of the shapes, less the query's."""
    scales, ratios = ties.proportions(shapes.spreads, shapes.areas)
    scale, ratio = ties.proportions(own.facts.spread[None], np.array([own.facts.area or 0]))
    return scales - scale, ratios - ratio


def _by_shape(found: list[Holding], own: QueryFile | None) -> dict[str, list[Holding]]:
    """Byte-identical files stand together; the query's own file and its bytes come first."""
    own_id, places = (own.entry_id, {own.content.digest: -1}) if own else (None, {})
    for place, held in enumerate(found):
        places.setdefault(held.entry.digest, place)
    holders = defaultdict(list)
    for held in sorted(found, key=lambda h: (places[h.entry.digest], h.entry.id != own_id)):
        holders[held.key].append(held)
    return holders
