"""Shapes held in memory, ready to be ranked, and the files that have them."""

import json
from collections.abc import Iterable, Sequence
from sqlite3 import Connection
from typing import Any

import numpy as np

from shapeseek.encoders import ModelCard, unpack_details
from shapeseek.library import entries, ties
from shapeseek.library.contents import DOUBLE, SINGLE, VECTOR, stacked
from shapeseek.library.entries import AMONG, Filters
from shapeseek.library.queries import Query
from shapeseek.library.ranking import Gallery, Ranker
from shapeseek.library.results import Entry, Match

SHAPE_ROWS = """SELECT id, digest, kind, coalesce(area, 0), spread, vector, signature, classes
    FROM shapes JOIN vectors ON shape = id WHERE unused_since IS NULL"""

_CACHED_DETAILS = 8192


class Catalogue:
    """Valid for as long as the library's revision stays the same. Use it inside a transaction."""

    def __init__(self, db: Connection, card: ModelCard, rows: Sequence[tuple[Any, ...]]) -> None:
        """`rows` are those of SHAPE_ROWS, of which there is at least one."""
        self._db = db
        # In the order of content, so that no result depends on names or on the order of adding.
        columns = zip(*sorted(rows, key=lambda row: row[1]), strict=True)
        ids, digests, kinds, areas, spreads, vectors, signatures, classes = columns
        self._ids = np.array(ids)
        self._rows = {digest: row for row, digest in enumerate(digests)}
        self._scales, self._ratios = ties.proportions(stacked(spreads, DOUBLE), np.array(areas))
        self._details: dict[int, dict[str, np.ndarray]] = {}
        self._entries: dict[int, list[Entry]] = {}
        gallery = Gallery(
            digests=list(digests),
            kinds=np.array(kinds),
            vectors=stacked(vectors, VECTOR).astype(np.float32),
            signatures=None if signatures[0] is None else stacked(signatures, SINGLE),
            classes=None if classes[0] is None else stacked(classes, SINGLE),
            details=self._load_details,
        )
        self._ranker = Ranker(gallery, card)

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
            (wanted,), _ = ties.proportions(query.content.spread[None], np.zeros(1))
            rows = ties.nearer_size_first(rows, ranking.scores, self._scales, self._ratios, wanted)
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

    def _load_details(self, rows: Iterable[int]) -> list[dict[str, np.ndarray]]:
        shapes = self._ids[list(rows)].tolist()
        if len(self._details) > _CACHED_DETAILS:
            self._details.clear()
        if missing := [shape for shape in shapes if shape not in self._details]:
            query = f"SELECT shape, data FROM details WHERE shape {AMONG}"
            for shape, data in self._db.execute(query, (json.dumps(missing),)):
                self._details[shape] = unpack_details(data)
        return [self._details[shape] for shape in shapes]


def _match(entry: Entry, score: float, close: bool, query: Query) -> Match:
    return Match(
        **vars(entry),
        score=score,
        is_query=entry.id == query.entry_id,
        is_close=close,
        copy="identical" if entry.digest == query.digest else None,
    )
