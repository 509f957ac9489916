"""Verdicts on pairs of shapes: looked up if stored, else proved in a worker and then stored."""

import json
from collections.abc import Iterable
from contextlib import suppress

from shapeseek.errors import LibraryError
from shapeseek.library.duplicates.proving import Source, prove
from shapeseek.library.store import Store, verdicts
from shapeseek.library.store.verdicts import Case
from shapeseek.matching.results import Verdict
from shapeseek.workers import Workers

# Raise this with any change to what matching.congruence accepts.
RULE_VERSION = 2
ITSELF = Verdict(1.0, False, 0.0, 0.0)


class Verdicts:
    """The verdicts under one tolerance. `get` may be called from several threads."""

    def __init__(
        self, store: Store, workers: Workers, tolerance: float | None, sources: Iterable[Source]
    ) -> None:
        """Load what is stored about the pairs among these."""
        self._store, self._workers, self._tolerance = store, workers, tolerance
        self._unsaved: dict[Case, Verdict | None] = {}
        with store.reading() as db:
            self._known = verdicts.load(db, [source.key for source in sources])

    def is_known(self, first: Source, second: Source) -> bool:
        """Can `get` answer without reading the files?"""
        return first.key == second.key or self._case(first, second) in self._known

    def get(self, first: Source, second: Source) -> Verdict | None:
        """How `second` is a copy of `first`, if it is. Raises ShapeError for a bad file."""
        if first.key == second.key:
            return ITSELF
        case = self._case(first, second)
        if case not in self._known:
            verdict = self._workers.run(prove, second.path, first, second, self._tolerance)
            self._known[case] = self._unsaved[case] = verdict
        return self._known[case]

    def save(self) -> None:
        """Store the new verdicts. A read-only library goes without."""
        new, self._unsaved = self._unsaved, {}
        if new:
            with suppress(LibraryError), self._store.writing() as db:
                verdicts.save(db, dict(new))

    def _case(self, first: Source, second: Source) -> Case:
        return first.key, second.key, json.dumps([RULE_VERSION, self._tolerance])
