"""Compare the folders with the library, and work out what has to be read."""

import json
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from sqlite3 import Connection

from shapeseek.errors import LibraryError, ShapeError
from shapeseek.library import paths, records, tasks
from shapeseek.library.records import Job, Outcome, Reading, Record
from shapeseek.library.scan import Found, Root, Scan, scan
from shapeseek.library.store import Store
from shapeseek.readers import ARCHIVE_SUFFIXES
from shapeseek.workers import Workers, in_threads

_PER_TRANSACTION = 2000


@dataclass
class Plan:
    """Every model under some roots, sorted by what is to be done about it."""

    roots: list[Root]
    scan: Scan
    unseen: dict[str, Record]  # in the library, but not met by the scan
    jobs: list[Job] = field(default_factory=list)
    unchanged: list[Record] = field(default_factory=list)
    broken_archives: list[Outcome] = field(default_factory=list)


def check_roots(store: Store, asked: Sequence[Root]) -> None:
    """A path that neither the disk nor the library knows is a typing error."""
    for root in asked:
        try:
            os.stat(root.path)
        except OSError as error:
            with store.reading() as db:
                if not holds(db, root.path) and root.path not in records.roots(db):
                    raise LibraryError(f"cannot index {root.path}: {error.strerror}") from None


def choose_roots(store: Store, asked: Sequence[Root]) -> list[Root]:
    """The roots asked for, those inside them, and those with files that an upgrade hid."""
    chosen = {root.path: root for root in asked}
    with store.reading() as db:
        remembered = records.roots(db)
        if stale_count(db):
            stale = "shape IS NULL AND error IS NULL"
            chosen = {p: r for p, r in remembered.items() if holds(db, p, stale)} | chosen
    for path, root in remembered.items():
        if any(parent in chosen for parent in paths.parents(path)):
            chosen.setdefault(path, root)
    return [chosen[path] for path in sorted(chosen)]


def stale_count(db: Connection) -> int:
    return db.execute(
        "SELECT count(*) FROM files WHERE shape IS NULL AND error IS NULL"
    ).fetchone()[0]


def make_plan(
    store: Store,
    workers: Workers,
    roots: list[Root],
    retry_failed: bool,
    tick: Callable[[int], None],
) -> Plan:
    # The rows are read first, so that what another run adds meanwhile is never taken for gone.
    with store.reading() as db:
        known = records.under(db, [root.path for root in roots])
    known_files = {record.file for record in known.values()}
    seen = scan(roots, known_files, tick)
    _use_known_names(store, seen, known, known_files)
    _save_folders(store, seen)
    plan = Plan(roots, seen, unseen=known)

    def sort(found: Found, member: str = "", error: ShapeError | None = None) -> None:
        job = Job(found, member, plan.unseen.pop(paths.member_path(found.path, member), None))
        if error:
            plan.broken_archives.append(Outcome(job, Reading(error=error)))
        elif job.before and is_settled(job.before, found):
            plan.unchanged.append(job.before)
        else:
            plan.jobs.append(job)

    def is_settled(record: Record, found: Found) -> bool:
        retry = record.error and (record.transient or retry_failed)
        remounted = record.mount != os.fsencode(found.mount)
        return not retry and not remounted and record.is_current(found.stamp)

    archives = []
    for found in seen.files.values():
        record = plan.unseen.get(found.path)
        if paths.suffix(found.path) not in ARCHIVE_SUFFIXES:
            sort(found)
        elif record and is_settled(record, found):
            sort(found)
            seen.left_out.add(found.path)
        else:
            archives.append(found)

    listings = in_threads(lambda found: _members(store, workers, found), archives, workers.count)
    for found, members in zip(archives, listings, strict=True):
        tick(len(seen.files))
        if isinstance(members, ShapeError):
            sort(found, error=members)
            if members.transient:
                continue
            members = []
        for member in members:
            if not found.root.excludes(paths.member_path(found.path, member)):
                sort(found, member)
        seen.left_out.add(found.path)  # whatever else the library lists in it is there no more
    return plan


def holds(db: Connection, path: str, condition: str = "1") -> bool:
    query = f"SELECT 1 FROM files WHERE {paths.UNDER} AND {condition} LIMIT 1"
    return db.execute(query, paths.span(path)).fetchone() is not None


def _use_known_names(store: Store, seen: Scan, known: dict[str, Record], files: set[str]) -> None:
    """A file that the library has under a name in some other folder keeps that name."""
    new = [found for found in seen.files.values() if found.path not in files]
    for start in range(0, len(new), _PER_TRANSACTION):
        with store.reading() as db:
            pairs = [
                (found, name)
                for found in new[start : start + _PER_TRANSACTION]
                for name in {r.file for r in records.with_inode(db, found.inode, found.modified)}
                if name not in files and name != found.path
            ]
        for found, name in pairs:
            with suppress(OSError):
                other = Found.at(name, os.stat(name), paths.mount_point(name), Root(name))
                if other.identity == found.identity:
                    seen.files[found.identity] = other
                    with store.reading() as db:
                        known.update(records.under(db, [name]))


def _save_folders(store: Store, seen: Scan) -> None:
    """Note the inodes of the folders that hold models."""
    holding: set[str] = set()
    for folder in {os.path.dirname(found.path) for found in seen.files.values()}:
        holding.update([folder, *paths.parents(folder)])
    with store.writing() as db:
        db.executemany(
            "INSERT INTO folders VALUES (?1, ?2) ON CONFLICT (path) DO UPDATE SET inode = ?2 "
            "WHERE inode != ?2",
            [(os.fsencode(path), inode) for path, inode in seen.folders.items() if path in holding],
        )


def _members(store: Store, workers: Workers, archive: Found) -> list[str]:
    key = os.fsencode(archive.path), archive.stamp
    with store.reading() as db:
        row = db.execute(
            "SELECT members FROM archives WHERE path = ? AND stamp = ?", key
        ).fetchone()
    if row:
        return json.loads(row[0])
    members = workers.run(tasks.list_archive, archive.path)
    with store.writing() as db:
        db.execute("REPLACE INTO archives VALUES (?, ?, ?)", (*key, json.dumps(members)))
    return members
