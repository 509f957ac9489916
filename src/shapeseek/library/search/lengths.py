"""The verifier of other lengths, which embeddings cannot see. It goes by the stored surfels."""

import numpy as np

from shapeseek.library.search.evidence import Length
from shapeseek.library.search.queries import QueryFile
from shapeseek.library.search.retrieval import Retrieved
from shapeseek.library.store import Store, proxies, shapes
from shapeseek.matching.lengths import Boxed, is_other_length, length_change, length_changes

# Of the shapes whose boxes share the query's section: the most similar, and of those the nearest.
_SIMILAR, _TRIED = 120, 24


def other_lengths(store: Store, own: QueryFile, retrieved: Retrieved) -> dict[str, Length]:
    """By their keys."""
    held, rows = retrieved.shapes, retrieved.rows
    changes = length_changes(np.array(own.facts.dimensions), held.dimensions[rows])
    likely = np.flatnonzero((changes > 0) & np.isfinite(changes) & ~held.is_cloud[rows])[:_SIMILAR]
    if not own.proxy or own.proxy.is_scan or not len(likely):
        return {}
    tried = rows[likely[np.argsort(changes[likely], kind="stable")[:_TRIED]]]
    with store.reading() as db:
        models = dict(proxies.wholes(db, held.ids[tried].tolist(), but=own.facts.key).values())
        facts = shapes.facts(db, models)
    asked, found = Boxed.of(own.proxy.whole, own.facts.axes, own.facts.dimensions), {}
    for key, surfels in models.items():
        if is_other_length(asked, Boxed.of(surfels, facts[key].axes, facts[key].dimensions)):
            change = length_change(own.facts.dimensions, facts[key].dimensions)[0]
            found[key] = Length(change, change.length / own.facts.size)
    return found
