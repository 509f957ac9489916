"""The files that a search for duplicates covers, and whether they are still as indexed."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from shapeseek.errors import LibraryError
from shapeseek.library.indexing.presence import Disk
from shapeseek.library.indexing.tasks import CHANGED
from shapeseek.library.results import Failure, Member
from shapeseek.library.store import Connection, Store, entries, files, paths, stamps
from shapeseek.library.store.entries import KeyedEntry
from shapeseek.library.store.files import FileRow
from shapeseek.library.store.filters import Filters
from shapeseek.library.store.paths import StrPath


def two_sides(
    db: Connection, under: StrPath | None, against: StrPath | None
) -> tuple[list[KeyedEntry], list[KeyedEntry]]:
    """The entries to check and those to check them against. An inner folder keeps its own."""
    own = _in_folder(db, under)
    if against is None:
        return own, []
    others = _in_folder(db, against)
    own_ids, other_ids = ({entry.id for entry in side} for side in (own, others))
    if own_ids == other_ids:
        raise LibraryError(f"there are no files to compare with {against} but its own")
    if own_ids < other_ids:
        return own, [entry for entry in others if entry.id not in own_ids]
    return [entry for entry in own if entry.id not in other_ids], others


def _in_folder(db: Connection, folder: StrPath | None) -> list[KeyedEntry]:
    found = entries.select(db, Filters(under=folder))
    if folder is not None and not found:
        raise LibraryError(f"the library holds nothing from {folder}: index it first")
    return found


@dataclass
class Presence:
    """What a look at the disk showed, by entry id."""

    away: set[int] = field(default_factory=set)  # on a drive that is not there now
    outdated: dict[int, Failure] = field(default_factory=dict)  # changed or gone


def look_at(store: Store, asked: Iterable[KeyedEntry]) -> Presence:
    """Check files against the index. A deleted file must never be offered as the copy to keep."""
    presence, disk = Presence(), Disk(store)
    with store.reading() as db:
        rows = files.with_ids(db, [entry.id for entry in asked])
    for row in rows:
        if _is_unchanged(row):
            continue
        if os.path.lexists(row.file):
            presence.outdated[row.id] = Failure(Path(row.path), CHANGED, True)
        elif disk.hides(next(paths.parents(row.file)), row.mount):
            presence.away.add(row.id)
        else:
            presence.outdated[row.id] = Failure(Path(row.path), "it is gone", True)
    return presence


def unchanged(store: Store, ids: Iterable[int]) -> set[int]:
    """Those of these entries whose files are seen to be as they were indexed."""
    with store.reading() as db:
        rows = files.with_ids(db, ids)
    return {row.id for row in rows if _is_unchanged(row)}


def are_as_listed(store: Store, members: Sequence[Member]) -> bool:
    """Is each still the file that it was when its group was made, and as much within reach?"""
    with store.reading() as db:
        now = entries.with_ids(db, [member.id for member in members])
    if {e.id: e.digest for e in now} != {m.id: m.digest for m in members}:
        return False
    presence = look_at(store, now)
    return not presence.outdated and presence.away == {m.id for m in members if not m.reachable}


def _is_unchanged(row: FileRow) -> bool:
    # A file that could not be read last time kept its entry, which its new stamp does not prove.
    return not row.error and row.is_current(stamps.current_stamp(row.file))
