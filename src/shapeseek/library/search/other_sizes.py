"""Put the other sizes of a mesh in the order of their real difference, which looks cannot see."""

import numpy as np

from shapeseek.library.search.queries import QueryFile
from shapeseek.library.store import Store, proxies, shapes
from shapeseek.library.store.shapes import ShapeFacts
from shapeseek.library.store.vectors import ShapeArrays
from shapeseek.matching.lengths import Boxed, Sides, is_other_length, length_change, length_changes
from shapeseek.matching.results import Change

SAME_DESIGN = 0.85  # a close match that scores as much is taken for another size of the query
_SAME, _NEAR = 0.015, 0.3  # the most by which any side differs, as logs
_MOST_LENGTHS, _MOST_REFUSALS = 12, 4


def other_lengths(
    store: Store, own: QueryFile, held: ShapeArrays, rows: np.ndarray
) -> dict[int, Change]:
    """Those of the rows that are the query cut to another length, the nearest length first."""
    changes = length_changes(np.array(own.facts.dimensions), held.dimensions[rows])
    (likely,) = np.nonzero((changes > 0) & np.isfinite(changes) & ~held.is_cloud[rows])
    if not own.proxy or not len(likely):
        return {}
    # Those that look the most like it are the likeliest, if very many boxes share its section.
    likely = likely[: 10 * _MOST_LENGTHS]
    likely = rows[likely[np.argsort(changes[likely], kind="stable")]]
    with store.reading() as db:
        models = proxies.wholes(db, held.ids[likely].tolist(), but=own.facts.key)
        facts = shapes.facts(db, [key for key, _ in models.values()])
    asked, found, refusals = Boxed.of(own.proxy.whole, *_box(own.facts)), {}, 0
    for row in (row for row in likely.tolist() if held.ids[row] in models):
        key, surfels = models[held.ids[row]]
        if is_other_length(asked, Boxed.of(surfels, *_box(facts[key]))):
            found[row] = length_change(own.facts.dimensions, facts[key].dimensions)[0]
        else:
            refusals += 1
        if len(found) == _MOST_LENGTHS or refusals > _MOST_REFUSALS + len(found):
            break
    return found


def by_real_difference(
    rows: np.ndarray, is_alike: np.ndarray, lengths: list[int], own: ShapeFacts, held: ShapeArrays
) -> np.ndarray:
    """The ranked rows (R,) with its own size first, then its other `lengths`, then other sizes.

    `is_alike` (R,) marks the same design. If none of that is near its size, its unit is in doubt,
    and they stay in the order of their looks.
    """
    thinnest = 1e-3 * own.size or 1  # a sheet has no thickness to compare
    logs = np.abs(np.log((held.dimensions[rows] + thinnest) / np.add(own.dimensions, thinnest)))
    is_as_large = (logs.max(1) <= _SAME) | held.is_cloud[rows]  # a scan may have any unit
    tiers = np.where(is_alike, np.where(is_as_large, 0, 2), 3)
    is_near = bool(lengths) or (logs.max(1)[tiers == 2] < _NEAR).any()
    differences = np.where((tiers == 2) & is_near, logs.sum(1), 0)
    for place, row in enumerate(lengths):
        if tiers[rows == row]:
            tiers[rows == row], differences[rows == row] = 1, place
    return rows[np.lexsort((differences, tiers))]


def _box(facts: ShapeFacts) -> tuple[np.ndarray, Sides]:
    return facts.axes.reshape(3, 3), facts.dimensions
