"""Compare the folders with the library, and work out what has to be read."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from shapeseek.errors import LibraryError, ShapeError
from shapeseek.library.indexing.reading import Reading
from shapeseek.library.indexing.tasks import reader_version
from shapeseek.library.indexing.walk import Found, Listing, Root, walk
from shapeseek.library.store import Store, files, folders, paths, stamps
from shapeseek.library.store.files import FileRow
from shapeseek.readers import ARCHIVE_SUFFIXES, SHAPE_SUFFIXES, list_members, suffix_of
from shapeseek.workers import Workers, in_threads

_PER_TRANSACTION = 2000


class Options(NamedTuple):
    """What one run was asked to do, as `Library.add` explains."""

    retry_failed: bool = False
    fetch: bool = False
    ray: str | None = None


class Pending(NamedTuple):
    """A file, or a member of an archive, that has to be read."""

    found: Found
    member: str
    size: int  # in bytes
    before: FileRow | None

    @property
    def path(self) -> str:
        return paths.member_path(self.found.path, self.member)


class Outcome(NamedTuple):
    file: Pending
    reading: Reading


@dataclass
class Plan:
    """Every model under some roots, sorted by what is to be done about it."""

    roots: list[Root]
    listing: Listing
    unseen: dict[str, FileRow]  # in the library, but not met by the walk
    pending: list[Pending] = field(default_factory=list)
    unchanged: list[FileRow] = field(default_factory=list)
    broken_archives: list[Outcome] = field(default_factory=list)


def check_roots(store: Store, asked: Sequence[Root]) -> None:
    """A path that neither the disk nor the library knows is a typing error."""
    for root in asked:
        try:
            os.stat(root.path)
        except OSError as error:
            with store.reading() as db:
                if not files.holds(db, root.path) and root.path not in folders.roots(db):
                    raise LibraryError(f"cannot index {root.path}: {error.strerror}") from None


def choose_roots(store: Store, asked: Sequence[Root]) -> list[Root]:
    """The roots asked for, those inside them, and those with files that an upgrade hid."""
    chosen = {root.path: root for root in asked}
    with store.reading() as db:
        remembered = {path: Root(path, exclude) for path, exclude in folders.roots(db).items()}
        if files.stale_count(db):
            chosen = {
                p: r for p, r in remembered.items() if files.holds(db, p, stale=True)
            } | chosen
    for path, root in remembered.items():
        if any(parent in chosen for parent in paths.parents(path)):
            chosen.setdefault(path, root)
    return [chosen[path] for path in sorted(chosen)]


def make_plan(
    store: Store,
    workers: Workers,
    roots: list[Root],
    options: Options,
    tick: Callable[[int], None],
) -> Plan:
    # The rows are read first, so that what another run adds meanwhile is never taken for gone.
    with store.reading() as db:
        known = files.under(db, [root.path for root in roots])
    known_files = {row.file for row in known.values()}
    seen = walk(roots, known_files, tick, options.fetch)
    _use_known_names(store, seen, known, known_files)
    _save_folders(store, seen)
    plan, reader = Plan(roots, seen, unseen=known), reader_version()
    online = [plan.unseen.pop(r.path) for r in list(known.values()) if r.file in seen.placeholders]
    plan.unchanged += [row for row in online if row.digest]

    def sort(found: Found, member: str, size: int, error: ShapeError | None = None) -> None:
        before = plan.unseen.pop(paths.member_path(found.path, member), None)
        file = Pending(found, member, size, before)
        if error:
            plan.broken_archives.append(
                Outcome(file, Reading(error=error.reason, transient=error.transient))
            )
        elif file.before and is_settled(file.before, found):
            plan.unchanged.append(file.before)
        else:
            plan.pending.append(file)

    def is_settled(row: FileRow, found: Found) -> bool:
        retry = row.error and (row.transient or options.retry_failed)
        outdated = (row.mount, row.reader) != (found.mount, reader)
        return not retry and not outdated and row.is_current(found.stamp)

    archives = []  # and text, which holds one model or none
    for found in seen.files.values():
        row = plan.unseen.get(found.path)
        if suffix_of(found.path) in SHAPE_SUFFIXES:
            sort(found, "", found.size)
        elif row and is_settled(row, found):
            sort(found, "", found.size)
            seen.left_out.add(found.path)
        else:
            archives.append(found)

    for found, members in _listings(store, workers, archives):
        tick(len(seen.files))
        if isinstance(members, ShapeError):
            sort(found, "", found.size, members)
            if members.transient:
                continue
            members = {}
        elif not members and suffix_of(found.path) not in ARCHIVE_SUFFIXES:
            seen.skipped[suffix_of(found.path)] += 1
        for member, size in members.items():
            if not found.root.excludes(paths.member_path(found.path, member)):
                sort(found, member, size)
        seen.left_out.add(found.path)  # whatever else the library lists in it is there no more
    return plan


def _use_known_names(
    store: Store, seen: Listing, known: dict[str, FileRow], names: set[str]
) -> None:
    """A file that the library has under a name in some other folder keeps that name."""
    new = [found for found in seen.files.values() if found.path not in names]
    for start in range(0, len(new), _PER_TRANSACTION):
        with store.reading() as db:
            pairs = [
                (found, name)
                for found in new[start : start + _PER_TRANSACTION]
                for name in {r.file for r in files.with_inode(db, found.inode, found.modified)}
                if name not in names and name != found.path
            ]
        for found, name in pairs:
            with suppress(OSError):
                other = Found.at(name, os.stat(name), paths.mount_point(name), Root(name))
                is_listed = seen.files.get(found.identity) is found
                if (
                    is_listed
                    and other.identity == found.identity
                    and stamps.is_one_file(name, found.path)
                ):
                    seen.files[found.identity] = other
                    with store.reading() as db:
                        known.update(files.under(db, [name]))


def _save_folders(store: Store, seen: Listing) -> None:
    """Note the inodes of the folders that hold models."""
    holding: set[str] = set()
    for folder in {os.path.dirname(found.path) for found in seen.files.values()}:
        holding.update([folder, *paths.parents(folder)])
    with store.writing() as db:
        folders.save_inodes(db, {path: n for path, n in seen.folders.items() if path in holding})


def _listings(
    store: Store, workers: Workers, archives: list[Found]
) -> Iterator[tuple[Found, dict[str, int] | ShapeError]]:
    """The members of each, as stored or else listed now and stored."""
    reader = reader_version()
    for start in range(0, len(archives), _PER_TRANSACTION):
        some = archives[start : start + _PER_TRANSACTION]
        with store.reading() as db:
            stored = [(one, folders.members(db, one.path, one.stamp, reader)) for one in some]
        yield from ((one, members) for one, members in stored if members is not None)
        new = [one for one, members in stored if members is None]
        listings = in_threads(lambda one: workers.run(list_members, one.path), new, workers.count)
        listed = []
        for one, members in zip(new, listings, strict=True):
            listed += [] if isinstance(members, ShapeError) else [(one, members)]
            yield one, members
        if listed:
            with store.writing() as db:
                for one, members in listed:
                    folders.save_members(db, one.path, one.stamp, reader, members)
