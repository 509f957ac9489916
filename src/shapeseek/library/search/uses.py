"""Where a part is used, and which of the library's files are the parts of an assembly."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from shapeseek.errors import ShapeError
from shapeseek.library.duplicates.candidates import NEAR_RADIUS, RADIUS
from shapeseek.library.duplicates.holders import Held, Holders
from shapeseek.library.results import Failure, Part, Parts, Use, Uses
from shapeseek.library.search.specimens import Inventory, Item, take_inventory
from shapeseek.library.store import Store
from shapeseek.workers import Workers, in_threads

_ORDER = ["same", "pieces", "mirrored", "near"]


class _Finder:
    """`uses` may be called from several threads."""

    def __init__(self, path: Path, store: Store, workers: Workers) -> None:
        self._store, self._workers = store, workers
        self.asked = take_inventory(path, store, workers)
        self.unchecked: dict[Path, Failure] = {}

    def uses(self, item: Item, near: bool = False, wholes_only: bool = False) -> list[Use]:
        radius, others = NEAR_RADIUS if near else RADIUS, self.asked.other_files
        with Holders(self._store, self._workers, item.specimen, radius, others) as holders:
            found = list(holders.copies(wholes_only))
            found += holders.near() if near else []
        self.unchecked |= holders.unchecked
        return as_uses(found, self.asked, item.specimen.source.part)


def where_used(path: Path, store: Store, workers: Workers, near: bool) -> Uses:
    finder = _Finder(path, store, workers)
    asked, uses = finder.asked, finder.uses(finder.asked.whole, near)
    whole_in = {use.id for use in uses if use.relation == "same"}
    if len(asked.parts) == 1 and asked.content.is_supported:  # the figure is what is meant
        more = finder.uses(asked.parts[0], near)
    else:
        more = _holding_every_part(finder)
    uses += [use for use in more if use.id not in whole_in]
    uses.sort(key=lambda use: (_ORDER.index(use.relation), not use.part, -use.score, use.path))
    return Uses(uses, asked.whole.thumbnail, finder.unchecked.values())


def parts_of(path: Path, store: Store, workers: Workers) -> Parts:
    finder = _Finder(path, store, workers)
    asked = finder.asked

    def with_matches(item: Item) -> Part:
        uses = finder.uses(item, wholes_only=True)
        return replace(item.part, matches=[use for use in uses if use.relation == "same"])

    items, parts = asked.parts or [asked.whole], []
    for part in in_threads(with_matches, items, workers.count):
        if isinstance(part, ShapeError):
            raise part
        parts.append(part)
    thumbnails, content = [item.thumbnail for item in [asked.whole, *items]], asked.content
    unchecked = finder.unchecked.values()
    return Parts(parts, thumbnails, content.is_supported, content.parts_left_out, unchecked)


def as_uses(found: list[Held], asked: Inventory, query_part: Part | None) -> list[Use]:
    """One for each file and relation."""
    by_file: dict[tuple[int, str], list[Held]] = defaultdict(list)
    for held in found:
        by_file[held.holding.entry.id, held.verdict.relation].append(held)
    uses = []
    for (_, relation), same in by_file.items():
        (holding, verdict, is_reachable), *_ = same
        # Near parts of one file each differ in their own way, so the nearest speaks alone.
        parts = [
            h.holding.part for h in same[: 1 if relation == "near" else None] if h.holding.part
        ]
        is_copy = not parts and not query_part and is_reachable and relation != "near"
        is_identical = holding.entry.digest == asked.content.digest
        size = (query_part or asked.whole.part).size
        uses.append(
            Use(
                **holding.entry.public(),
                score=max(0, 1 - verdict.deviation / size) if relation == "near" else 1.0,
                evidence="near"
                if relation == "near"
                else "part"
                if parts or query_part
                else "copy",
                is_query=False,
                is_close=True,
                copy=("identical" if is_identical else relation) if is_copy else None,
                turned=is_copy and verdict.turned,
                identical_to=None,
                part=next(iter(parts), None),
                query_part=query_part,
                count=sum(part.count for part in parts) or 1,
                fit=None,
                assumed_scale=None,
                relation=relation,
                difference=verdict.difference(asked.content.units),
                parts=parts,
            )
        )
    return uses


def _holding_every_part(finder: _Finder) -> list[Use]:
    """The files that hold a verified copy of each of the query's parts, and enough of them."""
    left: dict[int, Use] | None = None
    if finder.asked.content.parts_left_out:
        return []
    for item in finder.asked.parts:
        found = finder.uses(item)
        enough = (u for u in found if u.relation == "same" and u.count >= item.part.count)
        sets = {use.id: replace(use, count=use.count // item.part.count) for use in enough}
        if left is None:
            left = sets
        else:
            left = {
                id: replace(
                    use, count=min(use.count, sets[id].count), parts=use.parts + sets[id].parts
                )
                for id, use in left.items()
                if id in sets
            }
        if not left:
            break
    return [replace(use, relation="pieces") for use in (left or {}).values()]
