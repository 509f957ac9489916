"""The verifier of copies and near copies, which reads the files that the measures point to."""

from typing import NamedTuple

import numpy as np

from shapeseek.library.duplicates.candidates import EXACT, RADIUS
from shapeseek.library.duplicates.files import unchanged
from shapeseek.library.duplicates.finder import NOTHING, QUICK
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

# In every measure, most copies lie within the first, and all but coarse exports within the second.
# At a size that no unit explains, only those are looked for.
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
    may_read = prove and is_current
    budget, among = QUICK if may_read else NOTHING, _alike_in_measures(own, retrieved)
    with Holders(store, workers, own.specimen, RADIUS, filters, among, budget) as holders:
        proved = list(holders.copies())
        unchecked = list(holders.unchecked.values()) if may_read else []
        proved += holders.near() if may_read and not own.is_scan else []
    found: list[tuple[Holding, Copy | Near | Measures]] = []
    most = EXACT if own.is_scan else _LIKELY  # other scans of a thing come after its model
    for lead in (lead for lead in holders.leads if lead.gap <= most):
        found += [(held, Measures(lead.gap)) for held in lead.holdings]
    for held, verdict, is_reachable in proved:
        is_identical = held.entry.digest == own.content.digest and not held.part
        if is_reachable and is_current and (prove or is_identical):
            kind = Near if verdict.changes else Copy
            found.append((held, kind(verdict, verdict.deviation / own.facts.size)))
    return Compared(found, unchecked)


def known_holders(
    store: Store, workers: Workers, part: QueryFile, retrieved: Retrieved, filters: Filters
) -> list[Holding]:
    """What is known to be or to hold one of a query's parts. No file is read."""
    among = _alike_in_measures(part, retrieved)
    with Holders(store, workers, part.specimen, RADIUS, filters, among, NOTHING) as holders:
        same = (held for held in holders.copies() if held.verdict.relation == "same")
        return [held.holding for held in same if held.is_reachable]


def _alike_in_measures(own: QueryFile, retrieved: Retrieved) -> list[str]:
    gaps = retrieved.shapes.measures[retrieved.rows] - own.facts.measures
    apart = np.abs(gaps[:, 1:]).max(1)
    rows = np.flatnonzero(apart <= RADIUS).tolist()
    rows = [row for row in rows if apart[row] <= _FINE or unit_near(np.exp(gaps[row, 0]))]
    return retrieved.keys(retrieved.rows[rows])
