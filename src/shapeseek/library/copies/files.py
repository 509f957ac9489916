"""The files that a search for duplicates covers, and whether they are still as indexed."""

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from sqlite3 import Connection

from shapeseek.errors import LibraryError
from shapeseek.library import entries, paths, records
from shapeseek.library.copies.proving import CHANGED
from shapeseek.library.entries import AMONG, Filters
from shapeseek.library.paths import StrPath
from shapeseek.library.results import Entry, Failure
from shapeseek.library.store import Store


def two_sides(
    db: Connection, under: StrPath | None, against: StrPath | None
) -> tuple[list[Entry], list[Entry]]:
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


def _in_folder(db: Connection, folder: StrPath | None) -> list[Entry]:
    found = entries.select(db, Filters(under=folder))
    if folder is not None and not found:
        raise LibraryError(f"the library holds nothing from {folder}: index it first")
    return found


@dataclass
class Presence:
    """What a look at the disk showed, by entry id."""

    away: set[int] = field(default_factory=set)  # on a drive that is not there now
    outdated: dict[int, Failure] = field(default_factory=dict)  # changed or gone


def look_at(store: Store, files: Iterable[Entry]) -> Presence:
    """Check files against the index. A deleted file must never be offered as the copy to keep."""
    with store.reading() as db:
        roots = records.roots(db)
        rows = db.execute(
            f"SELECT {records.COLUMNS} FROM files WHERE id {AMONG}",
            (json.dumps([entry.id for entry in files]),),
        ).fetchall()
    presence, has_content = Presence(), cache(_has_content)
    for record in map(records.Record.from_row, rows):
        stamp = paths.current_stamp(record.file)
        if record.is_current(stamp):
            continue
        root = next((p for p in paths.parents(record.file) if p in roots), None)
        if os.path.lexists(record.file):
            presence.outdated[record.id] = Failure(Path(record.path), CHANGED, True)
        elif has_content(root or str(Path(record.file).parent)):
            presence.outdated[record.id] = Failure(Path(record.path), "it is gone", True)
        else:
            presence.away.add(record.id)
    return presence


def _has_content(folder: str) -> bool:
    try:
        return any(Path(folder).iterdir())
    except OSError:
        return False
