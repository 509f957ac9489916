"""Which of a search's matches are verified copies of the query."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from shapeseek.errors import ShapeError
from shapeseek.library import entries
from shapeseek.library.copies.candidates import RADIUS
from shapeseek.library.copies.verdicts import Source, Verdicts
from shapeseek.library.results import Entry
from shapeseek.library.store import Store
from shapeseek.workers import Workers

# A search stays quick: past these it marks only what `duplicates` has already proved.
_MOST_FACES = 500_000
_MOST_REFUSALS = 3


def relations_to(
    store: Store,
    workers: Workers,
    path: Path,
    digest: str,
    measures: np.ndarray,
    matches: Sequence[Entry],
) -> dict[str, str]:
    """The relation of each content among the matches that is a copy of the query.

    Files are read only for the rare matches whose measures are nearly the query's.
    """
    others = {match.digest: match for match in matches if match.digest != digest}
    with store.reading() as db:
        stored = entries.measures(db, others)
    if not stored:
        return {}
    gaps = np.abs(np.array(list(stored.values())) - measures)[:, 1:].max(1)
    near = [others[other] for gap, other in sorted(zip(gaps, stored, strict=True)) if gap <= RADIUS]
    if not near:
        return {}

    verdicts = Verdicts(store, workers, None, [digest, *(match.digest for match in near)])
    relations, faces, refusals = {}, 0, 0
    for match in near:
        pairs = [(digest, match.digest), (match.digest, digest)]
        found = [verdicts.known[pair] for pair in pairs if pair in verdicts.known]
        cost = match.faces or match.points
        if not found and faces + cost <= _MOST_FACES and refusals < _MOST_REFUSALS:
            faces += cost
            with suppress(ShapeError):  # its drive may be away
                found = [verdicts.get(Source(digest, path), Source(match.digest, match.path))]
        if found and found[0]:
            relations[match.digest] = found[0].relation
        else:
            refusals += 1
    verdicts.save()
    return relations
