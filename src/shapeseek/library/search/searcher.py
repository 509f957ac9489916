"""Rank the candidates for a query, and name the files that hold them."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from shapeseek.encoders import Encoding, Kind, Model
from shapeseek.errors import LibraryError
from shapeseek.library.duplicates.marking import relations_to
from shapeseek.library.duplicates.proving import Source
from shapeseek.library.results import Match
from shapeseek.library.search.candidates import Candidates, CandidateSource
from shapeseek.library.search.queries import Query, QueryFile
from shapeseek.library.store import Store, entries
from shapeseek.library.store.entries import Filters, KeyedEntry
from shapeseek.library.store.vectors import ShapeArrays
from shapeseek.ranking import ties
from shapeseek.workers import Workers

SAME_SIZE = 1.05  # the most by which two sizes that count as the same differ, as a factor
_CHECKED_FOR_COPIES = 50  # matches, from the top


class Searcher:
    """Only fetching holds the store. Ranking, which may fit shapes by ICP, holds nothing."""

    def __init__(self, store: Store, workers: Workers) -> None:
        self._store, self._workers = store, workers
        self._source = CandidateSource(store)

    def search(self, query: Query, model: Model, k: int, filters: Filters) -> list[Match]:
        ranked = self.rank(query, model, k, filters)
        own = query.file
        relations = self._relations(own, [entry for entry, _, _ in ranked]) if own else {}
        return [
            Match(
                **entry.public(),
                score=score,
                is_query=own is not None and entry.id == own.entry_id,
                is_close=close,
                copy=relations.get(entry.digest),
            )
            for entry, score, close in ranked
        ]

    def rank(
        self, query: Query, model: Model, k: int, filters: Filters
    ) -> list[tuple[KeyedEntry, float, bool]]:
        """The best `k` files, each with its score and whether it is close."""
        candidates = self._source.fetch(query, model, k, filters)
        if (
            candidates
            and candidates.strategy.FOLLOWS_BEST_MATCH
            and not candidates.is_whole_library
        ):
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
            holders = _by_shape(
                entries.of_shapes(db, shapes.ids[rows].tolist(), filters), query.file
            )
        return [
            (entry, score, bool(ranking.close[row]))
            for row, score in zip(rows, scores[:k].tolist(), strict=True)
            for entry in holders[shapes.keys[row]]
        ][:k]

    def _relations(self, own: QueryFile, matches: list[KeyedEntry]) -> dict[str, str]:
        """By digest."""
        source = Source(own.facts.key, own.content.digest, str(own.path))
        head = matches[:_CHECKED_FOR_COPIES]
        proved = relations_to(self._store, self._workers, source, own.facts.measures, head)
        return proved | {own.content.digest: "identical"}


def at_size_of(query: Query, filters: Filters) -> Filters:
    """The filters, narrowed to the query's own size."""
    if query.size is None:
        raise LibraryError("a picture has no size, so it cannot ask for the same size")
    low, high = query.size / SAME_SIZE, query.size * SAME_SIZE
    return replace(
        filters,
        min_size=low if filters.min_size is None else max(low, filters.min_size),
        max_size=high if filters.max_size is None else min(high, filters.max_size),
    )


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
