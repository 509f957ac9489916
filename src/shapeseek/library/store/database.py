"""The SQLite file: opening it, transactions, and its errors in plain words."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

from shapeseek.errors import LibraryError
from shapeseek.library.store import migration, schema
from shapeseek.library.store.rows import nth_double, scalar
from shapeseek.library.store.stamps import identity_of

_OLDEST_SQLITE = (3, 27)  # whose FTS5 can take off accents
_PATIENCE = 120  # seconds to wait for another process's transaction
_CHECKED_BYTES = 2**29  # a larger library takes too long to read through before each change


class _ReadOnly(LibraryError):
    pass


class Store:
    """One connection, which threads take in turn.

    It uses SQLite's rollback journal, because the write-ahead log is unsafe on a network share.
    """

    def __init__(self, path: Path, create: bool) -> None:
        self.path = path
        self._lock = threading.RLock()
        self._closed = False
        _check_sqlite()
        _make_sure_of_file(path, create)
        self._identity, self._newest = identity_of(path), 0
        self._db = self._connect(path)
        try:
            self._prepare()
        except BaseException:
            self._db.close()
            raise

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        """A consistent view. Writers in every process wait for it, so keep it short."""
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[sqlite3.Connection]:
        """A change that is stored whole or not at all."""
        return self._transaction("BEGIN IMMEDIATE")

    def check_for_damage(self) -> None:
        """Writing to a damaged file could destroy what can still be rescued from it."""
        with self.reading() as db:
            size = scalar(db, "PRAGMA page_count") * schema.PAGE_SIZE
            if size <= _CHECKED_BYTES and scalar(db, "PRAGMA quick_check(1)") != "ok":
                raise self._damaged()

    def revision(self) -> int:
        """Rises whenever a search could answer differently."""
        with self.reading() as db:
            return scalar(db, "SELECT revision FROM state")

    def is_replaced(self) -> bool:
        """Has another file taken its place, or been copied over it?"""
        if identity_of(self.path) not in (self._identity, None):
            return True
        with self._lock:
            before, self._newest = self._newest, max(self._newest, now := self.revision())
            return now < before

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._db.close()

    def _connect(self, path: Path | str) -> sqlite3.Connection:
        with self._explained():
            db = sqlite3.connect(
                path, timeout=_PATIENCE, isolation_level=None, check_same_thread=False
            )
        db.row_factory = sqlite3.Row
        db.create_function("nth_double", 2, nth_double, deterministic=True)
        return db

    def _configure(self) -> None:
        with self._explained():
            self._db.execute(f"PRAGMA page_size = {schema.PAGE_SIZE}")
            self._db.execute("PRAGMA foreign_keys = ON")
            self._db.execute("PRAGMA secure_delete = ON")
            self._db.execute("PRAGMA cache_size = -32000")

    def _prepare(self) -> None:
        self._configure()
        if self._is_blank():
            with self.writing() as db:
                if self._is_blank():  # still, now that no other process can be at it
                    for statement in [*schema.TABLES, *schema.TRIGGERS]:
                        db.execute(statement)
        with self.reading() as db:
            application = scalar(db, "PRAGMA application_id")
            version = scalar(db, "PRAGMA user_version")
        if application != schema.APPLICATION_ID:
            raise LibraryError(f"{self.path} is not a shapeseek library")
        if version > schema.FORMAT_VERSION:
            raise LibraryError(
                f"{self.path} was made by a newer version of shapeseek (format {version}; this "
                f"one reads format {schema.FORMAT_VERSION}): upgrade shapeseek to use it"
            )
        if version < schema.FORMAT_VERSION:
            self.check_for_damage()
            try:
                self._migrate()
            except _ReadOnly:
                self._migrate_a_copy()

    def _migrate(self) -> None:
        with self.writing() as db:
            migration.upgrade(db)

    def _migrate_a_copy(self) -> None:
        """Serve a read-only library from a private copy, which SQLite deletes when it is closed."""
        with closing(self._db) as original, self._explained():
            self._db = self._connect("")
            self._configure()
            original.backup(self._db)
        self._migrate()
        self._db.execute("PRAGMA query_only = ON")

    def _is_blank(self) -> bool:
        with self.reading() as db:
            # The read comes first, since it undoes what a killed process left half-written.
            tables = scalar(db, "SELECT count(*) FROM sqlite_master")
            return not tables and not self.path.stat().st_size

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with self._lock, self._explained():
            if self._closed:
                raise LibraryError(f"the library {self.path} is closed")
            if self._db.in_transaction:
                yield self._db
                return
            try:
                self._db.execute(begin)
                yield self._db
                self._db.commit()
            except BaseException:
                with suppress(sqlite3.Error):
                    self._db.rollback()
                raise

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
            raise
        except sqlite3.DatabaseError as error:
            raise self._explain(error) from error

    def _explain(self, error: sqlite3.DatabaseError) -> LibraryError:
        match getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF:
            case sqlite3.SQLITE_NOTADB:
                problem = "is not a shapeseek library, or is damaged; it was left as it is"
            case sqlite3.SQLITE_CORRUPT:
                return self._damaged()
            case sqlite3.SQLITE_FULL:
                problem = "cannot grow: the disk is full. Make room and index again to carry on"
            case sqlite3.SQLITE_BUSY:
                problem = "is locked by another program"
            case sqlite3.SQLITE_READONLY:
                return _ReadOnly(f"{self.path} cannot be changed: it or its folder is read-only")
            case sqlite3.SQLITE_IOERR:
                problem = "cannot be read or written: its disk is full, failing or disconnected"
            case _:
                problem = f"cannot be used: {error}"
        return LibraryError(f"{self.path} {problem}")

    def _damaged(self) -> LibraryError:
        return LibraryError(
            f"{self.path} is damaged, and was left as it is: restore it from a backup, or move it "
            "away and index again"
        )


def _check_sqlite() -> None:
    """Python uses whichever SQLite it was built with."""
    advice = "install a newer Python, such as that of python.org or conda-forge"
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        oldest = ".".join(map(str, _OLDEST_SQLITE))
        raise LibraryError(
            f"a library needs SQLite {oldest} or later, and this Python has "
            f"{sqlite3.sqlite_version}: {advice}"
        )
    with closing(sqlite3.connect(":memory:")) as db:
        try:
            db.execute("CREATE VIRTUAL TABLE words USING fts5(word)")
        except sqlite3.DatabaseError:
            raise LibraryError(
                f"a library needs SQLite's FTS5, which this Python lacks: {advice}"
            ) from None


def _make_sure_of_file(path: Path, create: bool) -> None:
    """Make the file ourselves, for its owner alone. SQLite gives the journal the same mode."""
    try:
        if path.is_dir():
            raise LibraryError(f"{path} is a folder, and a library is a file")
        if path.exists():
            # SQLite takes a file of one byte for an empty database, and would write over it.
            if path.stat().st_size == 1 or not path.is_file():
                raise LibraryError(f"{path} is not a shapeseek library")
        elif create:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Closing any descriptor of an open database would drop this process's locks on it.
            with suppress(FileExistsError):
                os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
        else:
            raise LibraryError(f"there is no library at {path}: index a folder first")
    except OSError as error:
        raise LibraryError(f"cannot open the library {path}: {error.strerror}") from None
