"""Rank the candidates for a query, and name the files that hold them."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from shapeseek.encoders import Encoding, Kind, Model
from shapeseek.errors import LibraryError
from shapeseek.library.results import Match
from shapeseek.library.search.candidates import Candidates, CandidateSource
from shapeseek.library.search.matches import CHECKED_FOR_COPIES, Ranked, to_matches
from shapeseek.library.search.queries import Query, QueryFile
from shapeseek.library.store import Store, entries
from shapeseek.library.store.entries import KeyedEntry
from shapeseek.library.store.filters import Filters, SameSize
from shapeseek.library.store.vectors import ShapeArrays
from shapeseek.ranking import ties
from shapeseek.workers import Workers


class Searcher:
    """Only fetching holds the store. Ranking, which may fit shapes by ICP, holds nothing."""

    def __init__(self, store: Store, workers: Workers) -> None:
        self._store, self._workers = store, workers
        self._source = CandidateSource(store)

    def search(self, query: Query, model: Model, k: int, filters: Filters) -> list[Match]:
        ranked = self.rank(query, model, max(k, CHECKED_FOR_COPIES) if query.file else k, filters)
        return to_matches(self._store, self._workers, query.file, ranked)[:k]

    def rank(self, query: Query, model: Model, k: int, filters: Filters) -> list[Ranked]:
        """The best `k` files by their scores."""
        candidates = self._source.fetch(query, model, k, filters)
        if candidates and candidates.were_picked and candidates.strategy.FOLLOWS_BEST_MATCH:
            candidates = self._source.fetch(query, model, k, filters, _best_match(candidates))
        if not candidates or not candidates.allowed.any():
            return []
        shapes, ranking = candidates.shapes, candidates.strategy.rank(candidates.details)
        rows = ranking.rows[candidates.allowed[ranking.rows]]
        scores = ranking.scores[rows]  # which stay in place when equal shapes trade theirs
        if query.file:
            rows = _nearer_size_first(rows, scores, shapes, query.file)
        rows = rows[:k]
        with self._store.reading() as db:  # a file that has gone meanwhile is simply not listed
            found = entries.of_shapes(db, shapes.ids[rows].tolist(), filters)
        holders = _by_shape(found, query.file)
        return [
            Ranked(entry, score, bool(ranking.close[row]))
            for row, score in zip(rows, scores[:k].tolist(), strict=True)
            for entry in holders[shapes.keys[row]]
        ][:k]


def same_size_as(query: Query) -> SameSize:
    if query.file is None:
        raise LibraryError("a picture has no size, so it cannot ask for the same size")
    return SameSize(query.file.facts.size, query.file.content.stated_units)


def _best_match(candidates: Candidates) -> Encoding:
    """The best of the shapes, other than the query's own, as a query."""
    strategy, shapes = candidates.strategy, candidates.shapes
    rows = strategy.rank(candidates.details).rows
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


def _by_shape(found: list[KeyedEntry], own: QueryFile | None) -> dict[str, list[KeyedEntry]]:
    """Byte-identical files stand together; the query's own file and its bytes come first."""
    own_id, places = (own.entry_id, {own.content.digest: -1}) if own else (None, {})
    for place, entry in enumerate(found):
        places.setdefault(entry.digest, place)
    holders = defaultdict(list)
    for entry in sorted(found, key=lambda entry: (places[entry.digest], entry.id != own_id)):
        holders[entry.key].append(entry)
    return holders
