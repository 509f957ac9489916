"""Hold a large library's codes in memory, and pick the candidates for a query."""

from dataclasses import replace

import numpy as np

from shapeseek.encoders import Encoding
from shapeseek.library.store import Connection, codes, entries
from shapeseek.library.store.codes import StoredCodebook
from shapeseek.library.store.filters import Filters
from shapeseek.ranking import strategy_for
from shapeseek.ranking.codes import CODE, Codes, top_k

_CACHED_FILTERS = 8
_FILTERED = 300  # candidates that pass the filters, besides the best overall


class Picker:
    """Valid for one revision of the library. It takes over the `earlier` one's unchanged blocks."""

    def __init__(self, db: Connection, stored: StoredCodebook, earlier: "Picker | None") -> None:
        self._loaded: dict[int, np.ndarray] = {}
        kept, blocks = earlier._loaded if earlier else {}, []
        for block, id in enumerate(codes.block_ids(db, stored)):
            if id is None:
                blocks.append(np.frombuffer(codes.make_block(db, stored, block), CODE))
            else:
                self._loaded[id] = kept[id] if id in kept else codes.load_block(db, id)
                blocks.append(self._loaded[id])
        self._codes = Codes(stored.codebook, blocks)
        self._unused = np.flatnonzero(self._mask(entries.unused_shapes(db)))
        self._masks: dict[tuple[object, ...], np.ndarray] = {}

    def pick(self, db: Connection, query: Encoding, filters: Filters, k: int) -> list[int]:
        """The ids of the shapes likeliest to be among the best `k`, overall and with the filters.

        The first are wanted even if filtered out, as the ranking consults a shape's neighbours.
        """
        strategy = strategy_for(query)
        scores = self._codes.scores(strategy.probes(self._codes.codebook.projection, query))
        scores[:, self._unused] = -np.inf
        picked = [top_k(row, max(strategy.CANDIDATES, 2 * k)) for row in scores]
        if filters:
            passing = self._passing(db, filters)
            picked += [passing[top_k(row[passing], max(_FILTERED, 2 * k))] for row in scores]
        return self._codes.shapes[np.unique(np.concatenate(picked))].tolist()

    def _passing(self, db: Connection, filters: Filters) -> np.ndarray:
        """The rows that pass. They are kept, since people search many times with one filter."""
        low = -np.inf if filters.min_size is None else filters.min_size
        high = np.inf if filters.max_size is None else filters.max_size
        passes = (self._codes.sizes >= low) & (self._codes.sizes <= high)
        if filters.same_size:
            passes &= filters.same_size.may_pass(self._codes.sizes)
        if filters.about:  # the codes have the longest side alone
            low, high = filters.about.ranges[0]
            rows = np.flatnonzero(passes & (low <= self._codes.sizes) & (self._codes.sizes <= high))
            passes &= self._mask(entries.passing_shapes(db, filters, self._codes.shapes[rows]))
        elif of_files := replace(filters, min_size=None, max_size=None, same_size=None):
            condition, values = of_files.sql()
            if (key := (condition, *values)) not in self._masks:
                if len(self._masks) >= _CACHED_FILTERS:
                    self._masks.clear()
                self._masks[key] = self._mask(entries.passing_shapes(db, of_files))
            passes &= self._masks[key]
        return np.flatnonzero(passes)

    def _mask(self, shapes: np.ndarray) -> np.ndarray:
        """(N,): is the row's shape among these?"""
        return np.isin(self._codes.shapes, shapes, kind="table")
