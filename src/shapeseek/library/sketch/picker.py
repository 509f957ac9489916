"""Hold the sketch in memory, and pick the candidates for a query."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from sqlite3 import Connection

import numpy as np

from shapeseek.encoders import Encoding, ModelCard
from shapeseek.library.entries import Filters
from shapeseek.library.galleries import load_sample, sample_ids
from shapeseek.library.ranking import Fit
from shapeseek.library.schema import BLOCK
from shapeseek.library.sketch.blocks import ROW, block_count, make_block
from shapeseek.library.sketch.space import Space, load_space
from shapeseek.machine import core_count

_CACHED_FILTERS = 8
# Enough to hold the ranking's whole shortlist. A picture lies far from every shape, so many more
# of them are about equally near.
_OVERALL = {"mesh": 550, "cloud": 550, "pictures": 1500}
_FILTERED = 200
# NumPy does the first few scans: importing Numba takes longer than one command spends on them.
_PLAIN_SCANS = 4


class Picker:
    """Call `refresh` whenever the library's revision has changed, and before the first `pick`."""

    def __init__(self) -> None:
        self._space: Space | None = None
        self._sample: list[int] = []
        self._blocks: dict[tuple[object, ...], np.ndarray] = {}
        self._masks: dict[tuple[object, ...], np.ndarray] = {}
        self._scans = 0
        self._threads = min(core_count(), 4)  # more than these only wait for memory

    @property
    def fit(self) -> Fit:
        """Fitted on the same sample as for a ranking of the whole library."""
        assert self._space
        return self._space.fit

    def refresh(self, db: Connection, card: ModelCard) -> bool:
        """Load what has changed. False if the library has no sketch."""
        (anchor,) = db.execute(
            "SELECT max(id) FROM anchors WHERE ready AND encoder = (SELECT encoder FROM state)"
        ).fetchone()
        ids = sample_ids(db) if anchor else []
        if not (self._space and self._space.anchor == anchor and self._sample == ids):
            sample = load_sample(db) if anchor else None
            self._space = load_space(db, anchor, Fit(sample.gallery, card)) if sample else None
            self._sample = ids
        self._blocks = self._load_blocks(db, self._space) if self._space else {}
        self._masks = {}
        if not self._space:
            return False
        blocks = self._blocks.values()
        self._starts = np.cumsum([0, *map(len, blocks)])
        self._ids, self._sizes, self._steps = (
            np.concatenate([rows[name] for rows in blocks]) for name in ("id", "size", "step")
        )
        self._id_limit = len(blocks) * BLOCK
        unused = self._mask(db, "SELECT id AS shape FROM shapes WHERE unused_since IS NOT NULL", [])
        self._unused = np.flatnonzero(unused)
        return True

    def pick(self, db: Connection, query: Encoding, filters: Filters, k: int) -> list[int]:
        """The ids of the shapes likeliest to be among the best `k`, overall and with the filters.

        The first are wanted even if filtered out, as the ranking consults a shape's neighbours.
        """
        assert self._space
        scores = self._scores(self._space.probes(self.fit.probes(query)))
        scores[:, self._unused] = -np.inf
        picked = [_best(row, _OVERALL[query.kind] + 2 * k) for row in scores]
        if filters:
            passing = self._passing(db, filters)
            picked += [passing[_best(row[passing], _FILTERED + 2 * k)] for row in scores]
        return self._ids[np.unique(np.concatenate(picked))].tolist()

    def _load_blocks(self, db: Connection, space: Space) -> dict[tuple[object, ...], np.ndarray]:
        """Each block under a key that changes when it does."""
        stored = dict(
            db.execute("SELECT block, id FROM sketches WHERE anchor = ?", (space.anchor,))
        )
        blocks = {}
        for block in range(block_count(db)):
            key: tuple[object, ...] = (stored.get(block),)
            if block not in stored:
                query = "SELECT count(*), max(id) FROM shapes WHERE id >= ? AND id < ?"
                state = db.execute(query, (block * BLOCK, (block + 1) * BLOCK)).fetchone()
                key = (space.anchor, block, *state)
            if key in self._blocks:
                blocks[key] = self._blocks[key]
            elif block in stored:
                (data,) = db.execute("SELECT data FROM sketches WHERE id = ?", key).fetchone()
                blocks[key] = np.frombuffer(data, ROW)
            else:
                blocks[key] = np.frombuffer(make_block(db, space, block).tobytes(), ROW)
        return blocks

    def _scores(self, probes: np.ndarray) -> np.ndarray:
        """(Q, N) for probes (Q, DIMENSIONS), each row on a scale of its own."""
        self._scans += 1
        whole = np.rint(probes / np.abs(probes).max(1, keepdims=True).clip(1e-30) * 2**14)
        whole = whole.astype(np.float32)
        blocks = list(self._blocks.values())
        if self._scans <= _PLAIN_SCANS:
            products = [rows["code"].astype(np.float32) @ whole.T for rows in blocks]
            return np.concatenate(products).T * self._steps

        from shapeseek.library.sketch.dots import dots

        whole = whole.astype(np.int16, order="C")
        scores = np.empty((len(probes), len(self._ids)), np.float32)

        def scan(numbers: np.ndarray) -> None:
            for n in numbers:
                rows = blocks[n].view(np.int8).reshape(-1, ROW.itemsize)
                dots(rows, whole, self._steps, scores, self._starts[n])

        with ThreadPoolExecutor(self._threads) as threads:
            list(threads.map(scan, np.array_split(np.arange(len(blocks)), self._threads)))
        return scores

    def _passing(self, db: Connection, filters: Filters) -> np.ndarray:
        """The rows that pass. They are kept, since people search many times with one filter."""
        condition, values = replace(filters, min_size=None, max_size=None).sql()
        key = (condition, *values)
        low = -np.inf if filters.min_size is None else filters.min_size
        high = np.inf if filters.max_size is None else filters.max_size
        passes = (self._sizes >= low) & (self._sizes <= high)
        if values:
            if key not in self._masks:
                if len(self._masks) >= _CACHED_FILTERS:
                    self._masks.clear()
                self._masks[key] = self._mask(
                    db, f"SELECT shape FROM files WHERE {condition}", values
                )
            passes &= self._masks[key]
        return np.flatnonzero(passes)

    def _mask(self, db: Connection, query: str, values: list[object]) -> np.ndarray:
        """(N,): is the row's shape among those that the query selects?"""
        (listed,) = db.execute(f"SELECT group_concat(shape) FROM ({query})", values).fetchone()
        by_id = np.zeros(self._id_limit, bool)
        if listed:
            by_id[np.fromstring(listed, np.int64, sep=",")] = True
        return by_id[self._ids]


def _best(scores: np.ndarray, count: int) -> np.ndarray:
    """The places of the highest finite scores, in any order."""
    # The best of every 32nd score are a floor for the best of all, and far quicker to find.
    thinned = scores[::32]
    floor = np.partition(thinned, -count)[-count] if len(thinned) > count else -np.inf
    places = np.flatnonzero(scores >= max(floor, np.finfo(np.float32).min))
    if len(places) > count:
        places = places[np.argpartition(scores[places], -count)[-count:]]
    return places
