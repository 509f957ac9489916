"""Check incoming files against the library, which is left as it is."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from pathlib import Path

import numpy as np

from shapeseek.errors import ShapeError
from shapeseek.geometry.measures import MEASURE_COUNT
from shapeseek.library.duplicates.candidates import NEAR_RADIUS, RADIUS, MeasureSpace
from shapeseek.library.duplicates.comparison import draw_changes
from shapeseek.library.duplicates.finder import THOROUGH, CopyFinder
from shapeseek.library.duplicates.holders import Held, Holders
from shapeseek.library.duplicates.leads import Specimen
from shapeseek.library.duplicates.proving import Source
from shapeseek.library.duplicates.verdicts import Verdicts
from shapeseek.library.results import Finding, Findings, Match, Part, Progress
from shapeseek.library.search.incoming import Arrival, gather
from shapeseek.library.search.order import SAME_SIZE
from shapeseek.library.search.specimens import Inventory, take_inventory
from shapeseek.library.search.uses import as_uses
from shapeseek.library.store import Store, entries, holdings
from shapeseek.matching.lengths import length_change, size_gaps
from shapeseek.matching.results import Question, unit_change
from shapeseek.readers.in_memory import Scratch, Thing
from shapeseek.workers import Workers, in_threads


@dataclass(frozen=True, eq=False)
class Checker:
    store: Store
    workers: Workers
    search: Callable[[Path], list[Match]]
    with_pictures: bool  # of the differences

    def check(
        self, sources: Iterable[Thing], progress: Callable[[Progress], object] | None
    ) -> Findings:
        scratch, tell = Scratch(), progress or (lambda state: None)
        incoming = gather(sources, scratch, self.workers)
        arrivals, findings, specimens, failed = incoming.arrivals, [], [], 0
        tell(Progress("checking", 0, len(arrivals)))
        # One thread more than the workers, to rank while they read.
        for result in in_threads(self._one, arrivals, self.workers.count + 1):
            assert not isinstance(result, ShapeError)
            findings.append(result[0])
            specimens.append(result[1])
            failed += result[0].verdict == "failed"
            tell(Progress("checking", len(findings), len(arrivals), failed, result[0].path))

        # What came from memory is known by its place.
        for number, one in enumerate(findings):
            if one.path in scratch.names:
                name = f"{scratch.names[one.path].removeprefix('the ')} {number + 1}"
                findings[number] = replace(one, path=Path(name))
        for number, first in enumerate(self._first_copies(specimens)):
            if first is not None:
                findings[number] = replace(findings[number], copy_of=findings[first].path)
            tell(Progress("comparing", number + 1, len(arrivals)))
        return Findings(findings, dict(incoming.skipped))

    def _one(self, arrival: Arrival) -> tuple[Finding, Specimen | None]:
        failed = Finding(arrival.path, "failed", reason=arrival.refusal)
        if arrival.refusal:
            return failed, None
        try:
            asked = take_inventory(arrival.path, self.store, self.workers)
            return self._illustrated(
                self._finding(arrival.path, asked), asked
            ), asked.whole.specimen
        except ShapeError as error:
            return replace(failed, reason=error.reason), None

    def _finding(self, path: Path, asked: Inventory) -> Finding:
        whole = asked.whole
        about = whole.part.dimensions, whole.part.units, whole.thumbnail
        new = Finding(path, "new", None, None, None, None, *about)
        scope = whole.specimen, NEAR_RADIUS, asked.other_files
        with Holders(self.store, self.workers, *scope) as holders:
            copies = []
            for held in holders.copies():
                copies.append(held)
                if not (held.verdict.mirrored or held.holding.part):
                    break
            if same := [held for held in copies if not held.verdict.mirrored]:
                return replace(new, verdict="copy", match=_as_match(min(same, key=_gap), asked))
            near = [] if holders.unchecked else copies + holders.near(backwards=True)
        if near:
            held = min(near, key=_gap)
            words = held.verdict.difference(held.holding.entry.units) or "its mirror image"
            found = replace(new, verdict="near", match=_as_match(held, asked), difference=words)
            if _is_as_large(found.match, whole.part):
                return found
        elif lost := next(iter(holders.unchecked.values()), None):  # it may well be a copy of that
            reason = f"it is like {lost.path}, which could not be compared: {lost.reason}"
            return replace(new, verdict="failed", reason=reason)
        matches = [match for match in self.search(path) if not match.is_query]
        if not near:
            forms = ((match, _in_another_form(match, whole.specimen)) for match in matches)
            if not (form := next((form for form in forms if form[1]), None)):
                return replace(new, match=next(iter(matches), None))
            found = replace(new, verdict="near", match=form[0], difference=form[1])
        alike = (m for m in matches if m.evidence == "looks" and m.is_close and not m.query_part)
        return replace(
            found, lookalike=next((m for m in alike if _is_as_large(m, whole.part)), None)
        )

    def _illustrated(self, finding: Finding, asked: Inventory) -> Finding:
        if not (match := finding.match):
            return finding
        with self.store.reading() as db:
            entry = entries.by_id(db, match.id)
            thumbnail = holdings.picture(db, entry, match.part.number if match.part else 0)
        picture = None
        if self.with_pictures and finding.verdict == "near" and not match.copy:
            other = replace(Source.of(entry), part=match.part)
            with suppress(ShapeError):  # the finding stands without it
                picture = self.workers.run(
                    draw_changes, finding.path, other, asked.whole.specimen.source
                )
        return replace(finding, match_thumbnail=thumbnail, picture=picture)

    def _first_copies(self, specimens: list[Specimen | None]) -> Iterator[int | None]:
        """For each, the number of an earlier one of which it is a verified copy."""
        verdicts = Verdicts(self.store, self.workers, None, [])
        numbers = [number for number, one in enumerate(specimens) if one]
        read = [one for one in specimens if one]
        space = MeasureSpace(
            np.array([one.facts.measures for one in read]).reshape(-1, MEASURE_COUNT),
            [one.facts.kind == "mesh" for one in read],
            [one.source.stated_units for one in read],
            sized=True,
        )
        earlier = list(space.earlier_neighbours(space.radii(RADIUS, None), len(read)))

        def first_copy(number: int) -> int | None:
            if not (own := specimens[number]):
                return None
            finder = CopyFinder(verdicts, own.source, THOROUGH)
            for row in earlier[numbers.index(number)]:
                verdict = finder.verdict(read[row].source, Question.COPY, backwards=True)
                if verdict and not verdict.mirrored:
                    return numbers[row]
            return None

        firsts: list[int | None] = []
        for first in in_threads(first_copy, range(len(specimens)), self.workers.count):
            assert not isinstance(first, ShapeError)
            firsts.append(first if first is None or firsts[first] is None else firsts[first])
            yield firsts[-1]


def _gap(held: Held) -> tuple[float, bool]:
    """What is left unexplained, and then a file of its own before an assembly."""
    gap = float(f"{held.verdict.deviation:.2g}") if held.verdict.changes else 0
    return gap, bool(held.holding.part)


def _is_as_large(match: Match | None, asked: Part) -> bool:
    assert match
    return bool(size_gaps(np.array((match.part or match).dimensions), asked.dimensions) < SAME_SIZE)


def _as_match(held: Held, asked: Inventory) -> Match:
    (use,) = as_uses([held], asked, None)
    match = Match(**{field.name: getattr(use, field.name) for field in fields(Match)})
    return replace(match, difference=None)  # it was measured the other way round


def _in_another_form(match: Match, asked: Specimen) -> str | None:
    """What aligning at true size misses: a scan's model, a little more length, another unit."""
    if match.fit and match.is_close and asked.facts.kind == "cloud":
        return f"a scan, {match.fit.share:.0%} of which lies on it"
    if match.evidence == "length" and not match.query_part:
        change, share = length_change((match.part or match).dimensions, asked.facts.dimensions)
        return change.text(match.units) if share <= NEAR_RADIUS else None
    if match.copy == "scaled":
        return unit_change(asked.facts.size / match.size)
    return None
