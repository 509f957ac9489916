"""The one way in which a shape is compared with its likely copies: all of them, within a budget."""

from pathlib import Path
from typing import NamedTuple

from shapeseek.errors import ShapeError
from shapeseek.library.duplicates.proving import Source
from shapeseek.library.duplicates.verdicts import Verdicts
from shapeseek.library.results import Failure
from shapeseek.matching.results import Question, Verdict


class Budget(NamedTuple):
    """What one shape may be compared with."""

    files: int
    faces: int


QUICK, THOROUGH, NOTHING = Budget(48, 500_000), Budget(1000, 12_000_000), Budget(0, 0)
_MOST_FACES = 1_000_000  # that one file counts for
_CAD_COST = 5  # of each of its faces, which are slow to read
OVER_BUDGET = "there was too much to compare"


class CopyFinder:
    """For one shape. Its None means no, unless the other's key is then in `untried`."""

    def __init__(self, verdicts: Verdicts, asked: Source, budget: Budget) -> None:
        self._verdicts, self._asked, self._budget = verdicts, asked, budget
        self._paid: dict[str, int] = {}  # faces, by digest
        self.untried: dict[str, Failure] = {}

    def verdict(
        self, other: Source, *questions: Question, backwards: bool = False
    ) -> Verdict | None:
        """The first yes about the other, or `backwards` about this shape. Stored ones are free."""
        pair = (other, self._asked) if backwards else (self._asked, other)
        for question in questions:
            if not self._verdicts.is_known(*pair, question) and not self._pay(other):
                return None
            try:
                if verdict := self._verdicts.get(*pair, question):
                    return verdict
            except ShapeError as error:
                self.untried[other.key] = Failure(Path(error.path), error.reason, error.transient)
                return None
        return None

    def _pay(self, other: Source) -> bool:
        """Each file is charged once, since reading it is most of the work."""
        cost = min(other.faces * (_CAD_COST if other.is_exact else 1), _MOST_FACES)
        paid = self._paid | {other.digest: cost}
        if len(paid) > self._budget.files or sum(paid.values()) > self._budget.faces:
            self.untried[other.key] = Failure(Path(other.path), OVER_BUDGET, True)
            return False
        self._paid = paid
        return True
