"""Ranked files become matches. Copies are marked, but only while they are as they were indexed."""

from collections import Counter
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from shapeseek.library.duplicates.files import unchanged
from shapeseek.library.duplicates.marking import copies_among
from shapeseek.library.duplicates.proving import Source
from shapeseek.library.results import Fit, Match, Part
from shapeseek.library.search.queries import QueryFile
from shapeseek.library.store import Store
from shapeseek.library.store.entries import KeyedEntry
from shapeseek.matching.results import Change, Verdict
from shapeseek.workers import Workers

CHECKED_FOR_COPIES = 50  # files, from the top
KINDRED, _BENT = (
    0.96,
    0.9,
)  # the most that a mere lookalike scores; from here up, room is made for that


class Ranked(NamedTuple):
    entry: KeyedEntry
    score: float
    is_close: bool
    part: Part | None = None
    query_part: Part | None = None
    fit: Fit | None = None
    ceiling: float = KINDRED  # what a score of 1 becomes
    change: Change | None = None  # if it is another length of the query


def to_matches(
    store: Store, workers: Workers, own: QueryFile | None, ranked: list[Ranked], prove: bool = True
) -> list[Match]:
    """In order, but that verified copies of the query's size and hand come first.

    Without `prove` no file is read, so only the query's very bytes count as a copy.
    """
    entries = [one.entry for one in ranked]
    head = entries[:CHECKED_FOR_COPIES] if own else []  # pictures have no copies
    counts = Counter(entry.digest for entry in entries)
    own_digest, own_id = (own.content.digest, own.entry_id) if own else (None, None)
    asked = [*head, *(e for e in entries if counts[e.digest] > 1 or e.digest == own_digest)]
    present = unchanged(store, [entry.id for entry in asked] + ([own_id] if own_id else []))

    verdicts: dict[str, Verdict] = {}
    # A query that was not read from its file just now may no longer be what that file holds.
    if own and (own.was_read or own_id in present):
        query = Source(own.facts.key, own.content.digest, str(own.path), own.content.stated_units)
        likely = [entry for entry in head if entry.id in present and prove]
        verdicts = copies_among(store, workers, query, own.facts, likely)
        verdicts[query.digest] = Verdict()

    def verdict_on(entry: KeyedEntry) -> Verdict | None:
        return verdicts.get(entry.digest) if entry.id in present else None

    def is_copy(entry: KeyedEntry) -> bool:
        verdict = verdict_on(entry)
        return entry.digest == own_digest or (verdict is not None and verdict.relation == "same")

    def is_proved(entry: KeyedEntry) -> bool:
        return is_copy(entry) or verdict_on(entry) is not None

    def settled(one: Ranked) -> Ranked:
        if is_proved(one.entry):
            return one._replace(is_close=True)
        lost = max(one.score - _BENT, 0) * (1 - one.ceiling) / (1 - _BENT)
        return one._replace(score=one.score - lost)

    ranked = sorted(map(settled, ranked), key=lambda one: not is_copy(one.entry))
    # No copy scores below another file, and no file above an earlier one.
    best_other = max((one.score for one in ranked if not is_copy(one.entry)), default=0)
    scores = accumulate((max(o.score, best_other * is_copy(o.entry)) for o in ranked), min)
    # Close matches end at the first that is not, unless a later one is proved.
    proved = [n + 1 for n, one in enumerate(ranked) if is_proved(one.entry)]
    close = max([[*(one.is_close for one in ranked), False].index(False), *proved])
    firsts: dict[str, Path] = {}
    matches: list[Match] = []
    for (entry, _, _, part, query_part, fit, _, change), score in zip(ranked, scores, strict=True):
        verdict = verdict_on(entry)
        if verdict or is_copy(entry):
            part = query_part = fit = change = None
        relation = "identical" if entry.digest == own_digest else verdict and verdict.relation
        matches.append(
            Match(
                **entry.public(),
                score=score,
                is_query=entry.id == own_id,
                is_close=len(matches) < close,
                copy=str(relation) if verdict else None,
                turned=bool(verdict and verdict.turned),
                identical_to=firsts.get(entry.digest) if entry.id in present else None,
                part=part,
                query_part=query_part,
                count=part.count if part else 1,
                fit=fit,
                difference=change.text(entry.units) if change else None,
            )
        )
        if entry.id in present:
            firsts.setdefault(entry.digest, entry.path)
    return matches
