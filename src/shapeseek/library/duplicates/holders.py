"""The files that hold a verified or a near copy of a shape, as their whole or as a part."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, Self

from shapeseek.library.duplicates.candidates import MOST_NEAR, RADIUS
from shapeseek.library.duplicates.finder import THOROUGH, Budget, CopyFinder
from shapeseek.library.duplicates.leads import Lead, Specimen, leads_to
from shapeseek.library.duplicates.proving import Source
from shapeseek.library.duplicates.verdicts import Verdicts
from shapeseek.library.results import Failure
from shapeseek.library.store import Store
from shapeseek.library.store.filters import Filters
from shapeseek.library.store.holdings import Holding
from shapeseek.matching.results import Question, Verdict
from shapeseek.workers import Workers


class Held(NamedTuple):
    holding: Holding
    verdict: Verdict
    is_reachable: bool


class Holders:
    """For one shape, and the stored ones that `leads_to` gives.

    Use it in a `with`, which stores the verdicts. What could not be tried gathers in `unchecked`.
    """

    def __init__(
        self,
        store: Store,
        workers: Workers,
        asked: Specimen,
        radius: float = RADIUS,
        filters: Filters | None = None,
        among: Iterable[str] | None = None,
        budget: Budget = THOROUGH,
    ) -> None:
        self.leads, self._presence = leads_to(store, asked, radius, filters or Filters(), among)
        sources = [Source.holding(one) for lead in self.leads for one in lead.holdings]
        self._verdicts = Verdicts(store, workers, None, [asked.source, *sources])
        self._finder = CopyFinder(self._verdicts, asked.source, budget)
        self._poses = among is not None and not asked.source.part
        self._settled: set[Holding] = set()  # as a copy, or as beyond comparing
        self.unchecked: dict[Path, Failure] = {}

    def copies(self, wholes_only: bool = False) -> Iterator[Held]:
        """Mirrored ones too. The likeliest are tried first, and only as far as they are wanted."""
        for lead in self.leads:
            holders = [one for one in lead.holdings if not (wholes_only and one.part)]
            if lead.gap <= RADIUS and holders and self._settled.isdisjoint(holders):
                question = Question.SCALED if lead.is_other_size else Question.COPY
                found = self._try(lead._replace(holdings=holders), question)
                self._settled.update(one.holding for one in found)
                yield from found

    def near(self, backwards: bool = False) -> list[Held]:
        """Of the leads that `copies` left: the nearest few, and more until one is a near copy.

        A verdict says how the holding differs from the specimen, or the other way `backwards`.
        """
        found: list[Held] = []
        tried: set[str] = set()
        for lead in self.leads:
            key = lead.holdings[0].key
            is_wanted = not found or key in tried or len(tried) < MOST_NEAR
            if is_wanted and not lead.is_other_size and self._settled.isdisjoint(lead.holdings):
                tried.add(key)
                found += self._try(lead, Question.NEAR, backwards)
        return found

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._verdicts.save()

    def _try(self, lead: Lead, question: Question, backwards: bool = False) -> list[Held]:
        away, outdated = self._presence.away, self._presence.outdated
        current = [one for one in lead.holdings if one.entry.id not in outdated]
        verdict, lost = lead.known, None
        # The same mesh needs no proof, but only that tells whether a file has it turned.
        if current and (not verdict or (self._poses and not current[0].part)):
            source = Source.holding(min(current, key=lambda h: (h.entry.id in away, h.entry.faces)))
            verdict = self._finder.verdict(source, question, backwards=backwards) or verdict
            lost = None if verdict else self._finder.untried.get(source.key)
        for one in lead.holdings:
            if failure := outdated.get(one.entry.id, lost):
                self._settled.add(one)
                path = one.entry.path
                whose = "" if failure.path == path else f"{failure.path}: "
                self.unchecked[path] = Failure(path, whose + failure.reason, failure.transient)
        return [Held(one, verdict, one.entry.id not in away) for one in current if verdict]
