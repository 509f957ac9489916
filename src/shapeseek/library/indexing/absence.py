"""Decide about the library's files that a walk did not meet: gone, moved, or out of reach."""

import os
import stat
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from shapeseek.library.indexing.planning import Plan
from shapeseek.library.indexing.presence import EMPTY, MISSING, UNMOUNTED, Disk, Hidden
from shapeseek.library.indexing.walk import Found
from shapeseek.library.results import Unreachable
from shapeseek.library.store import Store, files, folders, paths, stamps
from shapeseek.library.store.files import FileRow


@dataclass
class Absences:
    gone: list[FileRow] = field(default_factory=list)
    moved_roots: list[str] = field(default_factory=list)
    unreachable: list[Unreachable] = field(default_factory=list)


def judge(store: Store, plan: Plan) -> Absences:
    """Decide about the rows that the walk did not meet, and those that may have moved into it.

    It looks at the disk afresh, since a drive may have gone or come back after the walk.
    """
    new = {file.path for file in plan.pending if file.before is None}
    twins = _twins(store, plan)
    suspects = {row.path: row for row, _ in twins} | plan.unseen
    met = {row.path: others for row, others in twins}
    disk = Disk(store)
    result = Absences()
    hidden: dict[Hidden, list[FileRow]] = defaultdict(list)
    turned_up: dict[Hidden, list[FileRow]] = defaultdict(list)
    for row in suspects.values():
        verdict = _verdict(row, plan, disk)
        if isinstance(verdict, Hidden):
            others = met.get(row.path, [])
            if any(_is_same_file(row, other, other.path in new) for other in others):
                result.gone.append(row)
                turned_up[verdict].append(row)
                continue
            hidden[verdict].append(row)
            # A copy proves less: it may be the backup of a drive that is merely unplugged. One
            # that was there before proves nothing.
            if verdict.reason != UNMOUNTED and any(other.path in new for other in others):
                turned_up[verdict].append(row)
        elif verdict:
            result.gone.append(row)

    for place, found in turned_up.items():
        if place.folder in disk.roots and place.reason in (MISSING, EMPTY, UNMOUNTED):
            _follow_move(store, plan, place.folder, found, new, result)
    gone = {row.id: row for row in result.gone}
    result.gone = list(gone.values())
    hidden = {place: [r for r in rows if r.id not in gone] for place, rows in hidden.items()}

    kept = {Hidden(*problem): 0 for problem in plan.listing.unreadable.items()}
    kept |= {place: sum(r.path in plan.unseen for r in rows) for place, rows in hidden.items()}
    result.unreachable = [
        Unreachable(Path(place.folder), place.reason, number)
        for place, number in sorted(kept.items())
        if number or place.folder in plan.listing.unreadable
    ]
    return result


def _follow_move(
    store: Store, plan: Plan, root: str, found: list[FileRow], new: set[str], result: Absences
) -> None:
    """Drop the files of a lost folder if most have turned up, and the folder if all have."""
    with store.reading() as db:
        rows = files.under(db, [root]).values()
        inode = folders.inode(db, root)
    held = [row for row in rows if row.digest]
    if 2 * len(found) <= len(held):
        return
    names, found_ids = set(map(os.path.basename, new)), {row.id for row in found}
    is_met = inode and list(plan.listing.folders.values()).count(inode) == 1
    # Inodes repeat from drive to drive, so the folder's counts only beside those of its files.
    is_renamed = found_ids & {row.id for row in result.gone} and is_met
    result.gone += found
    # A file may have been edited on the way. If the folder itself was renamed, it may be deleted.
    if is_renamed or all(
        row.id in found_ids or os.path.basename(row.path) in names for row in held
    ):
        result.gone += rows
        result.moved_roots.append(root)


def _is_same_file(row: FileRow, other: FileRow, is_new: bool) -> bool:
    """For rows with the same bytes. Renaming a file changes its stamp, but not its time."""
    is_alike = other.modified == row.modified if is_new else other.stamp == row.stamp
    return bool(row.inode) and other.inode == row.inode and is_alike


def _twins(store: Store, plan: Plan) -> list[tuple[FileRow, list[FileRow]]]:
    """Each row outside the walk whose bytes it met, with the rows that it met them in."""
    met = {found.path for found in plan.listing.files.values()}
    with store.reading() as db:
        rows = {row.id: row for root in plan.roots for row in files.sharing_bytes(db, root.path)}
    by_digest: dict[str | None, list[FileRow]] = defaultdict(list)
    outside: list[FileRow] = []
    for row in rows.values():
        is_met = row.file in met and row.path not in plan.unseen
        (by_digest[row.digest] if is_met else outside).append(row)
    return [(row, by_digest[row.digest]) for row in outside if row.digest in by_digest]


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
    is_other_name = (
        other is not None and other.path != file and stamps.is_one_file(file, other.path)
    )
    return stat.S_ISDIR(status.st_mode) or is_other_name
