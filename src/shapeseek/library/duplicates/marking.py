"""Which of a search's matches are verified copies of the query."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from shapeseek.errors import ShapeError
from shapeseek.geometry.units import conversions
from shapeseek.library.duplicates.candidates import RADIUS
from shapeseek.library.duplicates.proving import Source
from shapeseek.library.duplicates.verdicts import Verdicts
from shapeseek.library.store import Store, shapes
from shapeseek.library.store.entries import KeyedEntry
from shapeseek.library.store.shapes import ShapeFacts
from shapeseek.matching.results import Verdict
from shapeseek.workers import Workers

# A search stays quick: past these it marks only what `duplicates` has already proved.
_MOST_FACES = 500_000
_MOST_REFUSALS = 3


def copies_among(
    store: Store, workers: Workers, query: Source, own: ShapeFacts, matches: Sequence[KeyedEntry]
) -> dict[str, Verdict]:
    """By digest, the verdict on each match that is a copy of the query in other bytes.

    Files are read only for the rare matches whose measures are nearly the query's.
    """
    others = {m.digest: m for m in matches if m.digest != query.digest and m.kind == own.kind}
    with store.reading() as db:
        facts = shapes.facts(db, [match.key for match in others.values()])
    likely = []
    for match in others.values():
        gaps = facts[match.key].measures - own.measures if match.key in facts else None
        if gaps is not None and np.abs(gaps[1:]).max() <= RADIUS:
            factors = conversions(query.stated_units, match.stated_units)
            is_other_size = np.abs(gaps[0] + np.log(factors)).min() > RADIUS
            likely.append((is_other_size, np.abs(gaps[1:]).max(), match.digest))

    sources = [Source.of(others[digest]) for *_, digest in sorted(likely)]
    verdicts = Verdicts(store, workers, None, [query, *sources])
    found, faces, refusals = {}, 0, 0
    for source in sources:
        cost, verdict = others[source.digest].faces or others[source.digest].points, None
        if verdicts.is_known(source, query):
            verdict = verdicts.get(source, query)
        elif verdicts.is_known(query, source):
            verdict = verdicts.get(query, source)
        elif faces + cost <= _MOST_FACES and refusals < _MOST_REFUSALS:
            faces += cost
            with suppress(ShapeError):
                verdict = verdicts.get(query, source)
        if verdict:
            found[source.digest] = verdict
        else:
            refusals += 1
    verdicts.save()
    return found
