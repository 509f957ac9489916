"""Which files hold a shape, as their whole or as a part."""

from collections.abc import Iterable
from dataclasses import dataclass
from sqlite3 import Connection

from shapeseek.errors import LibraryError
from shapeseek.library.results import Part
from shapeseek.library.store import entries, rows, shapes
from shapeseek.library.store.entries import OCCURRENCES, KeyedEntry
from shapeseek.library.store.files import Occurrence
from shapeseek.library.store.filters import Filters
from shapeseek.library.store.rows import AMONG, among
from shapeseek.library.store.shapes import ShapeFacts
from shapeseek.render.highlights import highlighted


@dataclass(frozen=True, eq=False)
class Holding:
    entry: KeyedEntry
    key: str  # of the shape that it holds
    part: Part | None  # None if that is its whole


@dataclass(frozen=True)
class _Row:
    file: int
    number: int
    key: str
    names: tuple[str, ...]
    count: int
    extents: tuple[float, float, float]
    size: float
    dimensions: tuple[float, float, float]
    area: float | None
    faces: int


def of_shapes(db: Connection, keys: Iterable[str], filters: Filters) -> list[Holding]:
    """Wholes and then parts, each in the order of their paths. Sizes go by the shape."""
    condition, values = filters.sql()
    source = f"""(SELECT occurrences.*, key, size, dimensions, area, faces, path FROM {OCCURRENCES}
        WHERE shape IN (SELECT id FROM shapes WHERE key {AMONG}) AND {condition})
        ORDER BY number > 0, path, number"""
    found = list(rows.select(db, _Row, source, [among(keys), *values]))
    files = {entry.id: entry for entry in entries.with_ids(db, {row.file for row in found})}
    return [
        Holding(entry, row.key, part_of(row.number, row, row, entry.units) if row.number else None)
        for row, entry in ((row, files[row.file]) for row in found)
    ]


def of_parts(db: Connection, file: KeyedEntry) -> list[Holding]:
    query = "SELECT key FROM occurrences JOIN shapes ON id = shape WHERE file = ? AND number"
    keys = [row["key"] for row in db.execute(query, (file.id,))]
    return [one for one in of_shapes(db, keys, Filters(under=file.path)) if one.part]


def part(db: Connection, file: KeyedEntry, number: int) -> Part:
    source = "occurrences JOIN shapes ON id = shape WHERE file = ? AND number = ?"
    (row,) = rows.select(db, _Row, source, (file.id, number))
    return part_of(number, row, row, file.units)


def part_of(
    number: int, occurrence: Occurrence | _Row, facts: ShapeFacts | _Row, units: str | None
) -> Part:
    return Part(
        number=number,
        name=next(iter(occurrence.names), ""),
        names=occurrence.names,
        count=occurrence.count,
        extents=occurrence.extents,
        size=facts.size,
        dimensions=facts.dimensions,
        area=facts.area,
        faces=facts.faces,
        units=units,
    )


def picture(db: Connection, file: KeyedEntry, number: int) -> bytes:
    """The file's thumbnail, with the part of that number highlighted."""
    query = "SELECT mask FROM occurrences WHERE file = ? AND number = ?"
    if not 0 <= number < 2**31 or not (row := db.execute(query, (file.id, number)).fetchone()):
        raise LibraryError(f"entry {file.id} has no part {number}")
    return highlighted(shapes.thumbnail(db, file.key), row["mask"])
