"""The verifier of copies and near copies, which reads the files that the measures point to."""

from typing import NamedTuple

import numpy as np

from shapeseek.library.duplicates.candidates import RADIUS
from shapeseek.library.duplicates.files import unchanged
from shapeseek.library.duplicates.finder import QUICK
from shapeseek.library.duplicates.holders import Holders
from shapeseek.library.results import Failure
from shapeseek.library.search.evidence import Copy, Measures, Near
from shapeseek.library.search.queries import QueryFile
from shapeseek.library.search.retrieval import Retrieved
from shapeseek.library.store import Store
from shapeseek.library.store.filters import Filters
from shapeseek.library.store.holdings import Holding
from shapeseek.matching.partial.attempts import unit_near
from shapeseek.workers import Workers

# In every measure, most copies lie within the first, and those that are not coarsely meshed within
# the second. At a size that no unit explains, only those are looked for.
_LIKELY, _FINE = 0.012, 0.004


class Compared(NamedTuple):
    found: list[tuple[Holding, Copy | Near | Measures]]
    unchecked: list[Failure]


def compare_files(
    store: Store,
    workers: Workers,
    own: QueryFile,
    retrieved: Retrieved,
    filters: Filters,
    prove: bool,
) -> Compared:
    """Without `prove` no file is read, and only the query's very bytes count as a copy."""
    # A query that was not read just now may no longer be what its file holds.
    is_current = own.was_read or bool(own.entry_id and unchanged(store, [own.entry_id]))
    gaps = retrieved.shapes.measures[retrieved.rows] - own.facts.measures
    apart = np.abs(gaps[:, 1:]).max(1)
    likely = np.flatnonzero(apart <= _LIKELY)
    rows = [row for row in likely if apart[row] <= _FINE or unit_near(np.exp(gaps[row, 0]))]
    rescaled = retrieved.keys(retrieved.rows[rows])
    budget = QUICK if prove and is_current else 0
    with Holders(store, workers, own.specimen, RADIUS, filters, rescaled, budget) as holders:
        proved = list(holders.copies())
        unchecked = list(holders.unchecked.values()) if prove else []
        proved += holders.near() if budget and not own.is_scan else []
    found: list[tuple[Holding, Copy | Near | Measures]] = [
        (held, Measures(lead.gap))
        for lead in holders.leads
        if lead.gap <= _LIKELY
        for held in lead.holdings
    ]
    for held, verdict, is_reachable in proved:
        is_identical = held.entry.digest == own.content.digest and not held.part
        if is_reachable and is_current and (prove or is_identical):
            kind = Near if verdict.changes else Copy
            found.append((held, kind(verdict, verdict.deviation / own.facts.size)))
    return Compared(found, unchecked)


def holding(store: Store, workers: Workers, part: QueryFile, filters: Filters) -> list[Holding]:
    """What is known to be or to hold one of a query's parts. No file is read."""
    with Holders(store, workers, part.specimen, filters=filters, budget=0) as holders:
        return [h.holding for h in holders.copies() if h.is_reachable and not h.verdict.mirrored]
