"""Verdicts on pairs of shapes: looked up if stored, else reached in a worker and then stored."""

from collections.abc import Iterable
from contextlib import suppress

from shapeseek.errors import LibraryError, ShapeError
from shapeseek.geometry.units import conversions
from shapeseek.library.duplicates.proving import Source, judge
from shapeseek.library.store import Store, verdicts
from shapeseek.library.store.verdicts import Case
from shapeseek.matching.results import Question, Verdict
from shapeseek.workers import Workers

# Raise this with any change to what `matching` calls a copy or a near copy.
RULE_VERSION = 7


class Verdicts:
    """The verdicts under one tolerance. `get` may be called from several threads."""

    def __init__(
        self, store: Store, workers: Workers, tolerance: float | None, sources: Iterable[Source]
    ) -> None:
        """Load what is stored about the pairs among these."""
        self._store, self._workers, self._tolerance = store, workers, tolerance
        self._rule = f"{RULE_VERSION} {tolerance} "
        self._errors: dict[str, ShapeError] = {}
        self._unsaved: list[Case] = []
        with store.reading() as db:
            self._known = verdicts.load(db, [source.key for source in sources], self._rule)

    def is_known(self, first: Source, second: Source, question: Question) -> bool:
        """Can `get` answer without reading the files?"""
        if first.key == second.key or _case(self._rule, first, second, question) in self._known:
            return True
        back = _case(self._rule, second, first, question)
        return question is not Question.NEAR and back in self._known

    def get(self, first: Source, second: Source, question: Question) -> Verdict | None:
        """How `second` is what is asked of `first`. Raises ShapeError for a bad file."""
        if first.key == second.key:
            return Verdict()
        case = _case(self._rule, first, second, question)
        if not self.is_known(first, second, question):
            arguments = first, second, question.value, self._tolerance
            if error := self._errors.get(first.path) or self._errors.get(second.path):
                raise error  # it may have taken minutes to fail
            try:
                self._known[case] = self._workers.run(judge, second.path, *arguments)
            except ShapeError as failed:
                raise self._errors.setdefault(failed.path, failed) from None
            self._unsaved.append(case)
        if case in self._known:
            return self._known[case]
        back = self._known[_case(self._rule, second, first, question)]
        return back and back.reversed()

    def save(self) -> None:
        """Store the new verdicts. A read-only library goes without."""
        cases = [self._unsaved.pop() for _ in range(len(self._unsaved))]
        if cases:
            with suppress(LibraryError), self._store.writing() as db:
                verdicts.save(db, {case: self._known[case] for case in cases})


def _case(rule: str, first: Source, second: Source, question: Question) -> Case:
    factors = conversions(first.stated_units, second.stated_units)
    return first.key, second.key, f"{rule}{factors} {question.value}"
