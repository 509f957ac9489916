"""Which of a search's matches are verified copies of the query."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from shapeseek.errors import ShapeError
from shapeseek.library.duplicates.candidates import RADIUS
from shapeseek.library.duplicates.proving import Source
from shapeseek.library.duplicates.verdicts import Verdicts
from shapeseek.library.store import Store, shapes
from shapeseek.library.store.entries import KeyedEntry
from shapeseek.workers import Workers

# A search stays quick: past these it marks only what `duplicates` has already proved.
_MOST_FACES = 500_000
_MOST_REFUSALS = 3


def relations_to(
    store: Store,
    workers: Workers,
    query: Source,
    measures: np.ndarray,
    matches: Sequence[KeyedEntry],
) -> dict[str, str]:
    """By digest, the relation of each match that is a copy of the query in other bytes.

    Files are read only for the rare matches whose measures are nearly the query's.
    """
    others = {match.digest: match for match in matches if match.digest != query.digest}
    with store.reading() as db:
        facts = shapes.facts(db, [match.key for match in others.values()])
    gaps = {key: np.abs(shape.measures - measures)[1:].max() for key, shape in facts.items()}
    near = [match for match in others.values() if gaps.get(match.key, np.inf) <= RADIUS]
    near.sort(key=lambda match: (gaps[match.key], match.digest))

    verdicts = Verdicts(store, workers, None, [query, *map(Source.of, near)])
    relations, faces, refusals = {}, 0, 0
    for match in near:
        source, cost, verdict = Source.of(match), match.faces or match.points, None
        if verdicts.is_known(source, query):
            verdict = verdicts.get(source, query)
        elif verdicts.is_known(query, source):
            verdict = verdicts.get(query, source)
        elif faces + cost <= _MOST_FACES and refusals < _MOST_REFUSALS:
            faces += cost
            with suppress(ShapeError):  # its drive may be away
                verdict = verdicts.get(query, source)
        if verdict:
            relations[match.digest] = verdict.relation
        else:
            refusals += 1
    verdicts.save()
    return relations
