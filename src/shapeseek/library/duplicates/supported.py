"""A figure on print supports joins the group of the bare figure, as a variant."""

from collections.abc import Container, Sequence
from dataclasses import replace
from pathlib import Path

from shapeseek.library.duplicates.families import Family
from shapeseek.library.duplicates.files import look_at
from shapeseek.library.duplicates.holders import Held, Holders
from shapeseek.library.duplicates.leads import Specimen
from shapeseek.library.duplicates.proving import Source
from shapeseek.library.results import DuplicateGroup, Failure
from shapeseek.library.store import Store, fingerprints, holdings, shapes
from shapeseek.library.store.entries import KeyedEntry
from shapeseek.workers import Workers


def with_supported(
    store: Store,
    workers: Workers,
    groups: list[DuplicateGroup],
    files: Sequence[KeyedEntry],
    may_be_bare: Container[int],
    unchecked: dict[Path, Failure],
) -> list[DuplicateGroup]:
    """The groups, once each of the `files` that is one supported figure has joined its bare one.

    No file is put in two groups. What could not be compared is added to `unchecked`.
    """
    supported = [file for file in files if file.is_supported]
    presence = look_at(store, supported)
    current = (file for file in supported if file.id not in presence.outdated)
    found = ((file, _bare(store, workers, file, may_be_bare, unchecked)) for file in current)
    links = {file.id: (file, held) for file, held in found if held}

    # A group of nothing but such files is broken up, and they move one by one.
    lists = [list(g.members) for g in groups if any(m.id not in links for m in g.members)]
    homes = {member.id: (members, member) for members in lists for member in members}
    twins = {member.id: member.identical_to for group in groups for member in group.members}
    for file, (bare, verdict, is_reachable) in links.values():
        if file.id in homes:
            continue
        if bare.entry.id not in homes:
            alone = Family([bare.entry]).group([] if is_reachable else [bare.entry.id]).reference
            lists.append([alone])
            homes[alone.id] = lists[-1], alone
        members, bare_member = homes[bare.entry.id]
        members.append(
            replace(
                Family([file]).group(presence.away).reference,
                relation="supported",
                scale=bare_member.scale,
                mirrored=bare_member.mirrored,
                deviation=verdict.deviation,
                tolerance=verdict.tolerance,
                difference=bare_member.difference,
                identical_to=twins.get(file.id),
            )
        )
    return [DuplicateGroup(tuple(sorted(one, key=lambda m: m.relation == "near"))) for one in lists]


def _bare(
    store: Store,
    workers: Workers,
    file: KeyedEntry,
    allowed: Container[int],
    unchecked: dict[Path, Failure],
) -> Held | None:
    with store.reading() as db:
        parts = holdings.of_parts(db, file)
        if sum(one.part.count for one in parts if one.part) != 1:
            return None
        key = parts[0].key
        facts, known_by = shapes.facts(db, [key])[key], fingerprints.of(db, key)
    with Holders(store, workers, Specimen(Source.holding(parts[0]), facts, known_by)) as holders:
        same = (held for held in holders.copies(wholes_only=True) if not held.verdict.mirrored)
        bare = next((held for held in same if held.holding.entry.id in allowed), None)
    unchecked |= holders.unchecked
    return bare
