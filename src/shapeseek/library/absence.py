"""Tell a file that is gone from one that cannot be seen just now."""

import os
import stat
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from shapeseek.library import paths, records
from shapeseek.library.planning import Plan
from shapeseek.library.records import Record
from shapeseek.library.results import Unreachable
from shapeseek.library.scan import Found
from shapeseek.library.store import Store

_UNMOUNTED = "its drive is not mounted"
_MISSING = "the folder is missing"
_EMPTY = "the folder is empty, as if its drive were not mounted"
_ROOT_REASONS = (_MISSING, _EMPTY, _UNMOUNTED)


class _Hidden(NamedTuple):
    """Why a file may still exist."""

    folder: str
    reason: str


@dataclass
class Absences:
    gone: list[Record] = field(default_factory=list)
    moved_roots: list[str] = field(default_factory=list)
    unreachable: list[Unreachable] = field(default_factory=list)


def judge(store: Store, plan: Plan) -> Absences:
    """Decide about the rows that the scan did not meet, and those that may have moved into it.

    It looks at the disk afresh, since a drive may have gone or come back after the scan.
    """
    with store.reading() as db:
        roots = set(records.roots(db))
    twins = _twins(store, plan)
    suspects = {record.path: record for record in twins} | plan.unseen
    view = _View(store, plan, roots)
    result = Absences()
    hidden: dict[_Hidden, list[Record]] = defaultdict(list)
    moved: Counter[_Hidden] = Counter()
    for record in suspects.values():
        verdict = view.verdict(record)
        if isinstance(verdict, _Hidden):
            if record.inode and (record.inode, record.modified) in twins.get(record, ()):
                result.gone.append(record)  # the very same file, in another place
                moved[verdict] += 1
            else:
                hidden[verdict].append(record)
                # A copy proves less: it may be the backup of a drive that is merely unplugged.
                moved[verdict] += record in twins and verdict.reason != _UNMOUNTED
        elif verdict:
            result.gone.append(record)

    for place in (+moved).keys() & {_Hidden(root, r) for root in roots for r in _ROOT_REASONS}:
        with store.reading() as db:
            rows = records.under(db, [place.folder]).values()
        if 2 * moved[place] > sum(record.shape is not None for record in rows):
            result.gone += rows
            result.moved_roots.append(place.folder)
            hidden.pop(place, None)
    result.gone = list({record.id: record for record in result.gone}.values())

    kept = {_Hidden(*problem): 0 for problem in plan.scan.unreadable.items()}
    kept |= {place: sum(r.path in plan.unseen for r in rows) for place, rows in hidden.items()}
    result.unreachable = [
        Unreachable(Path(place.folder), place.reason, number)
        for place, number in sorted(kept.items())
        if number or place.folder in plan.scan.unreadable
    ]
    return result


def _twins(store: Store, plan: Plan) -> dict[Record, set[tuple[int, float]]]:
    """Rows outside the scan whose content it met, each with the inodes and times of those files."""
    met = {found.path for found in plan.scan.files.values()}
    by_shape: dict[int, set[tuple[int, float]]] = defaultdict(set)
    with store.reading() as db:
        for root in plan.roots:
            rows = db.execute(
                f"""SELECT path, member, shape, inode, modified FROM files AS here
                WHERE {paths.UNDER}
                AND EXISTS (SELECT 1 FROM files WHERE shape = here.shape AND id != here.id)""",
                paths.span(root.path),
            )
            for path, member, shape, inode, modified in rows:
                if paths.file_of(os.fsdecode(path), os.fsdecode(member)) in met:
                    by_shape[shape].add((inode, modified))
        query = f"SELECT {records.COLUMNS} FROM files WHERE shape = ?"
        return {
            record: files
            for shape, files in by_shape.items()
            for record in map(Record.from_row, db.execute(query, (shape,)))
            if record.file not in met or record.path in plan.unseen
        }


class _View:
    """The disk as it is now."""

    def __init__(self, store: Store, plan: Plan, roots: Collection[str]) -> None:
        self._store, self._plan, self._roots = store, plan, roots
        self._folder_verdict = cache(self._judge_folder)

    def verdict(self, record: Record) -> _Hidden | bool:
        """Whether the row should go, or why that cannot be told."""
        seen, file = self._plan.scan, record.file
        lineage = [file, *paths.parents(file)]
        for path in lineage:
            if path in seen.unreadable:
                return _Hidden(path, seen.unreadable[path])
            if path in seen.left_out and record.path in self._plan.unseen:
                return True
            if path in self._roots:
                break
        try:
            status = os.stat(file)
        except (FileNotFoundError, NotADirectoryError):
            return self._folder_verdict(lineage[1], os.fsdecode(record.mount))
        except OSError as error:
            return _Hidden(lineage[1], error.strerror or "it cannot be read")
        # Where case does not count, a file still answers to the name that it had before.
        other = seen.files.get(Found.at(file, status, "", self._plan.roots[0]).identity)
        return stat.S_ISDIR(status.st_mode) or (other is not None and other.path != file)

    def _judge_folder(self, folder: str, mount: str) -> _Hidden | bool:
        """For files that are not in their folder, which may itself be missing."""
        lineage = [folder, *paths.parents(folder)]
        root = next((path for path in reversed(lineage) if path in self._roots), folder)
        if not (os.path.ismount(mount) and os.path.isdir(mount)):
            return _Hidden(max(root, mount, key=len) if mount in lineage else root, _UNMOUNTED)
        nearest = next((path for path in lineage if os.path.lexists(path)), lineage[-1])
        if len(nearest) < len(root):
            return _Hidden(root, _MISSING)
        try:
            with os.scandir(nearest) as listing:
                if any(not entry.name.startswith(".") for entry in listing):
                    return True
            inode = paths.inode(os.stat(nearest))
        except NotADirectoryError:
            return True
        except OSError as error:
            return _Hidden(nearest, error.strerror or "it cannot be listed")
        with self._store.reading() as db:
            query = "SELECT inode FROM folders WHERE path = ?"
            before = db.execute(query, (os.fsencode(nearest),)).fetchone()
        replaced = before not in (None, (inode,))
        if replaced or (nearest == root and root in self._roots):
            return _Hidden(nearest, _EMPTY)
        return True
