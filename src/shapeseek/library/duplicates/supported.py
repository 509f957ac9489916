"""A figure on print supports joins the group of the bare figure, as a variant."""

from collections.abc import Container, Sequence
from dataclasses import replace

from shapeseek.library.duplicates.families import Family
from shapeseek.library.duplicates.files import look_at
from shapeseek.library.duplicates.holders import Held, Holders, Specimen
from shapeseek.library.duplicates.proving import Source
from shapeseek.library.results import DuplicateGroup
from shapeseek.library.store import Store, fingerprints, holdings, shapes
from shapeseek.library.store.entries import KeyedEntry


def with_supported(
    store: Store,
    holders: Holders,
    groups: list[DuplicateGroup],
    files: Sequence[KeyedEntry],
    may_be_bare: Container[int],
) -> list[DuplicateGroup]:
    """The groups, once each of the `files` that is one supported figure has joined its bare one.

    No file is put in two groups.
    """
    supported = [file for file in files if file.is_supported]
    presence = look_at(store, supported)
    current = (file for file in supported if file.id not in presence.outdated)
    found = ((file, _bare(store, holders, file, may_be_bare)) for file in current)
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


def _bare(store: Store, holders: Holders, file: KeyedEntry, allowed: Container[int]) -> Held | None:
    with store.reading() as db:
        parts = holdings.of_parts(db, file)
        if sum(one.part.count for one in parts if one.part) != 1:
            return None
        key = parts[0].key
        facts, known_by = shapes.facts(db, [key])[key], fingerprints.of(db, key)
    found = holders.of(Specimen(Source.holding(parts[0]), facts, known_by), wholes_only=True)
    same = (held for held in found if held.verdict.relation == "same")
    return next((held for held in same if held.holding.entry.id in allowed), None)
