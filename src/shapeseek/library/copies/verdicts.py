"""Verdicts on pairs of contents: looked up if stored, else proved in a worker and then stored.

They are keyed by digest, so moving a file keeps them and changing it drops them.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from shapeseek.errors import LibraryError
from shapeseek.library.copies.proving import prove
from shapeseek.library.entries import AMONG
from shapeseek.library.store import Store
from shapeseek.matching.results import Verdict
from shapeseek.readers import READER_VERSION
from shapeseek.workers import Workers

# Raise this with any change to what geometry.congruence accepts.
RULE_VERSION = 2


class Source(NamedTuple):
    """A content, and a file to read it from."""

    digest: str
    path: Path


class Verdicts:
    """The verdicts under one tolerance. `get` may be called from several threads."""

    def __init__(
        self, store: Store, workers: Workers, tolerance: float | None, digests: Iterable[str]
    ) -> None:
        """Load what is stored about the pairs among these contents."""
        self._store, self._workers, self._tolerance = store, workers, tolerance
        self._rule = json.dumps([RULE_VERSION, READER_VERSION, tolerance])
        self._unsaved: list[tuple[str, str, str, str]] = []
        with store.reading() as db:
            rows = db.execute(
                f"SELECT first, second, verdict FROM verdicts WHERE rule = ? AND first {AMONG}",
                (self._rule, json.dumps(list(digests))),
            )
            self.known = {
                (first, second): _verdict(json.loads(text)) for first, second, text in rows
            }

    def get(self, first: Source, second: Source) -> Verdict | None:
        """How `second` is a copy of `first`, if it is. Raises ShapeError for a bad file."""
        pair = first.digest, second.digest
        if pair not in self.known:
            arguments = (second.digest, first.path.absolute(), first.digest, self._tolerance)
            fields = self._workers.run(prove, second.path, *arguments)
            self.known[pair] = _verdict(fields)
            self._unsaved.append((*pair, self._rule, json.dumps(fields)))
        return self.known[pair]

    def save(self) -> None:
        """Store the new verdicts on indexed contents. A read-only library goes without."""
        rows, self._unsaved = self._unsaved, []
        if rows:
            in_use = "EXISTS (SELECT 1 FROM shapes WHERE digest = ?{} AND unused_since IS NULL)"
            with suppress(LibraryError), self._store.writing() as db:
                db.executemany(
                    "INSERT OR REPLACE INTO verdicts SELECT ?1, ?2, ?3, ?4 "
                    f"WHERE {in_use.format(1)} AND {in_use.format(2)}",
                    rows,
                )


def _verdict(fields: list | None) -> Verdict | None:
    return None if fields is None else Verdict(*fields)
