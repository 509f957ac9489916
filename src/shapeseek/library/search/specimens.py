"""A file's whole and its parts, as shapes to look for. This needs no model."""

from dataclasses import dataclass, replace
from pathlib import Path

from shapeseek.geometry.fingerprint import Fingerprint
from shapeseek.library.duplicates.leads import Specimen
from shapeseek.library.indexing import tasks
from shapeseek.library.indexing.tasks import DescribedShape, FileHashed, ShapeHashed
from shapeseek.library.results import Part
from shapeseek.library.search.queries import own_row, source_of
from shapeseek.library.store import Store, files, fingerprints, shapes
from shapeseek.library.store.files import Content, Occurrence
from shapeseek.library.store.filters import Filters
from shapeseek.library.store.holdings import part_of
from shapeseek.library.store.shapes import ShapeFacts
from shapeseek.workers import Workers


@dataclass(frozen=True, eq=False)
class Item:
    part: Part
    specimen: Specimen
    thumbnail: bytes


@dataclass(frozen=True, eq=False)
class Inventory:
    content: Content
    entry_id: int | None  # if the file is itself in the library
    whole: Item
    parts: list[Item]

    @property
    def other_files(self) -> Filters:
        return Filters(without=(self.entry_id,) if self.entry_id else ())


_Shape = tuple[ShapeFacts, Fingerprint | None, bytes]


def take_inventory(path: Path, store: Store, workers: Workers) -> Inventory:
    """From the library if it has the file as it is now, and else by reading it."""
    with store.reading() as db:
        own, is_current = own_row(db, path)
        is_held = own and own.digest and is_current and not own.error
        if own and is_held and own.reader == tasks.reader_version():
            content, occurrences = files.holdings(db, own.id)
            facts = shapes.facts(db, [one.key for one in occurrences])
            found = {k: (facts[k], fingerprints.of(db, k), shapes.thumbnail(db, k)) for k in facts}
            return _inventory(path, content, occurrences, found, own.id)

    known_by: dict[str, Fingerprint | None] = {}
    found = {}

    def answer(asked: FileHashed | ShapeHashed | DescribedShape) -> bool:
        if isinstance(asked, ShapeHashed):
            known_by[asked.hash] = asked.fingerprint
        elif isinstance(asked, DescribedShape):
            found[asked.facts.key] = asked.facts, known_by[asked.facts.key], asked.thumbnail
        return True

    parsed = workers.converse(tasks.read_file, path, None, answer=answer)
    assert parsed
    return _inventory(path, parsed.content, parsed.occurrences, found, own.id if own else None)


def _inventory(
    path: Path,
    content: Content,
    occurrences: list[Occurrence],
    found: dict[str, _Shape],
    entry_id: int | None,
) -> Inventory:
    items, whole = [], source_of(path, content, found[occurrences[0].key][0])
    for number, one in enumerate(occurrences):
        facts, known_by, thumbnail = found[one.key]
        part = part_of(number, one, facts, content.units)
        source = replace(whole, key=one.key, part=part if number else None)
        items.append(Item(part, Specimen(source, facts, known_by), thumbnail))
    return Inventory(content, entry_id, items[0], items[1:])
