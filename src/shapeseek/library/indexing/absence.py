"""Decide about the library's files that a walk did not meet: gone, moved, or out of reach."""

import os
import stat
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from shapeseek.library.indexing.planning import Plan
from shapeseek.library.indexing.presence import EMPTY, MISSING, UNMOUNTED, Disk, Hidden
from shapeseek.library.indexing.walk import Found
from shapeseek.library.results import Unreachable
from shapeseek.library.store import Store, files, paths
from shapeseek.library.store.files import FileRow


class _Twin(NamedTuple):
    row: FileRow
    met: set[tuple[int, float]]  # the inode and time of each file that was met with its bytes


@dataclass
class Absences:
    gone: list[FileRow] = field(default_factory=list)
    moved_roots: list[str] = field(default_factory=list)
    unreachable: list[Unreachable] = field(default_factory=list)


def judge(store: Store, plan: Plan) -> Absences:
    """Decide about the rows that the walk did not meet, and those that may have moved into it.

    It looks at the disk afresh, since a drive may have gone or come back after the walk.
    """
    twins = _twins(store, plan)
    suspects = {path: twin.row for path, twin in twins.items()} | plan.unseen
    disk = Disk(store)
    result = Absences()
    hidden: dict[Hidden, list[FileRow]] = defaultdict(list)
    moved: Counter[Hidden] = Counter()
    for row in suspects.values():
        verdict = _verdict(row, plan, disk)
        if isinstance(verdict, Hidden):
            twin = twins.get(row.path)
            if twin and row.inode and (row.inode, row.modified) in twin.met:
                result.gone.append(row)  # the very same file, in another place
                moved[verdict] += 1
            else:
                hidden[verdict].append(row)
                # A copy proves less: it may be the backup of a drive that is merely unplugged.
                moved[verdict] += twin is not None and verdict.reason != UNMOUNTED
        elif verdict:
            result.gone.append(row)

    for place in (+moved).keys() & {
        Hidden(root, r) for root in disk.roots for r in (MISSING, EMPTY, UNMOUNTED)
    }:
        with store.reading() as db:
            rows = files.under(db, [place.folder]).values()
        if 2 * moved[place] > sum(row.digest is not None for row in rows):
            result.gone += rows
            result.moved_roots.append(place.folder)
            hidden.pop(place, None)
    result.gone = list({row.id: row for row in result.gone}.values())

    kept = {Hidden(*problem): 0 for problem in plan.listing.unreadable.items()}
    kept |= {place: sum(r.path in plan.unseen for r in rows) for place, rows in hidden.items()}
    result.unreachable = [
        Unreachable(Path(place.folder), place.reason, number)
        for place, number in sorted(kept.items())
        if number or place.folder in plan.listing.unreadable
    ]
    return result


def _twins(store: Store, plan: Plan) -> dict[str, _Twin]:
    """Rows outside the walk whose bytes it met, by path."""
    met = {found.path for found in plan.listing.files.values()}
    with store.reading() as db:
        rows = {row.id: row for root in plan.roots for row in files.sharing_bytes(db, root.path)}
    by_digest: dict[str | None, set[tuple[int, float]]] = defaultdict(set)
    for row in rows.values():
        if row.file in met:
            by_digest[row.digest].add((row.inode, row.modified))
    return {
        row.path: _Twin(row, by_digest[row.digest])
        for row in rows.values()
        if row.digest in by_digest and (row.file not in met or row.path in plan.unseen)
    }


def _verdict(row: FileRow, plan: Plan, disk: Disk) -> Hidden | bool:
    """Whether the row should go, or why that cannot be told."""
    seen, file = plan.listing, row.file
    lineage = [file, *paths.parents(file)]
    for path in lineage:
        if path in seen.unreadable:
            return Hidden(path, seen.unreadable[path])
        if path in seen.left_out and row.path in plan.unseen:
            return True
        if path in disk.roots:
            break
    try:
        status = os.stat(file)
    except (FileNotFoundError, NotADirectoryError):
        return disk.hides(lineage[1], row.mount) or True
    except OSError as error:
        return Hidden(lineage[1], error.strerror or "it cannot be read")
    # Where case does not count, a file still answers to the name that it had before.
    other = seen.files.get(Found.at(file, status, "", plan.roots[0]).identity)
    return stat.S_ISDIR(status.st_mode) or (other is not None and other.path != file)
