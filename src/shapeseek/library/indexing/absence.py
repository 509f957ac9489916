"""Tell a file that is gone from one that cannot be seen just now."""

import os
import stat
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from shapeseek.library.indexing.planning import Plan
from shapeseek.library.indexing.walk import Found
from shapeseek.library.results import Unreachable
from shapeseek.library.store import Store, files, folders, paths, stamps
from shapeseek.library.store.files import FileRow

_UNMOUNTED = "its drive is not mounted"
_MISSING = "the folder is missing"
_EMPTY = "the folder is empty, as if its drive were not mounted"
_ROOT_REASONS = (_MISSING, _EMPTY, _UNMOUNTED)


class _Hidden(NamedTuple):
    """Why a file may still exist."""

    folder: str
    reason: str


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
    with store.reading() as db:
        roots = set(folders.roots(db))
    twins = _twins(store, plan)
    suspects = {path: twin.row for path, twin in twins.items()} | plan.unseen
    view = _View(store, plan, roots)
    result = Absences()
    hidden: dict[_Hidden, list[FileRow]] = defaultdict(list)
    moved: Counter[_Hidden] = Counter()
    for row in suspects.values():
        verdict = view.verdict(row)
        if isinstance(verdict, _Hidden):
            twin = twins.get(row.path)
            if twin and row.inode and (row.inode, row.modified) in twin.met:
                result.gone.append(row)  # the very same file, in another place
                moved[verdict] += 1
            else:
                hidden[verdict].append(row)
                # A copy proves less: it may be the backup of a drive that is merely unplugged.
                moved[verdict] += twin is not None and verdict.reason != _UNMOUNTED
        elif verdict:
            result.gone.append(row)

    for place in (+moved).keys() & {_Hidden(root, r) for root in roots for r in _ROOT_REASONS}:
        with store.reading() as db:
            rows = files.under(db, [place.folder]).values()
        if 2 * moved[place] > sum(row.digest is not None for row in rows):
            result.gone += rows
            result.moved_roots.append(place.folder)
            hidden.pop(place, None)
    result.gone = list({row.id: row for row in result.gone}.values())

    kept = {_Hidden(*problem): 0 for problem in plan.listing.unreadable.items()}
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


class _View:
    """The disk as it is now."""

    def __init__(self, store: Store, plan: Plan, roots: Collection[str]) -> None:
        self._store, self._plan, self._roots = store, plan, roots
        self._folder_verdict = cache(self._judge_folder)

    def verdict(self, row: FileRow) -> _Hidden | bool:
        """Whether the row should go, or why that cannot be told."""
        seen, file = self._plan.listing, row.file
        lineage = [file, *paths.parents(file)]
        for path in lineage:
            if path in seen.unreadable:
                return _Hidden(path, seen.unreadable[path])
            if path in seen.left_out and row.path in self._plan.unseen:
                return True
            if path in self._roots:
                break
        try:
            status = os.stat(file)
        except (FileNotFoundError, NotADirectoryError):
            return self._folder_verdict(lineage[1], row.mount)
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
            inode = stamps.inode(os.stat(nearest))
        except NotADirectoryError:
            return True
        except OSError as error:
            return _Hidden(nearest, error.strerror or "it cannot be listed")
        with self._store.reading() as db:
            replaced = folders.inode(db, nearest) not in (None, inode)
        if replaced or (nearest == root and root in self._roots):
            return _Hidden(nearest, _EMPTY)
        return True
