"""Answer queries from what is in memory, and keep that in step with the store."""

import json
from dataclasses import replace
from functools import cached_property
from sqlite3 import Connection

from threadpoolctl import ThreadpoolController

from shapeseek.encoders import Model, ModelCard
from shapeseek.errors import LibraryError
from shapeseek.library import contents, versions
from shapeseek.library.catalogue import Catalogue
from shapeseek.library.entries import AMONG, Filters
from shapeseek.library.galleries import IN_USE, load_shapes
from shapeseek.library.queries import Query
from shapeseek.library.results import Match
from shapeseek.library.sketch import Picker
from shapeseek.library.store import Store

SAME_SIZE = 1.05  # the most by which two sizes that count as the same differ, as a factor


class Searcher:
    """Ranks a small library whole. In a large one, the sketch picks what is ranked."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._revision = -1
        self._picker = Picker()
        self._is_large = False
        self._whole: Catalogue | None = None

    def search(self, query: Query, model: Model, k: int, filters: Filters) -> list[Match]:
        # One transaction spans the ranking, so no other process can change what it looks at.
        with self._store.reading() as db:
            versions.require(db, versions.Version.of(model))
            self._catch_up(db, model.card)
            if not self._is_large:
                return self._whole.search(query, k, filters) if self._whole else []
            # BLAS's threads spin after each small product, on the cores that the scan needs.
            with self._thread_pools.limit(limits=1, user_api="blas"):
                catalogue = self._candidates(db, query, model.card, k, filters)
                return catalogue.search(query, k, filters) if catalogue else []

    @cached_property
    def _thread_pools(self) -> ThreadpoolController:
        return ThreadpoolController()

    def _candidates(
        self, db: Connection, query: Query, card: ModelCard, k: int, filters: Filters
    ) -> Catalogue | None:
        def catalogue(ids: list[int]) -> Catalogue | None:
            condition = f"(id {AMONG} OR digest = ?) AND {IN_USE}"
            shapes = load_shapes(db, condition, json.dumps(ids), query.digest)
            return Catalogue(db, card, shapes, self._picker.fit) if shapes else None

        picked = self._picker.pick(db, query.encoding, filters, k)
        first = catalogue(picked)
        if not first or query.kind != "cloud":
            return first
        # A scan is ranked by likeness to the shape that it shows, so that shape's kin are wanted.
        shown = contents.load(db, first.best_shape(query)).encoding
        return catalogue(picked + self._picker.pick(db, shown, filters, k))

    def _catch_up(self, db: Connection, card: ModelCard) -> None:
        (revision,) = db.execute("SELECT revision FROM state").fetchone()
        if revision != self._revision:
            self._whole = None
            self._is_large = self._picker.refresh(db, card)
            if not self._is_large and (shapes := load_shapes(db, IN_USE)):
                self._whole = Catalogue(db, card, shapes)
            self._revision = revision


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
