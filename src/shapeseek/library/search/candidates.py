"""Retrieved shapes become candidates: one for each file that holds them."""

from collections.abc import Iterable, Mapping

import numpy as np

from shapeseek.library.search.evidence import Candidate, Evidence
from shapeseek.library.search.order import in_order, score_by_looks
from shapeseek.library.search.retrieval import Retrieved
from shapeseek.library.store import Store, holdings
from shapeseek.library.store.filters import Filters
from shapeseek.library.store.holdings import Holding
from shapeseek.library.store.shapes import ShapeFacts
from shapeseek.matching.lengths import size_gaps

# A file of many parts has many chances to look a little like anything. So what a part falls short
# counts this many times: short of the most similar shape if it is alike, and else of a perfect one.
_PART_SHORTFALL = 3
_HELD = 0.02  # what it loses besides, so that its own file leads in any tessellation


class Candidates:
    """`own` is the query's shape, if its size can be trusted."""

    def __init__(
        self, store: Store, retrieved: Retrieved, filters: Filters, own: ShapeFacts | None = None
    ) -> None:
        self._store, self._retrieved, self._filters = store, retrieved, filters
        self._best = float(retrieved.similarities.max())
        self._size_gaps = np.full(len(retrieved.similarities), np.inf)
        if own:
            self._size_gaps = size_gaps(retrieved.shapes.dimensions, own.dimensions)

    def by_looks(self, k: int) -> list[Candidate]:
        """With no evidence. The best `k` files are among them."""
        found, rows = self._retrieved, self._retrieved.rows
        scores = score_by_looks(
            found.similarities[rows], found.is_alike[rows], self._size_gaps[rows]
        )
        order, candidates, done = np.argsort(-scores, kind="stable"), [], 0
        while done < len(rows):  # a shape scores less as a part, and may pass only as one
            some = rows[order[done : 2 * done + k]]
            candidates += [self.of(held, None) for held in self._holdings(found.keys(some))]
            done += len(some)
            best = in_order(candidates)[k - 1 : k] if done < len(rows) else []
            if best and best[0][1].score > scores[order[done]]:
                break
        return candidates

    def of_shapes(self, evidence: Mapping[str, Evidence]) -> list[Candidate]:
        """From the evidence about some shapes, by their keys."""
        return [self.of(held, evidence[held.key]) for held in self._holdings(evidence)]

    def of(self, held: Holding, evidence: Evidence | None) -> Candidate:
        found = self._retrieved
        if (row := found.shapes.row_of(held.key)) is None:
            return Candidate(held, 0, False, np.inf, evidence)
        similarity, is_alike = float(found.similarities[row]), bool(found.is_alike[row])
        if held.part:
            similarity = as_part(similarity, self._best if is_alike else 1)
        return Candidate(held, similarity, is_alike, float(self._size_gaps[row]), evidence)

    def _holdings(self, keys: Iterable[str]) -> list[Holding]:
        with self._store.reading() as db:  # a file that has gone meanwhile is simply not listed
            return holdings.of_shapes(db, keys, self._filters)


def as_part(similarity: float, best: float = 1) -> float:
    return max(0, best - _PART_SHORTFALL * (best - similarity) - _HELD)
