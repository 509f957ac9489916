"""The stored shapes that may be copies of a shape, by their measures. No file is read."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from shapeseek.geometry.fingerprint import Fingerprint
from shapeseek.geometry.units import NAMED_UNITS, conversions
from shapeseek.library.duplicates.candidates import EXACT
from shapeseek.library.duplicates.files import Presence, look_at
from shapeseek.library.duplicates.proving import Source
from shapeseek.library.store import Connection, Store, fingerprints, holdings, shapes
from shapeseek.library.store.filters import Filters
from shapeseek.library.store.holdings import Holding
from shapeseek.library.store.shapes import ShapeFacts
from shapeseek.matching.results import Verdict

_SAME_MESH = 1e-3  # a mesh in another pose is nearer than this in every measure


@dataclass(frozen=True, eq=False)
class Specimen:
    """A shape to look for. The library need not hold it."""

    source: Source
    facts: ShapeFacts
    fingerprint: Fingerprint | None


class Lead(NamedTuple):
    """A stored shape, in the files that state one unit."""

    is_other_size: bool
    gap: float  # between its measures and the specimen's; for another size, less the size
    holdings: list[Holding]
    known: Verdict | None  # if it is the very same mesh


def leads_to(
    store: Store, asked: Specimen, radius: float, filters: Filters, among: Iterable[str] | None
) -> tuple[list[Lead], Presence]:
    """All within `radius` at its size, the nearest first.

    If they are to be `among` some keys, those that may be it at another size follow.
    """
    own, units = asked.facts, asked.source.stated_units
    with store.reading() as db:
        keys = _near_in_any_unit(db, asked, radius) if among is None else among
        held = [h for h in holdings.of_shapes(db, keys, filters) if h.entry.kind == own.kind]
        facts = shapes.facts(db, {one.key for one in held})
        apart = {key: np.abs(one.measures - own.measures)[1:].max() for key, one in facts.items()}
        meshes = {key: fingerprints.of(db, key) for key in facts if apart[key] < _SAME_MESH}
    alike: dict[tuple[str, str | None], list[Holding]] = defaultdict(list)
    for one in held:
        alike[one.key, one.entry.stated_units].append(one)

    leads = []
    for (key, other_units), holders in sorted(alike.items(), key=str):
        ratio, factors = facts[key].radius / own.radius, conversions(units, other_units)
        factor = min(factors, key=lambda factor: abs(np.log(factor * ratio)))
        gap = max(apart[key], abs(np.log(factor * ratio)))
        mine, other = asked.fingerprint, meshes.get(key)
        known = Verdict() if key == own.key else None
        if not known and mine and other and mine.matches(other, factor):
            known = Verdict()
        if gap <= radius:
            leads.append(Lead(False, float(gap), holders, known))
        if among is not None and gap > 2 * apart[key] + EXACT:  # its size is what differs
            leads.append(Lead(True, float(apart[key]), holders, None))
    leads.sort(key=lambda lead: lead[:2])
    return leads, look_at(store, [one.entry for lead in leads for one in lead.holdings])


def _near_in_any_unit(db: Connection, asked: Specimen, radius: float) -> set[str]:
    own, units, found = asked.facts, asked.source.stated_units, set[str]()
    for factor in {f for other in (None, *NAMED_UNITS) for f in conversions(units, other)}:
        keys, measures = shapes.of_radius(db, *own.radius / factor * np.exp([-radius, radius]))
        is_near = np.abs(measures - own.measures)[:, 1:].max(1) <= radius
        found.update(keys[row] for row in np.flatnonzero(is_near))
    return found
