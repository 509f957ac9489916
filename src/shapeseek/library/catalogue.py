"""Shapes held in memory, ready to be ranked, and the files that have them."""

import json
from sqlite3 import Connection

import numpy as np

from shapeseek.encoders import ModelCard
from shapeseek.library import entries, ties
from shapeseek.library.entries import AMONG, Filters
from shapeseek.library.galleries import Shapes
from shapeseek.library.queries import Query
from shapeseek.library.ranking import Fit, Ranker
from shapeseek.library.results import Entry, Match


class Catalogue:
    """Valid for as long as the library's revision stays the same. Use it inside a transaction."""

    def __init__(
        self, db: Connection, card: ModelCard, shapes: Shapes, fit: Fit | None = None
    ) -> None:
        self._db, self._ids = db, shapes.ids
        self._rows = {digest: row for row, digest in enumerate(shapes.gallery.digests)}
        self._scales, self._ratios = ties.proportions(shapes.spreads, shapes.areas)
        self._faces = shapes.faces
        self._entries: dict[int, list[Entry]] = {}
        self._ranker = Ranker(shapes.gallery, card, fit=fit)

    def search(self, query: Query, k: int, filters: Filters) -> list[Match]:
        allowed = files = None
        if filters:
            condition, values = filters.sql()
            passing = self._db.execute(
                f"SELECT files.id, shape FROM {entries.JOINED} WHERE shape {AMONG} AND {condition}",
                (json.dumps(self._ids.tolist()), *values),
            ).fetchall()
            if not passing:
                return []
            files = {file for file, _ in passing}
            allowed = np.isin(self._ids, [shape for _, shape in passing])
        own_row = self._rows.get(query.digest or "")
        ranking = self._ranker.rank(query.encoding, own_row=own_row, allowed=allowed)
        rows = ranking.rows
        if query.content:
            area = np.array([query.content.area or 0])
            scale, ratios = ties.proportions(query.content.spread[None], area)
            same_count = self._faces == query.content.faces
            rows = ties.nearer_size_first(
                rows, ranking.scores, self._scales - scale, self._ratios - ratios, same_count
            )
        shapes = self._ids[rows[:k]].tolist()
        self._load_entries(shapes)
        matches = []
        scored = zip(shapes, ranking.scores.tolist(), ranking.close.tolist(), strict=False)
        for shape, score, close in scored:
            group = self._entries[shape]
            if len(group) > 1:
                group = sorted(group, key=lambda entry: entry.id != query.entry_id)
            for entry in group:
                if files is None or entry.id in files:
                    matches.append(_match(entry, score, close, query))
                    if len(matches) == k:
                        return matches
        return matches

    def best_shape(self, query: Query) -> int:
        """The id of the best match, other than the query's own content."""
        own = self._rows.get(query.digest or "")
        rows = self._ranker.rank(query.encoding, own_row=own).rows
        return int(self._ids[next((row for row in rows if row != own), rows[0])])

    def _load_entries(self, shapes: list[int]) -> None:
        missing: dict[int, list[Entry]] = {s: [] for s in shapes if s not in self._entries}
        if missing:
            for row in self._db.execute(
                f"SELECT {entries.COLUMNS}, shape FROM {entries.JOINED} WHERE shape {AMONG} "
                "ORDER BY +path",
                (json.dumps(list(missing)),),
            ):
                missing[row[-1]].append(entries.from_row(row))
            self._entries |= missing


def _match(entry: Entry, score: float, close: bool, query: Query) -> Match:
    return Match(
        **vars(entry),
        score=score,
        is_query=entry.id == query.entry_id,
        is_close=close,
        copy="identical" if entry.digest == query.digest else None,
    )
