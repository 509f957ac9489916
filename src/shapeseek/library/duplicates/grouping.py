"""Group a library's files around references, each member proved against its reference."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy as np

from shapeseek.library.duplicates import candidates
from shapeseek.library.duplicates.files import Presence, look_at, two_sides
from shapeseek.library.duplicates.proving import Source
from shapeseek.library.duplicates.sorting import Sorter
from shapeseek.library.duplicates.verdicts import Verdicts
from shapeseek.library.results import DuplicateGroup, Duplicates, Member, Progress
from shapeseek.library.store import Store, shapes
from shapeseek.library.store.entries import KeyedEntry
from shapeseek.library.store.paths import StrPath
from shapeseek.matching.results import Verdict, checked_tolerance
from shapeseek.workers import Workers


def find_duplicates(
    store: Store,
    workers: Workers,
    *,
    variants: bool = False,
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
    measures = {key: shape.measures for key, shape in facts.items()}
    if not own:
        return Duplicates()

    def place(contents: list[list[KeyedEntry]]) -> tuple[np.ndarray, np.ndarray]:
        """Points (N, K) whose distance counts size only when it matters, and their radii (N,)."""
        points = np.array([measures[files[0].key] for files in contents])
        radii = candidates.radii(points, tolerance)
        points[:, 0] *= not variants
        return np.c_[points, [files[0].kind == "mesh" for files in contents]], radii

    contents = _by_content(own + others)
    crowded = candidates.have_neighbours(*place(contents))
    likely = {
        file.id: file
        for files, near in zip(contents, crowded, strict=True)
        if near or len(files) > 1
        for file in files
    }
    presence = look_at(store, likely.values())
    current = likely.keys() - presence.outdated.keys()
    sides = [_by_content([f for f in side if f.id in current]) for side in (others, own)]
    given, rest = (_best_first(side, measures, presence) for side in sides)
    if not rest:
        return Duplicates([], presence.outdated.values())

    contents = [files[:1] for files in given] + rest
    sources = [Source.of(files[0]) for files in contents]
    verdicts = Verdicts(store, workers, tolerance, sources)
    sorter = Sorter(sources, *place(contents), verdicts, variants)
    try:
        found = sorter.sort(len(given), against is None, workers.count, progress)
    finally:
        verdicts.save()
    groups = [
        _group([(contents[row], verdict) for row, verdict in rows], presence)
        for rows in found.values()
    ]
    groups = [group for group in groups if len(group.members) > 1]
    groups.sort(key=lambda group: (-group.freeable_bytes, group.reference.path))
    return Duplicates(groups, [*presence.outdated.values(), *sorter.unchecked.values()])


def _by_content(files: list[KeyedEntry]) -> list[list[KeyedEntry]]:
    contents = defaultdict(list)
    for file in files:
        contents[file.digest].append(file)
    return list(contents.values())


def _best_first(
    contents: list[list[KeyedEntry]], measures: dict[str, np.ndarray], presence: Presence
) -> list[list[KeyedEntry]]:
    """Contents, and the files of each, with the likeliest originals first.

    Those state their units, have the most detail that is not mere subdivision, are of the
    commonest size, and are the oldest.
    """
    if not contents:
        return []
    for files in contents:
        files.sort(key=lambda f: (f.id in presence.away, bool(f.member), f.modified, f.path))
    heads = [files[0] for files in contents]
    points = np.array([measures[head.key] for head in heads])
    faces = np.array([head.faces for head in heads])
    detail = faces[candidates.exact_twins(points[:, 1:])].min(1)
    company = (candidates.exact_twins(points) != np.arange(len(heads))[:, None]).sum(1)

    def rank(n: int) -> tuple:
        head = heads[n]
        return not head.units, -detail[n], -company[n], head.faces, head.modified, head.path

    return [contents[n] for n in sorted(range(len(heads)), key=rank)]


def _group(contents: list[tuple[list[KeyedEntry], Verdict]], presence: Presence) -> DuplicateGroup:
    """The group of these contents, of which the first is the reference's."""
    reference = contents[0][0][0]
    firsts: dict[str, Path] = {}
    members = []
    for files, verdict in sorted(
        contents,
        key=lambda c: (c[0][0].digest != reference.digest, c[1].relation != "same"),
    ):
        for file in files:
            relation = "identical" if file.digest == reference.digest else verdict.relation
            members.append(
                Member(
                    **file.public(),
                    relation="reference" if file is reference else relation,
                    **vars(verdict),
                    identical_to=firsts.get(file.digest),
                    reachable=file.id not in presence.away,
                )
            )
            firsts.setdefault(file.digest, file.path)
    return DuplicateGroup(tuple(members))
