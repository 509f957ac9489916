"""Answer queries from what is in memory, and keep that in step with the store."""

from dataclasses import replace

from shapeseek.encoders import Model
from shapeseek.errors import LibraryError
from shapeseek.library import versions
from shapeseek.library.catalogue import SHAPE_ROWS, Catalogue
from shapeseek.library.entries import Filters
from shapeseek.library.queries import Query
from shapeseek.library.results import Match
from shapeseek.library.store import Store

SAME_SIZE = 1.05  # the most by which two sizes that count as the same differ, as a factor


class Searcher:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._revision = -1
        self._catalogue: Catalogue | None = None

    def search(self, query: Query, model: Model, k: int, filters: Filters) -> list[Match]:
        # One transaction spans the ranking, so no other process can change what it looks at.
        with self._store.reading() as db:
            versions.require(db, versions.Version.of(model))
            (revision,) = db.execute("SELECT revision FROM state").fetchone()
            if revision != self._revision:
                self._catalogue = None
                if rows := db.execute(SHAPE_ROWS).fetchall():
                    self._catalogue = Catalogue(db, model.card, rows)
                self._revision = revision
            return self._catalogue.search(query, k, filters) if self._catalogue else []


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
