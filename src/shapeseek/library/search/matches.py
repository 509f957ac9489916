"""Candidates in their order become matches."""

from collections import Counter
from pathlib import Path
from typing import Any

from shapeseek.library.duplicates.files import unchanged
from shapeseek.library.results import Match
from shapeseek.library.search.evidence import Candidate, Copy, Fits, Length, Near
from shapeseek.library.search.order import CLOSE, Standing
from shapeseek.library.search.queries import QueryFile
from shapeseek.library.store import Store
from shapeseek.library.store.filters import SameSize
from shapeseek.matching.results import relation_text


def to_matches(
    store: Store,
    placed: list[tuple[Candidate, Standing]],
    own: QueryFile | None = None,
    same_size: SameSize | None = None,
) -> list[Match]:
    entries = [one.holding.entry for one, _ in placed]
    counts, own_id = Counter(entry.digest for entry in entries), own and own.entry_id
    present = unchanged(store, [e.id for e in entries if counts[e.digest] > 1 or e.id == own_id])
    firsts: dict[str, Path] = {}
    matches = []
    for (one, (evidence, score)), entry in zip(placed, entries, strict=True):
        part, told = one.holding.part, _told(one, own)
        if entry.id == own_id and entry.id not in present:
            told["copy"] = None
        if same_size and not told["fit"] and not one.query_part:
            told["assumed_scale"] = same_size.slip((part or entry).size)
        matches.append(
            Match(
                **entry.public(),
                **told,
                score=score,
                evidence=evidence,
                is_query=entry.id == own_id,
                is_close=score >= CLOSE,
                identical_to=firsts.get(entry.digest) if entry.id in present else None,
                part=part,
                query_part=one.query_part,
                count=part.count if part else 1,
            )
        )
        if entry.id in present:
            firsts.setdefault(entry.digest, entry.path)
    return matches


def _told(one: Candidate, own: QueryFile | None) -> dict[str, Any]:
    """The fields of a match that its evidence fills."""
    told: dict[str, Any] = dict.fromkeys(("copy", "fit", "difference", "assumed_scale"))
    told["turned"] = False
    entry = one.holding.entry
    units = entry.units or (own.content.units if own else None)
    match one.evidence:
        case Copy(verdict) if one.holding.part or one.query_part:
            if verdict.relation != "same":
                told["difference"] = relation_text(verdict.scale, verdict.mirrored)
        case Copy(verdict):
            is_identical = own and entry.digest == own.content.digest
            told |= {
                "copy": "identical" if is_identical else verdict.relation,
                "turned": verdict.turned,
            }
        case Near(verdict):
            # In the query's numbers, which may be the inches that the match states.
            is_sure = entry.stated_units == "mm" or (own and own.content.units)
            told["difference"] = verdict.difference(units if is_sure else None)
        case Length(change):
            told["difference"] = change.text(units)
        case Fits(fit):
            told["fit"] = fit
    return told
