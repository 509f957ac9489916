"""Group a library's files around references, each member measured against its reference."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from time import monotonic

import numpy as np

from shapeseek.library.duplicates import candidates
from shapeseek.library.duplicates.candidates import MOST_NEAR, NEAR_RADIUS, RADIUS, MeasureSpace
from shapeseek.library.duplicates.clustering import Link, cluster
from shapeseek.library.duplicates.families import Family, Twins
from shapeseek.library.duplicates.files import Presence, look_at, two_sides
from shapeseek.library.duplicates.finder import OVER_BUDGET, THOROUGH, CopyFinder
from shapeseek.library.duplicates.proving import Source
from shapeseek.library.duplicates.supported import with_supported
from shapeseek.library.duplicates.verdicts import Verdicts
from shapeseek.library.results import Duplicates, Failure, Progress
from shapeseek.library.store import Store, shapes
from shapeseek.library.store.entries import KeyedEntry
from shapeseek.library.store.paths import StrPath
from shapeseek.matching.results import Question, checked_tolerance
from shapeseek.workers import Workers

# Every file has one, so this keeps the work linear among hundreds of near sizes of a part.
_BUDGET = THOROUGH._replace(files=64)
_SAVE_EVERY = 2  # seconds

Measures = dict[str, np.ndarray]  # by shape key


def find_duplicates(
    store: Store,
    workers: Workers,
    *,
    variants: bool = False,
    near: bool = False,
    tolerance: float | None = None,
    under: StrPath | None = None,
    against: StrPath | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> Duplicates:
    """The groups among the files `under` a folder, or among all; those that free most first.

    With `against`, each group is one file of that folder, followed by its copies elsewhere.
    """
    tolerance = checked_tolerance(tolerance)
    with store.reading() as db:
        own, others = two_sides(db, under, against)
        facts = shapes.facts(db, {entry.key for entry in own + others})
    if not own:
        return Duplicates()
    measures = {key: shape.measures for key, shape in facts.items()}

    # Only the files that could have a match are looked for on disk.
    everything = _by_digest(own + others)
    space = _space([twins[0] for twins in everything], measures, sized=not variants)
    crowded = space.have_neighbours(space.radii(NEAR_RADIUS if near else RADIUS, tolerance))
    likely = [
        f for twins, has in zip(everything, crowded, strict=True) if has or twins[1:] for f in twins
    ]
    presence = look_at(store, likely)
    current = {file.id for file in likely} - presence.outdated.keys()
    given, rest = (
        _best_first(_by_digest([f for f in side if f.id in current]), measures, presence)
        for side in (others, own)
    )
    families = [Family(twins) for twins in [*(twins[:1] for twins in given), *rest]]

    verdicts = Verdicts(store, workers, tolerance, [Source.of(f.reference) for f in families])
    merger = _Merger(verdicts, measures, tolerance, workers.count, progress)
    fixed = None if against is None else len(given)
    try:
        families = merger.merge(families, fixed, variants=variants)
        if near:
            families = merger.merge(families, fixed, near=True)
    finally:
        verdicts.save()
    groups = [family.group(presence.away) for family in families[:fixed]]
    groups = [group for group in groups if len(group.members) > 1]
    unchecked = {failure.path: failure for failure in presence.outdated.values()} | merger.unchecked
    if variants:
        may_be_bare = {entry.id for entry in others or own}
        groups = with_supported(store, workers, groups, own, may_be_bare, unchecked)
    groups.sort(key=lambda group: (-group.freeable_bytes, group.reference.path))
    return Duplicates(groups, unchecked.values())


class _Merger:
    def __init__(
        self,
        verdicts: Verdicts,
        measures: Measures,
        tolerance: float | None,
        threads: int,
        progress: Callable[[Progress], object] | None,
    ) -> None:
        self._verdicts, self._measures, self._tolerance = verdicts, measures, tolerance
        self._threads, self._progress = threads, progress or (lambda _: None)
        self.unchecked: dict[Path, Failure] = {}

    def merge(
        self, families: list[Family], fixed: int | None, variants: bool = False, near: bool = False
    ) -> list[Family]:
        """Those that are left once each has joined an earlier one that it matches.

        If the first so many are `fixed`, they join none, and the rest join only them.
        """
        if not families:
            return []
        sources = [Source.of(family.reference) for family in families]
        space = _space([family.reference for family in families], self._measures, not variants)
        radii = space.radii(NEAR_RADIUS if near else RADIUS, self._tolerance)
        # A variant of a near copy would be neither a variant of the new reference, nor near it.
        stays = [row < (fixed or 0) or one.has_variants for row, one in enumerate(families)]
        found = space.earlier_neighbours(radii, len(families) if fixed is None else fixed)
        neighbours = ([] if stays[row] else earlier for row, earlier in enumerate(found))

        questions = [Question.NEAR] if near else [Question.COPY] + [Question.SCALED] * variants

        def join(row: int, leaders: Iterator[int]) -> Link | None:
            own = sources[row]
            finder = CopyFinder(self._verdicts, own, _BUDGET)
            for leader in islice(leaders, MOST_NEAR if near else None):
                verdict = finder.verdict(sources[leader], *questions, backwards=True)
                if verdict and (variants or not verdict.mirrored):
                    return Link(leader, verdict)
                if lost := finder.untried.get(sources[leader].key):
                    path = Path(own.path) if lost.reason == OVER_BUDGET else lost.path
                    self.unchecked[path] = replace(lost, path=path)
            return None

        left, saved = [], monotonic()
        for row, link in enumerate(cluster(neighbours, join, self._threads)):
            if link.leader == row:
                left.append(families[row])
            else:
                families[link.leader].absorb(families[row], link.verdict)
            stage = "measuring" if near else "comparing"
            self._progress(Progress(stage, row + 1, len(families), len(self.unchecked)))
            if monotonic() > saved + _SAVE_EVERY:
                self._verdicts.save()
                saved = monotonic()
        return left


def _space(files: list[KeyedEntry], measures: Measures, sized: bool) -> MeasureSpace:
    return MeasureSpace(
        np.array([measures[file.key] for file in files]),
        [file.kind == "mesh" for file in files],
        [file.stated_units for file in files],
        sized,
    )


def _by_digest(files: list[KeyedEntry]) -> list[Twins]:
    twins = defaultdict(list)
    for file in files:
        twins[file.digest].append(file)
    return list(twins.values())


def _best_first(contents: list[Twins], measures: Measures, presence: Presence) -> list[Twins]:
    """The sets of twins, and the files of each, with the likeliest originals first.

    Those are CAD files, state their units, have the most detail that is not mere subdivision, are
    of the commonest size, and are the oldest. Two CAD files can both be copies of one coarse mesh.
    """
    if not contents:
        return []
    for twins in contents:
        twins.sort(key=lambda f: (f.id in presence.away, bool(f.member), f.modified, f.path))
    heads = [twins[0] for twins in contents]
    points = np.array([measures[head.key] for head in heads])
    faces = np.array([head.faces for head in heads])
    detail = faces[candidates.exact_twins(points[:, 1:])].min(1)
    company = (candidates.exact_twins(points) != np.arange(len(heads))[:, None]).sum(1)

    def rank(n: int) -> tuple:
        head = heads[n]
        kind = not head.is_exact, not head.units
        return *kind, -detail[n], -company[n], head.faces, head.modified, head.path

    return [contents[n] for n in sorted(range(len(heads)), key=rank)]
